"""What the tutor found, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

PASSED, FAILED, NOT_WRITTEN = "passed", "failed", "not_written"
CUT_SHORT = "The search for a diagnosis was cut short, so there may be more to say."


class Verdict(NamedTuple):
    """The result for one function."""

    name: str
    status: str
    mark: float = 0.0
    example: str | None = None  # a call that can be pasted, with comments on what came of it
    diagnosis: str | None = None
    printed: str = ""  # by the learner's code, on that example or else on the first
    note: str = ""  # something to know that is no fault


class Marked(NamedTuple):
    """The result for one file."""

    file: str
    exercise: str | None
    functions: list[Verdict]
    error: str | None = None  # why none of it could be run
    printed: str = ""  # as it loaded
    notes: Sequence[str] = ()  # on the lines that were passed over as it loaded

    @property
    def mark(self) -> float:
        """From 0 to 1. Every function of the exercise counts the same."""
        return round(sum(f.mark for f in self.functions) / max(1, len(self.functions)), 4)

    @property
    def counts(self) -> dict[str, int]:
        """How many of the functions have each status."""
        statuses = [function.status for function in self.functions]
        return {status: statuses.count(status) for status in (PASSED, FAILED, NOT_WRITTEN)}

    @property
    def passed(self) -> bool:
        """Whether every function is written, and passes."""
        return {function.status for function in self.functions} == {PASSED}
