"""The confusion matrix, and the rates that come from its four cells. Spam is positive.

A rate whose denominator is 0 is undefined, which is None here: it is neither 0 nor 1.
"""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from teaching.classifier import HAM, SPAM, UNDECIDED, Json


class Score(NamedTuple):
    """What became of every message. One that is undecided is in none of the four cells."""

    tp: int  # spam, called spam
    fp: int  # ham, called spam
    fn: int  # spam, called ham
    tn: int  # ham, called ham
    undecided_spam: int = 0
    undecided_ham: int = 0

    @property
    def undecided(self) -> int:
        """The messages that got no label."""
        return self.undecided_spam + self.undecided_ham

    @property
    def right(self) -> int:
        """The messages that got the right label."""
        return self.tp + self.tn

    @property
    def messages(self) -> int:
        """All the messages, undecided included."""
        return sum(self)

    @property
    def errors(self) -> int:
        """The messages that did not get the right label, undecided included."""
        return self.messages - self.right


def count_outcomes(actual: Iterable[str], predicted: Iterable[str]) -> Score:
    """Compare each message's true label with the predicted one, which may be UNDECIDED.

    >>> count_outcomes([SPAM, HAM, HAM], [SPAM, SPAM, UNDECIDED])
    Score(tp=1, fp=1, fn=0, tn=0, undecided_spam=0, undecided_ham=1)
    """
    pairs = Counter(zip(actual, predicted, strict=True))
    return Score(
        tp=pairs[SPAM, SPAM],
        fp=pairs[HAM, SPAM],
        fn=pairs[SPAM, HAM],
        tn=pairs[HAM, HAM],
        undecided_spam=pairs[SPAM, UNDECIDED],
        undecided_ham=pairs[HAM, UNDECIDED],
    )


def rate(part: float, whole: float) -> float | None:
    """Return part / whole, or None if the whole is 0."""
    return part / whole if whole else None


def accuracy(score: Score) -> float | None:
    """Of the messages that were decided, what share is right? None if there are none.

    >>> accuracy(Score(tp=3, fp=1, fn=2, tn=4))
    0.7
    """
    return rate(score.tp + score.tn, score.tp + score.fp + score.fn + score.tn)


def precision(score: Score) -> float | None:
    """Of the messages that were called spam, what share is spam? None if there are none.

    >>> precision(Score(tp=3, fp=1, fn=2, tn=4))
    0.75
    """
    return rate(score.tp, score.tp + score.fp)


def recall(score: Score) -> float | None:
    """Of the spam that was decided, what share was caught? None if there is none.

    >>> recall(Score(tp=3, fp=1, fn=2, tn=4))
    0.6
    """
    return rate(score.tp, score.tp + score.fn)


def f_score(score: Score) -> float | None:
    """Return the harmonic mean of precision and recall.

    With no true positive it is 0, or None if there is no false positive or false negative either.

    >>> round(f_score(Score(tp=3, fp=1, fn=2, tn=4)), 3)
    0.667
    """
    return rate(2 * score.tp, 2 * score.tp + score.fp + score.fn)  # 2PR / (P + R), multiplied out


def mcc(score: Score) -> float | None:
    """Return Matthews' correlation of the true and predicted labels, from −1 to 1.

    MCC = (tp·tn − fp·fn) / √((tp + fp)(tp + fn)(tn + fp)(tn + fn)), or None if that root is 0.

    >>> round(mcc(Score(tp=3, fp=1, fn=2, tn=4)), 3)
    0.408
    """
    tp, fp, fn, tn = score.tp, score.fp, score.fn, score.tn
    return rate(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


def score_json(score: Score) -> Json:
    """Return a score as `--json` gives it."""
    cells = {name: getattr(score, name) for name in ("tp", "fp", "fn", "tn", "undecided")}
    return cells | {f.__name__: f(score) for f in (accuracy, precision, recall, f_score)}
