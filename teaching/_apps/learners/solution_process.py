"""The processes in which a learner's code runs, so that it cannot take the command down with it."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from teaching._apps.cli.console import progress, tidy_exit
from teaching._apps.cli.workers import run_in_parallel, start_worker
from teaching._apps.learners.answers import checked
from teaching._apps.learners.blame import crashed
from teaching._apps.learners.loading import Function, Solution, SolutionError
from teaching._apps.learners.section import Task, Use
from teaching._apps.learners.swap import swapped
from teaching._apps.learners.watchdog import Watchdog, limit_memory
from teaching._support.report.export import as_files
from teaching._support.report.terminal import Terminal

MEMORY = 4 * 2**30  # bytes
PRINTED = 2000  # characters: a `print` in a function that runs a million times would bury the rest


class Setup(NamedTuple):
    """What each process needs to know."""

    paths: tuple[Path, ...]
    limit: float  # seconds without progress
    stacks: Path  # the folder where a stuck process leaves its stack, in a file of its own


class Printed(io.TextIOBase):
    """Sends the start of what a learner prints to standard error, clear of the results."""

    room, unfinished = PRINTED, ""

    def write(self, text: str) -> int:
        if self.room > 0:
            self.unfinished += text[: self.room]
            self.room -= len(text)
            if self.room <= 0:
                self.unfinished += "\n(The rest of what your code prints is not shown.)\n"
            if self.unfinished.endswith("\n"):
                self.flush()
        return len(text)

    def flush(self) -> None:
        """Show what is waiting, as whole lines, so that no message of ours joins on to it."""
        if self.unfinished:
            progress.clear()
            print(self.unfinished.removesuffix("\n"), file=sys.stderr, flush=True)
            self.unfinished = ""


@cache  # a worker keeps them from one job to the next
def load(paths: tuple[Path, ...]) -> list[Solution]:
    """Run the learner's files. From now on, nothing that is printed reaches standard output."""
    os.dup2(2, 1)
    sys.stdout = Printed()
    return [Solution(path) for path in paths]


@contextmanager
def learners_code(
    paths: tuple[Path, ...], watchdog: Watchdog, stack_file: Path, memory: int
) -> Iterator[tuple[list[Solution], set[str]]]:
    """Run the block with the learner's functions, and end this process if they get stuck.

    Yield their files, and the set of the functions that have run. The lab's workers use this too.
    """

    def wrap(solution: Solution, name: str, function: Function) -> Function:
        return watchdog.wrap(solution, name, checked(solution, name, function))

    limit_memory(memory)
    with stack_file.open("wb") as file, watchdog.watching(file.fileno()):
        solutions = load(paths)
        with swapped(*solutions, wrap=wrap) as ran:
            yield solutions, ran


@contextmanager
def one_run(setup: Setup, watchdog: Watchdog) -> Iterator[set[str]]:
    """Do the same for one run of a command. Whatever goes wrong is a SolutionError."""
    stack_file = setup.stacks / str(os.getpid())
    with learners_code(setup.paths, watchdog, stack_file, MEMORY) as (solutions, ran):
        try:
            yield ran
        except BaseException as error:  # even their exit() is a crash
            raise SolutionError(crashed(error, solutions, ran)) from None


def run_job(setup: Setup, function: Callable[[Any], Any], job: Any) -> tuple[Any, set[str]]:
    """In a worker: return a job's result, and the names of the learner's functions that ran."""
    with one_run(setup, Watchdog(setup.limit)) as ran:
        return function(job), ran


def run_task(setup: Setup, task: Task, cores: int, pipe: Connection) -> None:
    """Send the report that the learner's functions give, with their Use; or else an error."""
    watchdog = Watchdog(setup.limit)

    def on_progress(about: str, done: float) -> None:
        watchdog.tick()
        progress(about, done)

    def run_jobs(function: Callable[[Any], Any], jobs: Sequence[Any]) -> list[Any]:
        if min(cores, len(jobs)) <= 1:
            return run_in_parallel(function, jobs, 1, on_progress)
        with watchdog.resting():  # each worker has its own
            found = run_in_parallel(partial(run_job, setup, function), jobs, cores, progress)
        ran.update(*(names for _, names in found))
        return [result for result, _ in found]

    start_worker(None, ())
    with tidy_exit(), suppress(BrokenPipeError):
        try:
            with one_run(setup, watchdog) as ran:
                report, _ = task(on_progress, run_jobs)
                # If their figures cannot be drawn or written, it is best found out here.
                as_files(report, Path())
                Terminal().render(report)
                progress.clear()
                pipe.send((report, Use.of(load(setup.paths), ran)))
        except SolutionError as error:
            progress.clear()
            pipe.send(error)
