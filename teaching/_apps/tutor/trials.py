"""The package's outcome beside the learner's. All that the tutor says is worked out from these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from teaching._apps.learners.equality import same
from teaching._apps.learners.table import home_of
from teaching._apps.tutor.running import Outcome
from teaching._apps.tutor.task import Example, Task
from teaching._apps.tutor.values import numbers, show

NEAR = 1e-4  # a small constant below the line, or 2.71828 for e, moves an answer by less than this


def tolerance_for(answers: list[Any]) -> float:
    """Return how far off a function's answers may be, and still be right but for rounding.

    >>> tolerance_for([0.33, 0.5]), tolerance_for([1 / 3, 0.5])
    (0.0051, 0.0001)
    """
    found = numbers(answers).values()
    places = next((n for n in range(4) if all(round(x, n) == x for x in found)), 0)
    return 51 / 10 ** (places + 2) if places else NEAR


@dataclass(eq=False)
class Trial:
    """One example, with the package's outcome and the learner's."""

    task: Task
    names: list[str]  # of the function's parameters
    example: Example
    expected: Outcome
    got: Outcome
    tolerance: float

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments by name, as plain data."""
        return dict(zip(self.names, self.expected.arguments))

    @cached_property
    def right(self) -> bool:
        """Whether the answer is right but for rounding, whatever else the function did."""
        return same(self.expected.value, self.got.value, self.tolerance)

    @property
    def exact(self) -> bool:
        """Whether the answer is right to the last places."""
        return same(self.expected.value, self.got.value)

    @property
    def ordinary(self) -> bool:
        """Whether any real use of the function meets such an example."""
        return self.example.case not in self.task.edges

    @property
    def changed(self) -> dict[str, Any]:
        """The arguments that were changed and should not have been, as they were left."""
        rows = list(zip(self.names, self.got.arguments, self.got.afterwards))
        protected = rows[1:] if self.task.changes else rows
        return {name: after for name, before, after in protected if not same(before, after)}

    @property
    def steady(self) -> bool:
        """Whether a second call gave the same answer."""
        return same(self.got.value, self.got.again)

    @property
    def slow(self) -> bool:
        """Whether a function that must take O(1) took longer."""
        return self.task.most_lines is not None and self.got.lines > self.task.most_lines

    @property
    def passes(self) -> bool:
        """Whether the answer is right, both times, with no harm done."""
        return self.exact and self.steady and not self.changed and not self.slow


Trials = Sequence[Trial]


def wrong(trials: Trials) -> list[Trial]:
    """Return the trials with a wrong answer."""
    return [trial for trial in trials if not trial.right]


def wrong_pairs(trials: Trials) -> list[tuple[Any, Any]]:
    """Return each wrong answer, after the right one."""
    return [(trial.expected.value, trial.got.value) for trial in wrong(trials)]


def answered(trials: Trials) -> list[Trial]:
    """Return the trials that did not crash. An Oracle's refusal says as much as an answer."""
    return [
        t for t in trials if t.right or not t.got.error or "asked for twice" in t.got.value.message
    ]


def variety(trials: Trials) -> int:
    """Return how many different answers the learner gave."""
    return len({repr(trial.got.value) for trial in trials})


def call_of(name: str, arguments: Sequence[str]) -> str:
    """Write a call of a function or a method, or the reading of a property.

    >>> call_of("LinkedList.append", ["chain", "5"]), call_of("NaiveBayes.logs", ["model"])
    ('chain.append(5)', 'model.logs')
    """
    holder, _, short = name.rpartition(".")
    if not holder:
        return f"{name}({', '.join(arguments)})"
    if isinstance(vars(getattr(home_of(name), holder))[short], cached_property):
        return f"{arguments[0]}.{short}"
    return f"{arguments[0]}.{short}({', '.join(arguments[1:])})"


def described(name: str, trial: Trial) -> str:
    """Return a failed example as code to paste, with the answers as comments."""
    task, example = trial.task, trial.example
    expected, got = trial.expected.value, trial.got.value
    digits = 6 if trial.exact or show(expected) != show(got) else 15
    label = f"{example.arguments[0]} " if task.changes and "." in name else ""
    lines = [f"expected {label}{show(expected, digits)}"]
    if trial.got.error and not trial.exact:
        what = {"Endless": "never ends", "Borrowed": "calls the package's version"}
        where = f" (line {got.line})" if got.line else ""
        lines.append(f"but it {what.get(got.kind, show(got))}{where}")
    elif not trial.exact:
        lines.append(f"but got  {label}{show(got, digits)}")
        lines.append(task.locate(expected, got) if task.locate else "")
    else:
        lines = [f"gives the right answer, {show(got)}"]
        if trial.slow:
            lines.append(f"but runs {trial.got.lines:,} lines to do so")
        elif not trial.steady:
            lines.append(f"but the second time: {show(trial.got.again)}")
    lines += [f"and changes `{name}` to {show(value)}" for name, value in trial.changed.items()]
    comments = [re.sub(r" at 0x\w+", "", f"# {line}") for line in lines if line]
    return "\n".join([*example.setup, call_of(name, example.arguments), *comments])
