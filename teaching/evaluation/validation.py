"""Scoring a model on messages that it has not seen: a held-out share, or cross-validation."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import NamedTuple

from teaching.classifier import LABELS, Classifier, Words, check_training_set, classes_of
from teaching.errors import UserError, check_whole
from teaching.evaluation.confusion import ConfusionMatrix
from teaching.evaluation.scores import Score, count_outcomes

FOLDS = 4


class Labelled(NamedTuple):
    """Messages as lists of tokens, and the label of each."""

    messages: Sequence[Words]
    labels: Sequence[str]

    def split(self, numbers: Collection[int]) -> tuple["Labelled", "Labelled"]:
        """Return the messages that have these positions, and all the others."""

        def pick(chosen: Sequence[int]) -> Labelled:
            return Labelled([self.messages[n] for n in chosen], [self.labels[n] for n in chosen])

        others = set(range(len(self.labels))).difference(numbers)
        return pick(sorted(numbers)), pick(sorted(others))


def score_labels(
    actual: Iterable[str], predicted: Iterable[str], classes: tuple[str, ...]
) -> Score | ConfusionMatrix:
    """Return a Score for spam and ham, and a ConfusionMatrix for any other classes."""
    if classes == LABELS:
        return count_outcomes(actual, predicted)
    return ConfusionMatrix(actual, predicted, classes)


def evaluate(
    model: Classifier, messages: Iterable[Words], labels: Iterable[str]
) -> Score | ConfusionMatrix:
    """Return the score of any trained model on labelled messages."""
    return score_labels(labels, [model.predict(words).label for words in messages], model.classes)


def stratified_sample(labels: Sequence[str], share: float, random: Random) -> set[int]:
    """Return the positions of a random share of each class, at least one of each."""
    taken: set[int] = set()
    for label in classes_of(labels):
        numbers = [number for number, other in enumerate(labels) if other == label]
        taken.update(random.sample(numbers, max(1, round(share * len(numbers)))))
    return taken


def make_folds(
    data: Labelled, folds: int = FOLDS, seed: int = 0
) -> Iterator[tuple[Labelled, Labelled]]:
    """Yield (validation, training) pairs. Each message is for validation exactly once.

    The messages of each class are dealt out like cards, so every fold has the same mix of classes.
    """
    labels, folds = data.labels, check_whole("folds", folds, least=2)
    for label in classes_of(labels):
        if labels.count(label) < folds:
            raise UserError(
                f"too few labelled messages to validate on: the labelled set has "
                f"{labels.count(label)} {label}, and needs at least {folds} of each class."
            )
    shuffled = Random(check_whole("seed", seed, least=0)).sample(range(len(labels)), len(labels))
    by_class = sorted(shuffled, key=lambda number: labels[number])
    for fold in range(folds):
        yield data.split(by_class[fold::folds])


def cross_validate(
    model: Classifier,
    messages: Iterable[Words],
    labels: Iterable[str],
    folds: int = FOLDS,
    seed: int = 0,
) -> Score | ConfusionMatrix:
    """Label each fold with a copy of the model that was trained on the others, and score them."""
    data = Labelled(*check_training_set(messages, labels))
    actual: list[str] = []
    predicted: list[str] = []
    for validation, training in make_folds(data, folds, seed):
        trained = deepcopy(model).fit(*training)
        actual += validation.labels
        predicted += [trained.predict(words).label for words in validation.messages]
    return score_labels(actual, predicted, classes_of(data.labels))
