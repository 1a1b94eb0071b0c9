"""A law is a property test that guards the package, and also checks a learner's own version."""

import math
from collections import defaultdict

LAWS = defaultdict(list)  # a function's name → the tests that are its laws
listeners = []  # while the tutor compares behaviours, it hears of each value in place of a failure


def law(*functions):
    """Say which functions a property test is about."""

    def register(test):
        for function in functions:
            LAWS[function].append(test)
        return test

    return register


class Broken(AssertionError):
    def __init__(self, what, expected, got):
        super().__init__(f"{what}: expected {expected!r}, got {got!r}")
        self.what, self.expected, self.got = what, expected, got


def same(a, b, tolerance=1e-9, floor=1e-3):
    """Compare nested values. Numbers may differ by `tolerance` of their size, or of the `floor`."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[k], b[k], tolerance, floor) for k in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(same(x, y, tolerance, floor) for x, y in zip(a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance * floor)
    return a == b


def expect(what, got, expected, tolerance=1e-9, floor=1e-3):
    """Assert that a value is right, in a way that the tutor can put into words."""
    if listeners:
        listeners[-1](got)
    elif not same(got, expected, tolerance, floor):
        raise Broken(what, expected, got)
