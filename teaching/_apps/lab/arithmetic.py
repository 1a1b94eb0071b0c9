"""Equations that can be checked on a calculator, from the very digits that they show."""

import math

from teaching._support.report.shapes import number, term

DIGITS = range(4, 18)  # significant figures: from the usual, to all that a float has
KEYS = {  # the calculator's. They are not the package's functions, which a learner may replace
    "σ": lambda z: math.exp(min(z, 0)) / (1 + math.exp(-abs(z))),
    "ReLU": lambda z: max(z, 0),
    "log": lambda x: math.log(x) if x > 0 else math.nan,
    **{name: getattr(math, name) for name in ("exp", "inf", "nan")},
}


def equation(form: str, operands: list[float], result: float) -> str:
    """Return "form = result", with as many digits in the operands as it takes to get that result.

    The result is the one that the network gave, so with a learner's code it may not follow at all.

    >>> equation("1 − {}", [0.99958766], 1 - 0.99958766), equation("1 − {}", [-0.25], 2)
    ('1 − 0.9995877 = 0.0004123', '1 − (−0.25) ≈ 1.25, but the code gives 2')
    """
    write = number if "({})" in form else term  # a function's argument has brackets already
    for digits in DIGITS:
        left = form.format(*[write(operand, digits) for operand in operands])
        # This is only ever one of the view's own forms, with floats in it.
        value = eval(left.replace("−", "-").replace("·", "*"), dict(KEYS))
        if number(value) == number(result):
            return f"{left} = {number(result)}"
    if math.isclose(value, result, abs_tol=1e-9):  # they differ only by a float's own rounding
        return f"{left} ≈ {number(result)}"
    left = form.format(*map(write, operands))
    return f"{left} ≈ {number(value)}, but the code gives {number(result)}"
