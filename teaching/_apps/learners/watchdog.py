"""Ending a process in which a learner's code is stuck. Nothing less will stop every loop."""

import faulthandler
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from teaching._apps.learners.loading import Function, Solution


def limit_memory(most: int) -> None:
    """On Linux, give this process at most so many bytes: an endless loop may append as it goes."""
    if sys.platform == "linux":
        import resource

        now, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if now == resource.RLIM_INFINITY or now > most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


class Watchdog:
    """Waits `limit` seconds for a sign of progress. A long run is fine if it keeps giving them."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.ticks = 0
        self.rests = False
        self.inside = False  # is one of the learner's functions running?

    def tick(self) -> None:
        """Note a sign of progress."""
        self.ticks += 1

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Let the block take as long as it likes."""
        self.rests = True
        try:
            yield
        finally:
            self.rests = False

    def wrap(self, solution: Solution, name: str, function: Function) -> Function:
        """Make each return to the package a sign of progress.

        A return to the learner's own code is not one, since an endless loop can make calls too.
        """

        def call(*arguments: Any, **keywords: Any) -> Any:
            if self.inside:
                return function(*arguments, **keywords)
            self.inside = True
            try:
                return function(*arguments, **keywords)
            finally:
                self.inside = False
                self.ticks += 1

        return call

    @contextmanager
    def watching(self, descriptor: int, warn: Callable[[], None] | None = None) -> Iterator[None]:
        """If the block gets stuck, write the stack to this file descriptor, and end the process.

        `warn` is called from another thread just before, unless the loop is inside C, as in
        `sum(itertools.count())`. Then no Python can run, which is why faulthandler keeps the time.
        """
        finished = threading.Event()

        def wind() -> float:
            faulthandler.dump_traceback_later(self.limit + 0.5, file=descriptor, exit=True)
            return time.monotonic()

        def watch(seen: int, since: float) -> None:
            while not finished.wait(0.1):
                if self.ticks != seen or self.rests:
                    seen, since = self.ticks, wind()
                elif warn and time.monotonic() - since > self.limit:
                    warn()

        thread = threading.Thread(target=watch, args=(self.ticks, wind()), daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()
            faulthandler.cancel_dump_traceback_later()
