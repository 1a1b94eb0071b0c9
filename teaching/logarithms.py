"""Arithmetic on probabilities that are too small for a float, by keeping their logarithms."""

import math
from collections.abc import Collection


def log(probability: float) -> float:
    """Return the natural logarithm, with log 0 = −∞.

    >>> log(1), log(0)
    (0.0, -inf)
    """
    return math.log(probability) if probability else -math.inf


def log_sum_exp(logs: Collection[float]) -> float:
    """Return log Σ exp(x), even where exp(x) itself would overflow or round to 0.

    Any x may be −∞, the logarithm of a probability of 0.

    >>> round(log_sum_exp([-1000, -1000]), 3)
    -999.307
    """
    largest = max(logs)
    if largest == -math.inf:
        return largest
    # Σ exp(x) = exp(largest) · Σ exp(x − largest), and that last sum lies between 1 and len(logs).
    return largest + math.log(sum([math.exp(x - largest) for x in logs]))
