"""The confusion matrix, and the rates that come from its four cells. Spam is positive.

An undecided message is in none of the cells, and is never counted as right.
A rate whose denominator is 0 is undefined, which is None here: it is neither 0 nor 1.
"""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from teaching.classifier import HAM, LABELS, SPAM, UNDECIDED
from teaching.errors import check_labels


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
    def spam(self) -> int:
        """The messages that really are spam, undecided included."""
        return self.tp + self.fn + self.undecided_spam

    @property
    def ham(self) -> int:
        """The messages that really are ham, undecided included."""
        return self.tn + self.fp + self.undecided_ham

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
    actual, predicted = check_labels(actual, LABELS), check_labels(predicted, (*LABELS, UNDECIDED))
    pairs = Counter(zip(actual, predicted, strict=True))
    return Score(
        tp=pairs[SPAM, SPAM],
        fp=pairs[HAM, SPAM],
        fn=pairs[SPAM, HAM],
        tn=pairs[HAM, HAM],
        undecided_spam=pairs[SPAM, UNDECIDED],
        undecided_ham=pairs[HAM, UNDECIDED],
    )


def add_scores(scores: Iterable[Score]) -> Score:
    """Return the score on several sets of messages together, by adding cell to cell."""
    return Score(*[sum(cells) for cells in zip(*scores)])


def rate(part: float, whole: float) -> float | None:
    """Return part / whole, or None if the whole is 0."""
    return part / whole if whole else None


def accuracy(score: Score) -> float | None:
    """Of all the messages, undecided included, what share is right? None if there are none.

    >>> accuracy(Score(tp=3, fp=1, fn=2, tn=4))
    0.7
    """
    return rate(score.right, score.messages)


def precision(score: Score) -> float | None:
    """Of the messages that were called spam, what share is spam? None if there are none.

    >>> precision(Score(tp=3, fp=1, fn=2, tn=4))
    0.75
    """
    return rate(score.tp, score.tp + score.fp)


def recall(score: Score) -> float | None:
    """Of all the spam, undecided included, what share was caught? None if there is none.

    >>> recall(Score(tp=3, fp=1, fn=2, tn=4))
    0.6
    """
    return rate(score.tp, score.tp + score.fn + score.undecided_spam)


def f_score(score: Score) -> float | None:
    """Return the harmonic mean of precision and recall.

    With no true positive it is 0, or None if there is no spam and nothing was called spam.

    >>> round(f_score(Score(tp=3, fp=1, fn=2, tn=4)), 3)
    0.667
    """
    # 2 · precision · recall / (precision + recall), multiplied out
    missed = score.fn + score.undecided_spam
    return rate(2 * score.tp, 2 * score.tp + score.fp + missed)


def mcc(score: Score) -> float | None:
    """Return Matthews' correlation of the true and predicted labels, from −1 to 1.

    MCC = (tp·tn − fp·fn) / √((tp + fp)(tp + fn)(tn + fp)(tn + fn)), or None if that root is 0.
    An undecided message counts as a mistake: in fn if it is spam, and in fp if it is ham.

    >>> round(mcc(Score(tp=3, fp=1, fn=2, tn=4)), 3)
    0.408
    """
    tp, tn = score.tp, score.tn
    fp, fn = score.fp + score.undecided_ham, score.fn + score.undecided_spam
    return rate(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))
