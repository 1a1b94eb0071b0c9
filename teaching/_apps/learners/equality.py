"""Saying whether a learner's answer is the package's."""

import math
from typing import Any

TOLERANCE = 1e-9  # two right ways to work out a formula differ by this much at most


def same(first: Any, second: Any, tolerance: float = TOLERANCE) -> bool:
    """Say whether two values agree, with no two numbers further apart than the tolerance.

    >>> same([0.1 + 0.2, {"a": 1}], (0.3, {"a": 1.0})), same(0, None), same([1], [1, 2])
    (True, False, False)
    """
    if isinstance(first, int | float) and isinstance(second, int | float):
        if first == second or (first != first and second != second):  # NaN is unequal to itself
            return True
        fit_a_float = max(abs(first), abs(second)) < 1e300
        return fit_a_float and math.isclose(first, second, rel_tol=TOLERANCE, abs_tol=tolerance)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(same(*p, tolerance) for p in zip(first, second))
    if isinstance(first, dict) and type(first) is type(second):
        keys = first.keys()
        return keys == second.keys() and all(same(first[k], second[k], tolerance) for k in keys)
    return type(first) is type(second) and bool(first == second)
