"""Mistakes that learners really make, each as a small wrong version of one function.

A wrong version's name is the mistake's name, and its docstring is what the learner is told.
"""

import functools
import inspect
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from teaching.exercises import EXERCISES

REGISTERED = []


class Mistake(NamedTuple):
    number: int  # the versions of one idea share a number
    function: str
    code: Callable
    note: str | None  # if it is not the exercise's own note
    blurs: Callable | None  # hides from each number what differs between two makers of the mistake
    any_part: bool  # going wrong like this on only some of its inputs is still this mistake

    @property
    def name(self):
        return self.code.__name__.replace("_", " ")

    @property
    def advice(self):
        return " ".join(inspect.getdoc(self.code).split())

    def blur(self, value):
        if self.blurs and isinstance(value, dict):
            return {key: self.blur(item) for key, item in value.items()}
        if self.blurs and isinstance(value, list | tuple):
            return [self.blur(item) for item in value]
        return self.blurs(value) if self.blurs and isinstance(value, float) else value


def mistake(number, function, note=None, blurs=None, any_part=False):
    def register(code):
        REGISTERED.append(Mistake(number, function, code, note, blurs, any_part))
        return code

    return register


@functools.cache
def catalogue():
    for exercise in EXERCISES:
        import_module(f"{__name__}.{exercise}")
    return sorted(REGISTERED, key=lambda mistake: mistake.number)
