"""The confusion matrix of any number of classes, and averages over the classes.

Precision, recall and the F-score are about one positive class. So each class takes a turn at being
positive, with all the others as the negative class, which gives a Score as in scores.py.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.errors import check_labels
from teaching.evaluation.scores import Score, add_scores, count_outcomes

Rate = Callable[[Score], float | None]  # such as `precision`


class ConfusionMatrix:
    """`pairs[actual, predicted]` counts messages. A prediction may be UNDECIDED.

    >>> actual, predicted = ["food", "sport", "travel"], ["food", "food", "travel"]
    >>> matrix = ConfusionMatrix(actual, predicted, classes=["food", "sport", "travel"])
    >>> matrix.pairs["sport", "food"], matrix.right, matrix.messages
    (1, 2, 3)
    >>> matrix.score("food")
    Score(tp=1, fp=1, fn=0, tn=1, undecided_spam=0, undecided_ham=0)
    """

    def __init__(
        self, actual: Iterable[str], predicted: Iterable[str], classes: Iterable[str]
    ) -> None:
        self.classes = tuple(classes)
        self.actual = check_labels(actual, self.classes)
        self.predicted = check_labels(predicted, (*self.classes, UNDECIDED))
        self.pairs = Counter(zip(self.actual, self.predicted, strict=True))
        self.messages = len(self.actual)
        self.right = sum(self.pairs[label, label] for label in self.classes)
        self.errors = self.messages - self.right
        self.undecided = self.predicted.count(UNDECIDED)

    def score(self, positive: str) -> Score:
        """Return the score of one class against the rest, with it as spam and the rest as ham."""
        check_labels([positive], self.classes)
        role = dict.fromkeys(self.classes, HAM) | {positive: SPAM, UNDECIDED: UNDECIDED}
        return count_outcomes([role[x] for x in self.actual], [role[x] for x in self.predicted])

    def scores(self) -> list[Score]:
        """Return the score of each class against the rest."""
        return [self.score(label) for label in self.classes]

    def __repr__(self) -> str:
        return f"<ConfusionMatrix of {', '.join(self.classes)}: {self.right}/{self.messages} right>"


def macro_average(rate: Rate, scores: Sequence[Score]) -> float | None:
    """Return the mean of a rate over the classes' scores, so that every class counts equally.

    A class whose rate is None is left out. If that leaves none, the answer is None.

    >>> from teaching.evaluation.scores import recall
    >>> macro_average(recall, [Score(tp=9, fp=1, fn=0, tn=1), Score(tp=1, fp=0, fn=1, tn=9)])
    0.75
    """
    defined = [value for value in map(rate, scores) if value is not None]
    return sum(defined) / len(defined) if defined else None


def micro_average(rate: Rate, scores: Sequence[Score]) -> float | None:
    """Return the rate of the classes' scores added together, so that every message counts equally.

    >>> from teaching.evaluation.scores import recall
    >>> scores = [Score(tp=9, fp=1, fn=0, tn=1), Score(tp=1, fp=0, fn=1, tn=9)]
    >>> round(micro_average(recall, scores), 3)
    0.909
    """
    return rate(add_scores(scores))
