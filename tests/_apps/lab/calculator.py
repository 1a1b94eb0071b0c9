"""Checking a line of the backpropagation view as a student would, from its text alone."""

import math
import re

import pytest

KEYS = {
    "log": math.log,
    "exp": math.exp,
    "ReLU": lambda z: max(z, 0),
    "σ": lambda z: 1 / (1 + math.exp(-z)) if z > -700 else math.exp(z),
}


def check(line):
    """Check the last equation of a line. Return whether it has one with numbers in it."""
    *_, left, right = "", "", *re.split("[=≈:]", line.replace("−", "-").replace("·", "*"))
    if not re.fullmatch(r" -?[\d.e+-]+", right):
        return False
    # It is right to the last digit that is shown, or else it says "≈" and is off by a hair.
    slack = 1e-9 if "≈" in line else 1e-15
    assert float(f"{eval(left, dict(KEYS)):.4g}") == pytest.approx(float(right), abs=slack), line
    return True
