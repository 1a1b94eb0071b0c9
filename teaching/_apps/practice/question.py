"""What a question is, and how one is drawn so that no slip can hide in its numbers."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations
from random import Random
from typing import Any, TypeVar

from teaching._apps.learners.loading import Function, package_function
from teaching._apps.tutor.catalogue import wrong_versions
from teaching._support.report import Block
from teaching._support.report.shapes import term
from teaching.classifier import LABELS, UNDECIDED

Item = TypeVar("Item")
Use = Callable[[str], Function]  # given the name of a function of the textbook, returns one to call
WORDS = ["win", "cash", "free", "prize", "call", "now", "lunch", "today", "home", "late", "meet"]
CLASSES = ("food", "sport", "travel")
LETTERS = ("A", "B", "C", "D")
CHOICES = [WORDS, LETTERS, (*LABELS, UNDECIDED), (*CLASSES, UNDECIDED)]  # for an answer in words
ROUNDING = "Answer with a fraction or with three decimal places. Keep three or more as you work."
SLACK = 0.0015  # how far an answer may drift, when the numbers behind it were rounded
# A calculator's "log" key is to base 10. Python's is not, so the tutor's list lacks this mistake.
BASE_10 = "It takes logarithms to base 10. Use the natural one, which is ln on a calculator."


@cache
def slip(name: str, phrase: str) -> tuple[str, Use]:
    """Return the function's advice that has this phrase, and a `use` that makes the mistake."""
    known = (pair for pair in wrong_versions(name) if phrase in pair[0])
    base_10 = BASE_10, lambda *values: package_function(name)(*values) / math.log(10)
    advice, wrong = base_10 if phrase == "base 10" else next(known)
    return advice.replace("`", ""), lambda used: wrong if used == name else package_function(used)


def written(value: Any) -> str:
    """Write a count, a decimal, a word, or a list or set of words, as a student should type it."""
    if isinstance(value, list | set):
        return " ".join(sorted(value) if isinstance(value, set) else value)
    return f"{value:.3f}" if isinstance(value, float) else str(value)


class Step:
    """One thing to ask.

    `solve(use, *values)` finds the answer from those of the earlier steps that this one `needs`.
    It gets each function of the textbook from `use`, so that a slip can take its place. `slips`
    picks the tutor's mistakes by words of their advice, as "prior: other class; log_score: once".
    A `working` that ends in "=" or ":" is completed by the answer.
    """

    def __init__(self, ask: str, solve: Function, working: str, slips: str, *needs: "Step") -> None:
        self.ask, self.solve, self.needs, self.slack = ask, solve, needs, SLACK
        groups = [group.split(": ") for group in slips.split("; ") if group]
        self.slips = dict(slip(name, one) for name, some in groups for one in some.split(", "))
        self.answer = self.value()
        self.typed = written(self.answer)
        self.working = working + f" {self.typed}" * working.endswith(("=", ":"))

    def value(self, use: Use = package_function, earlier: Sequence[Any] = ()) -> Any:
        """Return the answer, perhaps by way of a slip, or from other values of the `needs`."""
        found = self.solve(use, *(earlier or [step.answer for step in self.needs]))
        # The last digits of a sum differ from one Python to another.
        return round(found, 10) if isinstance(found, float) else found

    def is_telling(self) -> bool:
        """Say whether each slip has an answer of its own, and the right one is no 0, ½ or 1."""
        _, *wrong = answers = [self.answer, *map(self.value, self.slips.values())]
        if not isinstance(self.answer, float):
            return bool(self.answer) and all(a != b for a, b in combinations(answers, 2))
        room = 0.01 + self.slack  # so that they differ even when rounded to two places
        hidden = any(abs(self.answer - rival) < room for rival in (*wrong, -1, -0.5, 0, 0.5, 1))
        return not hidden and all(abs(a - b) > 2 * self.slack for a, b in combinations(wrong, 2))

    def __str__(self) -> str:
        return term(self.answer) if isinstance(self.answer, float) else self.typed


class Redraw(Exception):
    """The numbers that were drawn will not do."""


class Question:
    """The text and the steps that `write` adds, from the first numbers that are all telling."""

    def __init__(self, write: Callable[["Question"], None], seed: str) -> None:
        self.random = Random(seed).random  # the one method that is the same in every Python
        while True:
            self.text: list[Block] = []
            self.steps: list[Step] = []
            with suppress(Redraw):
                write(self)
                break
        if any(isinstance(step.answer, float) for step in self.steps):
            self.text.append(ROUNDING)

    def add(self, *arguments: Any, slack: float = SLACK) -> Step:
        """Add a Step. It needs more `slack` if a student may round numbers that no step asks."""
        step = Step(*arguments)
        step.slack = slack
        if not step.is_telling():
            raise Redraw
        self.steps.append(step)
        return step

    def whole(self, least: int, most: int) -> int:
        """Draw a whole number in this range, which includes both ends."""
        return least + int(self.random() * (most - least + 1))

    def one(self, items: Sequence[Item]) -> Item:
        """Draw one of the items."""
        return items[self.whole(0, len(items) - 1)]

    def some(self, items: Sequence[Item], count: int | None = None) -> list[Item]:
        """Draw so many of the items, or else all of them, in a random order."""
        return sorted(items, key=lambda _: self.random())[:count]

    def weight(self, least: float = 0.2, most: float = 1.5) -> float:
        """Draw a number of either sign, with one decimal place and a size in this range."""
        return self.one([-1, 1]) * self.whole(round(10 * least), round(10 * most)) / 10
