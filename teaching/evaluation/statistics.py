"""Is a difference real, or is it luck? And what would another threshold do?"""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from teaching.classifier import HAM, MOST_CLASSES, SPAM, UNDECIDED
from teaching.errors import UserError, check_class_names, check_labels

SIGNIFICANT = 0.05


class McNemar(NamedTuple):
    """Two models on the same messages: how many only the first got right, and only the second."""

    only_first: int
    only_second: int
    p_value: float


def mcnemar(actual: Sequence[str], first: Sequence[str], second: Sequence[str]) -> McNemar:
    """Return McNemar's exact test, two-sided.

    If the models are equally good, each message that just one gets right is a toss of a fair coin.
    The p-value is the chance of tosses at least as lopsided as these.

    >>> mcnemar(["spam"] * 5, ["ham"] * 5, ["spam"] * 5)
    McNemar(only_first=0, only_second=5, p_value=0.0625)
    """
    rows = list(zip(*map(check_labels, (actual, first, second)), strict=True))
    check_class_names(sorted(set().union(*rows) - {UNDECIDED}), UNDECIDED, MOST_CLASSES)
    only_first = sum(a == y and b != y for y, a, b in rows)
    only_second = sum(b == y and a != y for y, a, b in rows)
    tosses = only_first + only_second
    tail = sum(math.comb(tosses, heads) for heads in range(min(only_first, only_second) + 1))
    return McNemar(only_first, only_second, min(1.0, 2 * tail / 2**tosses))


def wilson_interval(share: float, messages: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share that was measured on so many messages.

    Its ends, centre ± half, are the two roots r of (share − r)² = 1.96² · r·(1 − r) / messages.

    >>> [round(end, 4) for end in wilson_interval(0.01, 1000)]
    [0.0054, 0.0183]
    """
    spread = 1.96**2 / messages
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, centre - half), min(1.0, centre + half)


def precision_recall_curve(
    actual: Sequence[str], scores: Sequence[float], positive: str = SPAM
) -> list[tuple[float, float]]:
    """Return (recall, precision) as the threshold falls past each distinct score.

    >>> precision_recall_curve(["spam", "ham", "spam"], [0.9, 0.4, 0.4])
    [(0.5, 1.0), (1.0, 0.6666666666666666)]
    """
    actual = check_labels(actual)
    if positive not in actual and set(actual) - {HAM}:  # ham alone is a test set with no spam
        raise UserError(f"no label is {positive!r}. Name the class that the scores are for.")
    spam, caught, blocked, curve = actual.count(positive), 0, 0, []
    for _, level in groupby(sorted(zip(scores, actual), reverse=True), key=lambda pair: pair[0]):
        # Messages with equal scores fall on the same side of any threshold.
        labels = [label for _, label in level]
        caught += labels.count(positive)
        blocked += len(labels)
        if caught:
            curve.append((caught / spam, caught / blocked))
    return curve
