"""The one way to run a learner's code: in a child process, which cannot take this one down.

It guards against accidents, and is no sandbox.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from teaching._apps.learners.blame import Crash, Result, Stuck, sudden_end
from teaching._apps.learners.child import Child, Job, read_messages, write_message
from teaching._support.files import PACKAGE

Answer = Result | Crash | Stuck
MEMORY = 4 * 2**30  # bytes
POLL = 0.05  # seconds: on Windows, Ctrl-C is noticed only between two waits
# The child finds this package first, and not a random.py that lies in the learner's folder.
START = (
    "import sys; sys.path[0] = sys.argv.pop(); "
    f"from {Child.__module__} import Child; Child().serve()"
)
# So that the order of a set, and the CPU time that NumPy takes, are the same in every run.
STEADY = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


class Runner:
    """Starts a process for a job, and calls the job's methods there.

    `limit` is the seconds of CPU time that a call may use with no sign of progress. `folder` is
    where the process works, and where the job's paths start from.
    """

    def __init__(
        self, job: Job, limit: float, memory: int = MEMORY, folder: Path | None = None
    ) -> None:
        self.paths, self.limit, self.folder = job.paths, limit, folder or Path()
        self.progress, self.printed = ("starting", 0.0), ""
        self.ended: Crash | Stuck | None = None  # why the process is gone, once it is
        self.answers: SimpleQueue[Answer] = SimpleQueue()
        self.stack_file = tempfile.TemporaryFile()  # noqa: SIM115
        self.process: Any = subprocess.Popen(
            [sys.executable, "-c", START, str(PACKAGE.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.stack_file,
            cwd=folder,
            env=os.environ | STEADY,
            # In a group of its own, Ctrl-C does not reach it, and the whole group can be ended.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()
        self.write(job, limit, memory)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def write(self, *message: Any) -> None:
        """Send a message. If the process is gone, `receive` will say why."""
        if not self.ended:
            with suppress(OSError):
                write_message(self.process.stdin, *message)

    def listen(self) -> None:
        """Take in all that the process says."""
        with self.process.stdout as pipe:
            for message in read_messages(pipe):
                try:
                    kind, content = pickle.loads(message)
                except Exception as error:  # it holds an object of one of the learner's classes
                    kind, content = "answer", Crash(f"The results cannot be read: {error}.")
                if kind == "printed":
                    self.printed += content
                elif kind == "progress":
                    self.progress = content
                else:
                    self.answers.put(content)

    def send(self, method: str, *arguments: Any, limit: float | None = None) -> None:
        """Ask for a call of one of the job's methods. Calls are answered in their order."""
        self.write(method, arguments, limit or self.limit)

    def receive(self, timeout: float) -> Answer | None:
        """Return the next answer, or None if there is none yet after so many seconds."""
        deadline = time.monotonic() + timeout
        while True:
            if self.process.poll() is not None:
                self.close()
            wait = 0 if self.ended else min(POLL, max(0, deadline - time.monotonic()))
            with suppress(Empty):
                return self.answers.get(timeout=wait)
            if self.ended or time.monotonic() >= deadline:
                return self.ended

    def wait(self, meanwhile: Callable[[], object] | None = None) -> Answer:
        """Wait for the next answer, and call `meanwhile` now and then."""
        while (answer := self.receive(POLL)) is None:
            if meanwhile:
                meanwhile()
        return answer

    def call(self, method: str, *arguments: Any) -> Answer:
        """Call one of the job's methods, and wait for its answer."""
        self.send(method, *arguments)
        return self.wait()

    def close(self) -> None:
        """End the process, and all that it has started."""
        if self.ended:
            return
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # the group is gone already
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
        self.listener.join(5)
        with self.stack_file as file:
            file.seek(0)
            self.ended = sudden_end(file.read().decode("ascii", "ignore"), self.paths, self.folder)
