"""Naming a mistake by making it: the package's function is edited to give the learner's answers."""

import inspect
import math
import re
from contextlib import suppress
from itertools import combinations
from types import CodeType, FunctionType
from typing import Any

from teaching._apps.tutor.edits import code_of, definition, edits
from teaching._apps.tutor.running import Runner
from teaching._apps.tutor.trials import Trial, Trials, wrong, wrong_first
from teaching._apps.tutor.values import same


def with_mistake(source: str, recipe: str) -> str | None:
    """Return a function's source after the edits of a mistake, or None if they do not fit it."""
    head, quotes, body = source.rpartition('"""\n')
    for edit in recipe.split(" && "):
        old, _, new = (part.strip() for part in edit.partition("=>"))
        if old not in body:
            return None
        indent = body[: len(body) - len(body.lstrip())]
        body = body.replace(old, new) if old else f"{indent}return {new}\n"
    return head + quotes + body


class Catalogue:
    """Wrong versions of the package's function, to hold against a learner's answers."""

    def __init__(self, reference: Runner) -> None:
        self.reference = reference
        self.function: Any = reference.function
        self.source = inspect.getsource(self.function)
        self.globals = {"math": math, "re": re, **self.function.__globals__}
        self.recipes = [
            (advice, recipe)
            for advice, recipes in reference.task.mistakes.items()
            for recipe in ([recipes] if isinstance(recipes, str) else recipes)
        ]

    def runner(self, code: CodeType) -> Runner:
        """Return a runner for other code in the place of the package's."""
        function = FunctionType(code, self.globals, None, self.function.__defaults__)
        return Runner(self.reference.task, function, self.reference.scope)

    def mistaken(self, recipe: str) -> Runner | None:
        """Return a runner for the package's function with a mistake put in."""
        with suppress(SyntaxError):  # two mistakes may edit the same words
            if source := with_mistake(self.source, recipe):
                return self.runner(code_of(definition(source), self.function.__code__))
        return None

    def one_mistake(self, trials: Trials) -> str | None:
        """Return the advice for a known mistake that gives just the same answers."""
        for advice, recipe in self.recipes:
            if reproduces(self.mistaken(recipe), trials):
                return advice
        return None

    def two_mistakes(self, trials: Trials) -> str | None:
        """Look for two known mistakes that do so together."""
        if not telling(trials):
            return None
        for (first, one), (second, other) in combinations(self.recipes, 2):
            apart = first != second and not other.startswith("=>")
            if apart and reproduces(self.mistaken(f"{one} && {other}"), trials):
                return f"There are two mistakes. {first} {second}"
        return None

    def one_edit(self, trials: Trials) -> str | None:
        """Look for any small edit that does so, such as a term or a line left out."""
        if not telling(trials):
            return None
        for code, edit in edits(self.function.__code__):
            if reproduces(self.runner(code), trials):
                start = "Its answers are just those that the package's version would give if"
                return f"{start} {edit.words}."
        return None


def telling(trials: Trials) -> bool:
    """Say whether the wrong answers are varied enough that to match them is no accident."""
    answered = [trial for trial in wrong(trials) if not trial.got.error]
    return len(answered) >= 2 and len({repr(trial.got.value) for trial in trials}) >= 2


def reproduces(variant: Runner | None, trials: Trials) -> bool:
    """Say whether a variant gives the learner's answer to every example.

    Almost any mistake may end in a crash, so to match only in crashing is not enough.
    """
    if variant is None or all(map(crashes, wrong(trials))):
        return False
    return all(
        same(trial.got.value, variant.run(trial.example, trial.allowance, once=True).value)
        for trial in wrong_first(trials)
    )


def crashes(trial: Trial) -> bool:
    """Say whether the learner's call ended in an error, other than an Oracle's refusal."""
    return trial.got.error is not None and not trial.got.value.message.startswith("the label")
