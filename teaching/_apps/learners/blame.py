"""What comes of a call to a learner's code: a result, or a crash or a hang with its place."""

import os
import re
import reprlib
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from teaching._apps.learners.loading import Solution, SolutionError
from teaching._support.report.blocks import clip
from teaching.errors import UserError


class Result(NamedTuple):
    """The call returned."""

    value: Any


class Crash(NamedTuple):
    """The call raised an exception, or ended its process."""

    message: str
    file: Path | None = None
    line: int | None = None


class Stuck(NamedTuple):
    """The call showed no progress, and its process was ended."""

    message: str
    file: Path | None = None
    line: int | None = None
    outermost_line: int | None = None  # of that file, from which the calls led to `line`


def to_the_tutor(paths: Sequence[Path]) -> str:
    """Return the advice that ends each message."""
    return f"To check each function alone: python -m teaching.tutor {' '.join(map(str, paths))}"


def crash(error: BaseException, solutions: Sequence[Solution], ran: Mapping[str, Any]) -> Crash:
    """Name the learner's line that an error passed through, or else their functions that ran."""
    traceback.clear_frames(error.__traceback__)  # after a MemoryError, this gives the memory back
    what = clip(f"{type(error).__name__}: {error}".rstrip(":. "))
    if isinstance(error, SolutionError):
        return Crash(str(error), error.file, error.line)
    if not solutions:
        return Crash(str(error) if isinstance(error, UserError) else what)
    if isinstance(error, UserError):  # its advice is about settings, which are not at fault
        what = str(error).split(". ")[0].rstrip(".")
    if isinstance(error, RecursionError):
        what += ". A call of the package's function of the same name comes back to yours"
    paths = {solution.filename: solution.path for solution in solutions}
    advice = to_the_tutor(list(paths.values()))
    steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename in paths]
    if not steps:
        return after_a_bad_answer(f"{what}.", solutions, ran, advice)
    name = next((step.name for step in reversed(steps) if step.name.isidentifier()), "code")
    path, line, text = paths[steps[-1].filename], steps[-1].lineno, clip(steps[-1].line or "", 100)
    return Crash(f"{path}, line {line}, in {name}: `{text}` raised {what}. {advice}", path, line)


def after_a_bad_answer(
    what: str, solutions: Sequence[Solution], ran: Mapping[str, Any], advice: str
) -> Crash:
    """Describe an error in the package's own code, with the answers that it was last given."""
    latest = [(s, name) for name in reversed(list(ran)) for s in solutions if name in s.functions]
    answers = [
        f"Your {name} (line {s.line_of(name)}) last returned {clip(reprlib.repr(ran[name]), 60)}."
        for s, name in latest[:3]
        if ran[name] is not ...  # it has not returned, or not in this process
    ]
    path, line = solutions[0].path, None
    if latest:
        path, line = latest[0][0].path, latest[0][0].line_of(latest[0][1])
    start = f"{path}: the run works with the package's functions, but with yours it stopped:"
    return Crash(" ".join([start, what, *answers, advice]), path, line)


def sudden_end(stack: str, paths: Sequence[Path], folder: Path) -> Crash | Stuck:
    """Say why a process ended, from any stack that it wrote: innermost first, and in ASCII."""
    names = ", ".join(map(str, paths)) or "A worker"
    if "(most recent call first)" not in stack:
        return Crash(f"{names}: your code ended its own process, or ran it out of memory.")
    files = {os.path.realpath(folder / p).encode("ascii", "backslashreplace"): p for p in paths}
    steps = re.findall(r'File "(.*)", line (\d+) in (\S*)', stack)
    own = [(files[f.encode()], int(line), name) for f, line, name in steps if f.encode() in files]
    if not own:
        cause = "the package is stuck on something that your code made, such as a list with a cycle"
        return Stuck(f"{names}: {cause}. {to_the_tutor(paths)}")
    path, line, name = own[0]
    message = f"{path}, line {line}, in {name}: your code is stuck here. Look for an endless loop."
    return Stuck(message, path, line, own[-1][1])
