"""Equations that can be checked on a calculator, from the very digits that they show."""

import math
from collections.abc import Callable
from contextlib import suppress

DIGITS, MOST_DIGITS = 4, 17  # significant figures: the usual, and all that a float has


def number(value: float, digits: int = DIGITS) -> str:
    """Write a number to so many significant figures.

    >>> number(2 / 3), number(-14900.1), number(0.00001234), number(-0.0)
    ('0.6667', '−14900', '1.234e−05', '0')
    """
    rounded = float(f"{value:.{digits}g}") + 0
    return repr(rounded).removesuffix(".0").replace("-", "−")


def term(value: float, digits: int = DIGITS) -> str:
    """Write a number so that it can follow a sign."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def equation(form: str, formula: Callable[..., float], operands: list[float], result: float) -> str:
    """Return "form = result", with as many digits in the operands as it takes to get that result.

    The result is the one that the network gave, so with a learner's code it may not follow at all.

    >>> equation("1 − {}", lambda p: 1 - p, [0.99958766], 1 - 0.99958766)
    '1 − 0.9995877 = 0.0004123'
    >>> equation("1 − {}", lambda p: 1 - p, [0.25], 2)
    '1 − 0.25 = 0.75, but the code gives 2'
    """

    def left(digits: int) -> str:
        write = number if "({})" in form else term  # a function's argument has its brackets
        return form.format(*[write(operand, digits) for operand in operands])

    for digits in range(DIGITS, MOST_DIGITS + 1):
        with suppress(ValueError):  # the logarithm of what was rounded to 0
            if number(formula(*[float(f"{x:.{digits}g}") for x in operands])) == number(result):
                return f"{left(digits)} = {number(result)}"
    exact = formula(*operands)
    if math.isclose(exact, result, rel_tol=1e-9, abs_tol=1e-9):  # they differ only by rounding
        return f"{left(DIGITS)} ≈ {number(result)}"
    return f"{left(DIGITS)} = {number(exact)}, but the code gives {number(result)}"
