"""Worker processes, which run all the code that a learner can replace. The server runs none."""

import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, NamedTuple

from teaching._apps.cli.workers import ctrl_c_held_back, start_worker
from teaching._apps.learners.blame import crashed, stuck
from teaching._apps.learners.loading import Solution
from teaching._apps.learners.solution_process import learners_code
from teaching._apps.learners.watchdog import Watchdog
from teaching._support.corpus import Corpus
from teaching._support.progress import Progress
from teaching.errors import UserError

TIME_LIMIT = 4  # seconds for which a learner's code may show no progress
PATIENCE = 0.25  # seconds for which a page waits for an answer, before it says "working"
MEMORY = 2 * 1024**3  # bytes for each worker that runs a learner's code
SPAWN = multiprocessing.get_context("spawn")


class Setup(NamedTuple):
    """What every worker is given."""

    corpus: Corpus
    seed: int = 0
    solutions: Sequence[Path] = ()
    limit: float = TIME_LIMIT
    arguments: Sequence[str] = ()  # that give any other command the same data, seed and code

    def characters(self) -> int:
        """Return the size of the data."""
        return sum(len(message.text) for message in (*self.corpus.train, *self.corpus.test))

    def seconds(self, training: bool) -> float:
        """Return how long a worker may go with no progress. Much data takes a while to read."""
        return self.limit + training * (self.limit + self.characters() // 25_000)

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


class Refusal(UserError):
    """The controls ask for something that a view cannot show. No code is at fault."""


class Job:
    """What a worker does. It calls `progress` now and then, to show that it is not stuck."""

    solutions: Sequence[Solution] = ()
    ran: Collection[str] = ()  # the names of the learner's functions that have run

    def prepare(self, setup: Setup, progress: Progress) -> None:
        """Get ready to answer. This may take minutes."""
        self.setup, self.progress = setup, progress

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
            if self.solutions and not isinstance(error, Refusal):
                return Failure(crashed(error, self.solutions, self.ran))
            return Failure(str(error) if isinstance(error, UserError) else repr(error))


def serve(job: Job, setup: Setup, pipe: Any, task: Any, done: Any, log: Path) -> None:
    """Be a worker: swap the learner's functions in, prepare the job, and answer questions.

    `task` and `done` are memory that the server shares, from which it reads the progress.
    """
    start_worker(None, ())
    watchdog = Watchdog(setup.seconds(training=True))

    def progress(name: str, share: float) -> None:
        watchdog.tick()
        task.value, done.value = name.encode()[:60], share

    def prepare() -> None:
        if setup.solutions:  # the package's own code always ends, and needs no watching
            swap = learners_code(tuple(setup.solutions), watchdog, log, MEMORY)
            job.solutions, job.ran = stack.enter_context(swap)
        progress("reading the data", 0)
        job.prepare(setup, progress)

    with ExitStack() as stack, suppress(EOFError, ConnectionError):
        failure = job.attempt(prepare)
        watchdog.limit = setup.seconds(training=False)
        pipe.send("ready")
        while True:
            progress("working", 0)
            more = failure is None and job.attempt(job.go_on) is True
            if not more or pipe.poll():
                with watchdog.resting():
                    question = pipe.recv()
                answer = failure or job.attempt(job.answer, question)
                with watchdog.resting():  # a long answer waits here until the page asks again
                    pipe.send(answer)


class Worker:
    """The server's side of one worker, which it starts anew when the learner saves their file.

    The worker says "ready" once, and then takes one question at a time. A request waits only a
    moment. If the answer takes longer, the page shows the progress and asks the same again.
    """

    def __init__(self, job: Job, setup: Setup, log: Path) -> None:
        self.job, self.setup, self.log = job, setup, log
        self.lock = threading.Lock()
        self.process: Any = None
        self.closed = False

    def start(self) -> None:
        """Start a new process, in place of any that there is."""
        self.stop()
        self.saved_at = self.setup.saved_at()
        self.ready = False
        self.busy = False  # is it still working on `question`?
        self.question: Any = None  # the last that was sent
        self.answers: dict[str, Any] = {}  # that came too late, by the repr of their question
        self.failure: Failure | None = None  # why the process has ended, if it has
        self.task = SPAWN.RawArray("c", b"starting".ljust(64, b"\0"))
        self.done = SPAWN.RawValue("d")
        self.pipe, theirs = SPAWN.Pipe()
        arguments = self.job, self.setup, theirs, self.task, self.done, self.log
        process = SPAWN.Process(target=serve, args=arguments, daemon=True)
        if sys.platform != "win32":  # or this would start below, and let Ctrl-C through again
            resource_tracker.ensure_running()
        with theirs, ctrl_c_held_back():
            process.start()
        self.process = process

    def stop(self) -> None:
        """End the process."""
        if self.process:
            self.process.kill()
            self.process.join()

    def close(self) -> None:
        """End the process for good."""
        with self.lock:
            self.closed = True
            self.stop()

    def ask(self, question: Any) -> Any:
        """Return the job's answer, a Failure, or Waiting: then ask again. This never waits long."""
        if not self.lock.acquire(timeout=PATIENCE):
            return Waiting("starting", 0)
        try:
            if self.closed:
                return Failure("The lab has stopped.")
            if self.needs_starting(question):
                self.start()
            return self.failure or self.exchange(question)
        except (EOFError, OSError):  # it has ended, perhaps over an earlier question
            self.question = self.question if self.busy else question
            self.failure = self.post_mortem()
            return self.failure if question == self.question else Waiting("starting", 0)
        finally:
            self.lock.release()

    def needs_starting(self, question: Any) -> bool:
        """Say whether there is no process yet, or new code, or a death over another question."""
        if not self.process or self.saved_at != self.setup.saved_at():
            return True
        return bool(self.failure) and self.ready and question != self.question

    def exchange(self, question: Any) -> Any:
        """Send the question once the worker is free, and wait a little for its answer."""
        self.ready = self.ready or (self.pipe.poll() and self.pipe.recv() == "ready")
        while self.ready and question is not None and repr(question) not in self.answers:
            if not self.busy:
                self.pipe.send(question)
                self.question, self.busy = question, True
                self.deadline = time.monotonic() + PATIENCE
            if not self.pipe.poll(max(0, self.deadline - time.monotonic())):
                break
            self.answers = dict(list(self.answers.items())[-3:])  # another tab may want these
            self.answers[repr(self.question)] = self.pipe.recv()
            self.busy = False
        waiting = Waiting(self.task.value.decode(errors="replace"), self.done.value)
        return self.answers.pop(repr(question), waiting)

    def post_mortem(self) -> Failure:
        """Say why the process has ended."""
        self.stop()
        log = self.log.read_text(errors="replace") if self.log.exists() else ""
        if not log.startswith("Timeout"):
            return Failure("The code ended its own process, or ran out of memory.")
        return Failure(stuck(log, self.setup.solutions, self.setup.limit))
