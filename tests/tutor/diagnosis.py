"""Naming a mistake by how it behaves: it goes wrong on the same examples, in the same way."""

import functools
import math
from copy import deepcopy

from tests.laws import listeners, same
from tests.mistakes import catalogue
from tests.tutor.checking import attempt, examples, laws
from tests.tutor.solution import Endless, replaced

AGREEMENT = 0.85  # short of 1, as two versions of one mistake may treat an empty input differently


def numbers_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, float) else []


def behaviour(name):
    """Return what the function now in place gives on each example of its laws."""
    outcomes = []
    for test in laws()[name]:
        for arguments in examples(test):
            values = []
            listeners.append(lambda got, values=values: values.append(deepcopy(got)))
            error = attempt(test.hypothesis.inner_test, arguments)
            listeners.pop()
            if isinstance(error, Endless):
                return None
            # One overflow or log 0 shows as an exception, ∞ or NaN, depending on how it is written.
            finite = all(map(math.isfinite, numbers_in(values)))
            if isinstance(error, ArithmeticError | ValueError) or not finite:
                outcomes.append("the arithmetic breaks down")
            else:
                outcomes.append(type(error).__name__ if error else values)
    return outcomes


@functools.cache
def known_behaviours(name):
    """Return the package's behaviour, and that of each mistake that can be made in the function."""
    wrong = {}
    for mistake in catalogue():
        if mistake.function == name:
            with replaced(name, mistake.code):
                wrong[mistake] = behaviour(name)
    return behaviour(name), wrong


def diagnose(name, observed):
    """Return the catalogued mistake that behaves as `observed`, or None: never a guess."""
    if observed is None:
        return None
    right, wrong = known_behaviours(name)
    agreement = {}
    for mistake, typical in wrong.items():
        triples = [map(mistake.blur, triple) for triple in zip(right, typical, observed)]
        telling = [
            same(t, o, 1e-6)
            for r, t, o in triples
            if not same(r, o) or not (same(r, t) or mistake.any_part)
        ]
        agreement[mistake] = sum(telling) / max(len(telling), 1)
    best = max(agreement, key=agreement.get, default=None)
    return best if best and agreement[best] >= AGREEMENT else None
