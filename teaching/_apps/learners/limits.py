"""The limits that a process puts on itself before it runs a learner's code."""

import faulthandler
import os
import signal
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

NAP = 0.1  # seconds between two looks at the time
ASLEEP = 15  # seconds for which code may sleep or wait, beyond its limit of CPU time


def confine(memory: int) -> None:
    """Allow so many bytes, as an endless loop may append as it goes. macOS has no such limit.

    On Windows, also make every process that this one starts end with it. Elsewhere the runner
    does that, through the process group.
    """
    if sys.platform == "linux":
        import resource

        now, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if now == resource.RLIM_INFINITY or now > memory:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    elif sys.platform == "win32":
        import ctypes

        kernel, handle = ctypes.windll.kernel32, ctypes.c_void_p
        job, this_process = handle(kernel.CreateJobObjectW(None, None)), handle(-1)
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION (class 9), with LimitFlags and ProcessMemoryLimit.
        flags = 0x2000 | 0x100  # KILL_ON_JOB_CLOSE and PROCESS_MEMORY
        most = min(memory, sys.maxsize)
        limits = struct.pack("2qI2NIN2I6Q4N", 0, 0, flags, *[0] * 12, most, 0, 0, 0)
        kernel.SetInformationJobObject(job, 9, limits, len(limits))
        kernel.AssignProcessToJobObject(job, this_process)


class Watchdog:
    """Ends the process once it has used `limit` seconds of CPU time with no sign of progress.

    It never reads the clock on the wall, so neither a busy machine nor Ctrl-Z can set it off.
    """

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.ticks = 0
        self.rests = False  # while the process waits for work

    def tick(self) -> None:
        """Note a sign of progress."""
        self.ticks += 1

    def wind(self, descriptor: int) -> None:
        """Set a timer for a loop inside C, such as `sum(count())`, during which no thread runs."""
        if sys.platform == "win32":  # which has no timer of CPU time
            faulthandler.dump_traceback_later(self.limit + ASLEEP, file=descriptor, exit=True)
        else:
            signal.setitimer(signal.ITIMER_PROF, self.limit + 0.5)

    def gets_stuck(self, descriptor: int, finished: threading.Event) -> bool:
        """Wait until the code is stuck or has finished, and say which."""
        seen, busy, asleep, before = None, 0.0, 0.0, time.process_time()
        while not finished.wait(NAP):
            self.wind(descriptor)
            used = time.process_time() - before
            before, busy = before + used, busy + used
            asleep += NAP if used < NAP / 50 else 0
            progress = self.ticks, len(sys.modules)  # to import a large library is progress too
            if progress != seen or self.rests:
                seen, busy, asleep = progress, 0.0, 0.0
            if busy > self.limit or asleep > self.limit + ASLEEP:
                return True
        return False

    @contextmanager
    def watching(self, descriptor: int, warn: Callable[[], None] | None = None) -> Iterator[None]:
        """If the block gets stuck, write the stack to a file descriptor, and end the process.

        `warn` is called from another thread just before, if any Python can still run.
        """
        finished = threading.Event()

        def watch() -> None:
            if self.gets_stuck(descriptor, finished):
                if warn:
                    warn()
                faulthandler.dump_traceback(descriptor)
                os._exit(1)

        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, descriptor, chain=True)  # which then ends it
        self.wind(descriptor)
        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()
            if sys.platform == "win32":
                faulthandler.cancel_dump_traceback_later()
            else:
                signal.setitimer(signal.ITIMER_PROF, 0)
