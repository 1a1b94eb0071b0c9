"""Worker processes, which run all the code that a learner can replace. The server runs none."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from teaching._apps.cli.workers import collect_rarely
from teaching._apps.learners import child
from teaching._apps.learners.blame import Crash, Result, Stuck, crash
from teaching._apps.learners.runner import Runner
from teaching._support.corpus import Corpus

TIME_LIMIT = 4  # seconds of CPU time for which a learner's code may show no progress
PATIENCE = 0.25  # seconds for which a page waits for an answer, before it says "working"
MEMORY = 2 * 1024**3  # bytes for each worker
KEPT = 8  # answers, since each open tab has a question of its own


class Setup(NamedTuple):
    """What every worker is given."""

    corpus: Corpus
    seed: int = 0
    solutions: Sequence[Path] = ()
    limit: float = TIME_LIMIT
    arguments: Sequence[str] = ()  # that give any other command the same data, seed and code

    def seconds(self) -> float:
        """Return how long a worker may go with no progress. Much data takes a while to read."""
        return self.limit + self.corpus.characters() // 200_000 if self.solutions else 10**6

    def saved_at(self) -> list[int]:
        """Return when each of the learner's files was last saved."""
        with suppress(OSError):
            return [path.stat().st_mtime_ns for path in self.solutions]
        return []


class Waiting(NamedTuple):
    """No answer yet: what the worker is doing, and the share of that which is done."""

    task: str
    done: float


class Failure(NamedTuple):
    """No answer, and why."""

    message: str


class Job(child.Job):
    """What a worker does. A subclass writes `answer`, and perhaps `prepare` and `go_on`."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.solutions)
        self.setup = setup
        self.failure: Failure | None = None

    def prepare(self) -> None:
        """Get ready to answer. This may take minutes."""

    def answer(self, question: Any) -> Any:
        """Answer one question."""
        raise NotImplementedError

    def go_on(self) -> bool:
        """Do a moment's work between questions, and say whether there was any to do."""
        return False

    def attempt(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """Return what the work returns, or a Failure if it raises."""
        try:
            return work(*arguments)
        except (Exception, SystemExit) as error:
            return Failure(crash(error, self.solutions, self.ran).message)

    # The Worker calls the next three. Only a reply returns anything.

    def start(self) -> None:
        """Put the learner's functions in, and prepare."""
        collect_rarely()
        loaded = self.attempt(self.load)
        self.failure = loaded if isinstance(loaded, Failure) else self.attempt(self.prepare)

    def reply(self, question: Any) -> Any:
        """Return the answer, or a Failure."""
        return self.failure or self.attempt(self.answer, question)

    def fill_time(self) -> None:
        """Go on with the work until there is another question."""
        while not (self.failure or self.is_wanted()) and self.attempt(self.go_on) is True:
            self.progress("working", 0)


class Worker:
    """The server's side of one worker, which it starts anew when the learner saves their file.

    It takes one question at a time. A request waits only a moment. If the answer takes longer,
    the page shows the progress and asks the same again.
    """

    def __init__(self, job: Job) -> None:
        self.job, self.setup = job, job.setup
        self.lock = threading.Lock()
        self.closed = False
        self.start()

    def start(self) -> None:
        """Start a new process."""
        self.saved_at = self.setup.saved_at()
        self.runner = Runner(self.job, self.setup.seconds(), MEMORY)
        self.runner.send("start")
        self.prepared = False
        self.pending: str | None = None  # the question that it is on, by its repr
        self.answers: dict[str, Any] = {}  # the latest to each of the last few questions

    def close(self) -> None:
        """End the process for good."""
        with self.lock:
            self.closed = True
            self.runner.close()

    def ask(self, question: Any) -> Any:
        """Return the job's answer, a Failure, or Waiting: then ask again. This never waits long."""
        key = repr(question)
        with self.lock:
            if self.closed:
                return Waiting("stopping", 0)
            # Code that ended the process over one question may yet get through another.
            died = self.runner.ended and self.prepared and self.pending != key
            if died or self.saved_at != self.setup.saved_at():
                self.runner.close()
                self.start()
            while True:
                if self.pending is None:
                    self.runner.send("reply", question)
                    self.runner.send("fill_time")
                    self.pending, self.deadline = key, time.monotonic() + PATIENCE
                found = self.runner.receive(max(0, self.deadline - time.monotonic()))
                if found is None:
                    return self.answers.get(key, Waiting(*self.runner.progress))
                if not isinstance(found, Result):
                    return self.after_the_end(found, key)
                if found.value is None:
                    self.prepared = True
                    continue
                self.answers = dict(list(self.answers.items())[-KEPT:])
                self.answers[self.pending], answered = found.value, self.pending
                self.pending = None
                if answered == key:
                    return found.value

    def after_the_end(self, end: Crash | Stuck, key: str) -> Failure | Waiting:
        """Say why the process has ended, unless that was over an earlier question."""
        self.runner.close()
        if self.prepared and self.pending != key:
            return Waiting("starting", 0)
        advice = f" If it is only slow, give a --time-limit above {self.setup.limit:g} (seconds)."
        return Failure(end.message + advice * isinstance(end, Stuck))
