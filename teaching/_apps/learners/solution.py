"""The option --solution: run an experiment with the package's functions, then with a learner's."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from teaching._apps.cli.console import progress, tell
from teaching._apps.cli.workers import collect_rarely, run_in_parallel
from teaching._apps.learners.blame import Result, Stuck
from teaching._apps.learners.child import Job
from teaching._apps.learners.loading import SolutionError, parse, read_source
from teaching._apps.learners.runner import Answer, Runner
from teaching._apps.learners.section import Task, add_solution
from teaching._apps.learners.swap import Use
from teaching._support.corpus import Corpus
from teaching._support.report import Json, Report
from teaching._support.report.export import as_files
from teaching._support.report.terminal import Terminal

PATIENCE = 20  # seconds for one call of a learner's function, on a million characters or fewer


def time_limit(corpus: Corpus, package_seconds: float) -> float:
    """Return how long one call may take. A right function may well take quadratic time."""
    millions = sum(len(message.text) for message in corpus.train) / 1e6
    return PATIENCE * max(1.0, millions) ** 2 + 2 * package_seconds


def value_of(answer: Answer, limit: float) -> Any:
    """Return a call's result. Raise SolutionError if the learner's code did not get through."""
    if isinstance(answer, Result):
        return answer.value
    slow = f" If it is only slow, give a --time-limit above {limit:.0f} (seconds)."
    raise SolutionError(answer.message + slow * isinstance(answer, Stuck))


class Run(Job):
    """An experiment on a learner's functions, or a share of its jobs."""

    def whole(self, task: Task, cores: int) -> tuple[Report, Json, Use]:
        """Return the report, its test score, and which of the functions ran."""
        collect_rarely()
        report, score = task(self.progress, partial(self.share_out, cores))
        # If their figures cannot be drawn or written, it is best found out here.
        as_files(report, Path())
        Terminal().render(report)
        return report, score, self.use()

    def share_out(self, cores: int, function: Callable[[Any], Any], jobs: Sequence[Any]) -> Any:
        """Return the result of each job. With several cores, each core gets a runner."""
        count, limit, results = min(cores, len(jobs)), self.child.watchdog.limit, []
        if count <= 1:
            return run_in_parallel(function, jobs, 1, self.progress)
        with ExitStack() as stack:
            runners = [stack.enter_context(Runner(Run(self.paths), limit)) for _ in range(count)]
            for n, job in enumerate(jobs):
                runners[n % count].send("one_job", function, job)
            for n in range(len(jobs)):
                show = partial(self.progress, f"{n} of {len(jobs)} runs", n / len(jobs))
                result, used = value_of(runners[n % count].wait(show), limit)
                results.append(result)
                self.ran.update(dict.fromkeys(used, ...))
            print(runners[0].printed, end="")
        return results

    def one_job(self, function: Callable[[Any], Any], job: Any) -> tuple[Any, list[str]]:
        """Return a job's result, and which of the functions ran."""
        if not self.solutions:
            collect_rarely()
            self.load()
        return function(job), self.use().used


def run_with_solution(
    task: Task, command: str, options: Namespace, corpus: Corpus, cores: int
) -> Report:
    """Return the report from the learner's functions, with the package's score beside theirs."""
    paths = tuple({os.path.realpath(path): path for path in options.solution}.values())
    for path in paths:
        parse(read_source(path), path)  # so that nobody waits to hear of a syntax error
    # The package goes first. Then a fault in the data or the settings is not put down to them.
    start = time.process_time()
    ours, reference = task(progress, partial(run_in_parallel, cores=cores, progress=progress))
    limit = options.time_limit or time_limit(corpus, time.process_time() - start)
    with Runner(Run(paths), limit) as runner:
        try:
            for note in value_of(runner.call("load"), limit):
                tell(f"note: {note}")
            runner.send("whole", task, cores)
            answer = runner.wait(lambda: progress(*runner.progress))
            found: tuple[Report, Json, Use] = value_of(answer, limit)
        finally:
            progress.clear()
            if runner.printed:
                print(runner.printed.removesuffix("\n"), file=sys.stderr, flush=True)
    report, score, use = found
    add_solution(report, score, ours.results, reference, use, paths, command)
    return report
