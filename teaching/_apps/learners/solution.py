"""The option --solution: run an experiment with the package's functions, then with a learner's."""

import multiprocessing
import os
import tempfile
import time
from argparse import Namespace
from functools import partial
from pathlib import Path

from teaching._apps.cli.console import progress
from teaching._apps.cli.workers import ctrl_c_held_back, run_in_parallel
from teaching._apps.learners.blame import stuck
from teaching._apps.learners.loading import SolutionError, parse, read_source
from teaching._apps.learners.section import Task, Use, add_solution
from teaching._apps.learners.solution_process import Setup, run_task
from teaching._support.corpus import Corpus
from teaching._support.report import Report

PATIENCE = 20  # seconds for one call of a learner's function, on a million characters or fewer


def time_limit(corpus: Corpus, package_seconds: float) -> float:
    """Return how long one call may take. A right function may well take quadratic time."""
    millions = sum(len(message.text) for message in corpus.train) / 1e6
    return PATIENCE * max(1.0, millions) ** 2 + 2 * package_seconds


def in_another_process(setup: Setup, task: Task, cores: int) -> tuple[Report, Use]:
    """Run the task with the learner's functions. Raise SolutionError if they do not get through."""
    spawn = multiprocessing.get_context("spawn")
    receiver, sender = spawn.Pipe(duplex=False)
    process = spawn.Process(target=run_task, args=(setup, task, cores, sender))
    with receiver:
        with sender, ctrl_c_held_back():
            process.start()
        try:
            answer: tuple[Report, Use] | SolutionError | None = receiver.recv()
            process.join(1)
        except EOFError:
            answer = None
        finally:
            process.terminate()
            process.join(1)
            process.kill()
            process.join()
    stacks = [file.read_text("ascii", "replace") for file in setup.stacks.iterdir()]
    if stack := max(stacks, key=len, default=""):  # another worker may have been ended half way
        raise SolutionError(stuck(stack, setup.paths, setup.limit))
    if answer is None:
        files = ", ".join(map(str, setup.paths))
        raise SolutionError(f"{files}: your code ended the process, or ran it out of memory.")
    if isinstance(answer, SolutionError):
        raise answer
    return answer


def run_with_solution(
    task: Task, command: str, options: Namespace, corpus: Corpus, cores: int
) -> Report:
    """Return the report from the learner's functions, with the package's score beside theirs."""
    paths = tuple({os.path.realpath(path): path for path in options.solution}.values())
    for path in paths:
        parse(read_source(path), path)  # so that nobody waits to hear of a syntax error
    # The package goes first. Then a fault in the data or the settings is not put down to them.
    start = time.monotonic()
    ours, reference = task(progress, partial(run_in_parallel, cores=cores, progress=progress))
    limit = options.time_limit or time_limit(corpus, time.monotonic() - start)
    progress.clear()
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(paths, limit, Path(folder))
        report, use = in_another_process(setup, task, cores)
    add_solution(report, ours.results, reference, use, paths, command)
    return report
