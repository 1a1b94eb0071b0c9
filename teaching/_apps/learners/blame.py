"""Saying where in a learner's file a run crashed, or got stuck."""

import re
import traceback
from collections.abc import Collection, Sequence
from pathlib import Path

from teaching._apps.learners.loading import Solution, SolutionError
from teaching._support.report.blocks import clip
from teaching.errors import UserError

USE_GRADIENT = {"Layer.gradient", "SparseLayer.gradient", "Layer.update"}
UPGRADE = (
    "has the Gradient class of version 1.0, whose `weights` was a list of terms. It is now a "
    "matrix, or a dict from a row's number to its slopes. To upgrade, copy the class from "
    "`python -m teaching.exercises backpropagation`, return the new form from both `gradient` "
    "methods, and loop over `gradient.rows().items()` in `update`."
)


def to_the_tutor(paths: Sequence[Path]) -> str:
    """Return the advice that ends each message."""
    return f"To check each function alone: python -m teaching.tutor {' '.join(map(str, paths))}"


def crashed(error: BaseException, solutions: Sequence[Solution], ran: Collection[str]) -> str:
    """Describe an error in a run that the package's own functions got through."""
    message = str(error) if isinstance(error, SolutionError) else where(error, solutions, ran)
    for solution in solutions:
        dated = (
            "Gradient.row" in solution.definitions and "Gradient.rows" not in solution.definitions
        )
        if dated and USE_GRADIENT.intersection(solution.functions, ran):
            return f"{solution.path} {UPGRADE} The error was: {message}"
    return message


def where(error: BaseException, solutions: Sequence[Solution], ran: Collection[str]) -> str:
    """Name the learner's line that an error passed through, or else their functions that ran."""
    traceback.clear_frames(error.__traceback__)  # after a MemoryError, this gives the memory back
    files = {str(solution.path): solution for solution in solutions}
    advice = to_the_tutor([solution.path for solution in solutions])
    what = clip(f"{type(error).__name__}: {error}".rstrip(":. "))
    if isinstance(error, UserError):  # its advice is about settings, which are not at fault
        what = str(error).split(". ")[0].rstrip(".")
    steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename in files]
    if not steps:
        suspects = [
            f"{name} (line {node.lineno})"
            for solution in solutions
            for name, node in solution.definitions.items()
            if name in ran and name in solution.functions
        ]
        return (
            f"{', '.join(files)}: the run works with the package's functions, but with your "
            f"{', '.join(suspects) or 'code'} it stopped: {what}. {advice}"
        )
    if isinstance(error, RecursionError):
        what += ". A call of the package's function of the same name comes back to yours"
    name = next((step.name for step in reversed(steps) if step.name.isidentifier()), "code")
    place = f"{steps[-1].filename}, line {steps[-1].lineno}, in {name}"
    return f"{place}: `{clip(steps[-1].line or '', 100)}` raised {what}. {advice}"


def stuck(stack: str, paths: Sequence[Path], limit: float) -> str:
    """Describe a hang, from the stack that faulthandler wrote: innermost first, and in ASCII."""
    files = {str(path).encode("ascii", "backslashreplace").decode(): path for path in paths}
    steps = re.findall(r'File "(.*)", line (\d+) in (.*)', stack)
    places = [
        f"{files[file]}, line {line}, in {name}" for file, line, name in steps if file in files
    ]
    wait = f"If it is only slow, give a --time-limit above {limit:.0f} (seconds)."
    if places:
        return f"{places[0]}: your code is stuck here. Look for an endless loop. {wait}"
    return (
        f"{', '.join(map(str, paths))}: the package is stuck on something that your code made, "
        f"such as a list with a cycle. {wait} {to_the_tutor(paths)}"
    )
