"""Checking a file through the runner, which is started again whenever the learner's code sticks."""

import os
import re
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from teaching._apps.learners.blame import Result, Stuck
from teaching._apps.learners.child import Job
from teaching._apps.learners.loading import MOVE_IT, Solution
from teaching._apps.learners.runner import Answer, Runner
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.checking import Checker
from teaching._apps.tutor.submissions import defined_in, scratch_copy, text_of
from teaching._apps.tutor.verdicts import CUT_SHORT, FAILED, NOT_WRITTEN, PASSED, Marked, Verdict

PATIENCE = 3.0  # seconds of CPU time for one function's examples, which need about a hundredth
MEMORY = 512 * 2**20  # bytes: with the tutor's own process, this fits in Gradescope's 768 MB
MOST_SKIPPED = 3  # top-level statements that never finish


class Examiner(Job):
    """Checks one file, in the child process."""

    def start(self, seed: int, skipped: list[int], passed: set[str]) -> tuple[str, list[str]]:
        """Load the file, and return its exercise and the notes on it."""
        solution = Solution(self.paths[0], skipped)
        sys.path.append(os.getcwd())  # for an import inside a function
        self.checker = Checker(solution.exercise, solution.module, solution.functions, seed)
        self.checker.passed = passed
        return solution.exercise, solution.notes

    def judge(self, name: str) -> Verdict:
        """Return a function's verdict."""
        return self.checker.judge(name)

    def diagnose(self, verdict: Verdict) -> Verdict:
        """Return the verdict with its diagnosis."""
        self.child.watchdog.limit *= 3
        return self.checker.diagnose(verdict)


def quoted(path: Path, line: int) -> str:
    """Return a line's number and its text."""
    return f"{line}, `{text_of(path).splitlines()[line - 1].strip()}`"


def why_it_stopped(path: Path, answer: Any) -> str:
    """Explain a function that gave no verdict."""
    if not isinstance(answer, Stuck):
        return f"It could not be checked. {answer.message}"
    where = f": it is stuck on line {quoted(path, answer.line)}" if answer.line else ""
    return f"It never finishes{where}."


def unusable(path: Path, error: str, printed: str = "") -> Marked:
    """Return the result for a file that does not load. Its text may still show the exercise."""
    exercise, defined = defined_in(text_of(path))
    pieces = re.split(r"\bdef (\w+)", text_of(path))
    blank = {n for n, body in zip(pieces[1::2], pieces[2::2]) if "raise NotImplemented" in body}
    verdicts = [
        Verdict(name, FAILED, diagnosis=error)
        if name in defined and name.split(".")[-1] not in blank
        else Verdict(name, NOT_WRITTEN)
        for name in (EXERCISES[exercise].names if exercise else [])
    ]
    return Marked(str(path), exercise, verdicts, error, printed)


def check_file(
    path: Path,
    seed: int = 0,
    others: Collection[Path] = (),
    meanwhile: Callable[[], object] | None = None,
) -> Marked:
    """Check every function of a file, in a scratch copy of its folder that leaves out `others`."""
    verdicts: dict[str, Verdict] = {}
    skipped: list[int] = []

    def call(method: str, *arguments: Any) -> Answer:
        runner.send(method, *arguments)
        return runner.wait(meanwhile)

    while True:
        passed = {name for name, verdict in verdicts.items() if verdict.status == PASSED}
        job = Examiner([Path(path.name)])
        with scratch_copy(path, others) as folder, Runner(job, PATIENCE, MEMORY, folder) as runner:
            loaded, printed = call("start", seed, skipped, passed), runner.printed
            if isinstance(loaded, Stuck) and loaded.outermost_line and len(skipped) < MOST_SKIPPED:
                skipped.append(loaded.outermost_line)
                continue
            if not isinstance(loaded, Result):
                return unusable(path, loaded.message, printed)
            exercise, notes = loaded.value
            for name in EXERCISES[exercise].names:
                if name not in verdicts and not runner.ended:
                    verdicts[name] = verdict_on(path, name, call)
        if len(verdicts) == len(EXERCISES[exercise].names):
            slow = f"was passed over: as the file loads, it takes too long. {MOVE_IT}"
            notes += [f"Line {quoted(path, line)}, {slow}" for line in skipped]
            return Marked(str(path), exercise, list(verdicts.values()), None, printed, notes)


def verdict_on(path: Path, name: str, call: Callable[..., Answer]) -> Verdict:
    """Return one function's verdict. If the search for a diagnosis fails, the mark still stands."""
    judged = call("judge", name)
    if not isinstance(judged, Result):
        return Verdict(name, FAILED, diagnosis=why_it_stopped(path, judged))
    verdict: Verdict = judged.value
    if verdict.status == FAILED:
        found = call("diagnose", verdict)
        verdict = found.value if isinstance(found, Result) else verdict._replace(note=CUT_SHORT)
    return verdict
