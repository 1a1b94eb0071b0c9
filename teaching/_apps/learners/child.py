"""The process in which a learner's code runs. runner.py starts it, and sends it calls."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from teaching._apps.learners.blame import Result, crash
from teaching._apps.learners.limits import Watchdog, confine
from teaching._apps.learners.loading import Solution
from teaching._apps.learners.printing import capped_output
from teaching._apps.learners.swap import Use, swapped


def write_message(pipe: IO[bytes], *message: Any) -> None:
    """Send some values, after their size."""
    data = pickle.dumps(message)
    pipe.write(len(data).to_bytes(8, "big") + data)
    pipe.flush()


def read_messages(pipe: IO[bytes]) -> Iterator[bytes]:
    """Yield each message, still pickled, until the other end is closed."""
    while (size := int.from_bytes(pipe.read(8), "big")) and len(data := pipe.read(size)) == size:
        yield data


class Job:
    """An object that lives in the child process, and whose methods the runner calls by name."""

    child: "Child"

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self.paths = tuple(paths)
        self.solutions: list[Solution] = []
        self.ran: dict[str, Any] = {}  # each of the learner's functions that ran → its last answer

    def load(self) -> list[str]:
        """Put the learner's functions in the package's place. Return the notes on their files."""
        self.solutions = [Solution(path) for path in self.paths]
        self.swap = swapped(*self.solutions, returned=self.child.watchdog.tick)
        self.ran = self.swap.__enter__()  # for as long as the process lives
        return [note for solution in self.solutions for note in solution.notes]

    def use(self) -> Use:
        """Say which of the learner's functions have run so far, and which have not."""
        return Use.of(self.solutions, self.ran)

    def progress(self, task: str, done: float) -> None:
        """Tell the runner how far the work has got, which also shows that it is not stuck."""
        self.child.watchdog.tick()
        if (task, round(done, 2)) != self.child.progress:
            self.child.progress = task, round(done, 2)
            write_message(self.child.answers, "progress", self.child.progress)

    def is_wanted(self) -> bool:
        """Say whether another call is waiting for this one to return."""
        return not self.child.calls.empty()

    def answer_waiting(self) -> None:
        """Answer the calls that are waiting, in the middle of a long one. Theirs arrive first."""
        limit = self.child.watchdog.limit
        while self.is_wanted():
            self.child.answer(self)
        self.child.allow(limit)


class Child:
    """Takes the standard streams for itself, so that nothing a learner prints is a message."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.answers = os.fdopen(os.dup(1), "wb")
        self.stack_file = os.dup(2)
        for stream in 0, 1, 2:
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self.output = capped_output(lambda text: write_message(self.answers, "printed", text))
        sys.stdout = sys.stderr = self.output
        self.calls: SimpleQueue[bytes] = SimpleQueue()
        self.progress = "starting", 0.0

    def listen(self) -> None:
        """Queue the calls. When the runner is gone, even if it was killed, end with it."""
        with suppress(OSError):
            for message in read_messages(self.requests):
                self.calls.put(message)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    def serve(self) -> None:
        """Receive the job, and then answer one call after another."""
        job, limit, memory = pickle.loads(next(read_messages(self.requests)))
        job.child, self.watchdog = self, Watchdog(limit)
        confine(memory)
        threading.Thread(target=self.listen, daemon=True).start()
        with self.watchdog.watching(self.stack_file):
            while True:
                self.answer(job)

    def allow(self, limit: float) -> None:
        """Start the watchdog afresh, with this limit."""
        self.watchdog.limit = limit
        self.watchdog.tick()
        self.watchdog.wind(self.stack_file)
        self.watchdog.rests = False

    def answer(self, job: Job) -> None:
        """Wait for the next call, and answer it."""
        self.watchdog.rests = True
        method, arguments, limit = pickle.loads(self.calls.get())
        self.allow(limit)
        try:
            result = Result(getattr(job, method)(*arguments))
            self.watchdog.rests = True
            write_message(self.answers, "answer", result)
        except BaseException as error:  # even the learner's exit() is a crash
            write_message(self.answers, "answer", crash(error, job.solutions, job.ran))
