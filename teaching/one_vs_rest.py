"""One-vs-rest: how a model that knows only two classes can tell any number apart.

For each class, one copy of the model learns to tell that class from all the others together. The
class whose copy gives the highest score wins.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy, deepcopy
from typing import TypeVar

from teaching.classifier import HAM, SPAM, UNDECIDED, Classifier, Prediction, Words, shares, winner
from teaching.errors import check_labels

Binary = TypeVar("Binary", bound="BinaryClassifier")


def against_the_rest(labels: Iterable[str], chosen: str) -> list[str]:
    """Return labels for a spam filter: SPAM for the chosen class, and HAM for every other.

    >>> against_the_rest(["food", "sport", "travel", "sport"], "sport")
    ['ham', 'spam', 'ham', 'spam']
    """
    return [SPAM if label == chosen else HAM for label in labels]


class OneVsRest(Classifier):
    """Wraps any two-class model. `models` has a trained copy of it for each class."""

    def __init__(self, model: Classifier) -> None:
        self.model = model
        self.settings = {"model": model}

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Train a copy of the model on each class against the rest."""
        models = {}
        for label in self.classes:
            models[label] = deepcopy(self.model).fit(messages, against_the_rest(labels, label))
        self.fit_models(models)

    def fit_models(self, models: Mapping[str, Classifier]) -> "OneVsRest":
        """Use a model for each class that was trained already, and return the wrapper."""
        self.models, self.classes, self.trained = dict(models), tuple(models), True
        return self

    def scores(self, words: Words) -> dict[str, float]:
        """Return each class's score from its own model. These need not sum to 1."""
        return {label: model.classify(words).score for label, model in self.models.items()}

    def class_probabilities(self, words: Words) -> dict[str, float]:
        """Return each class's share of the scores."""
        return shares(self.scores(words))

    def can_score(self, words: Words) -> bool:
        """Say whether any of the models has something to go on."""
        return any(model.can_score(words) for model in self.models.values())

    def classify(self, words: Words) -> Prediction:
        """Return the class with the largest share. With no known word, it is undecided."""
        chances = self.class_probabilities(words)
        return self.prediction(winner(chances) if self.can_score(words) else UNDECIDED, chances)


class BinaryClassifier(Classifier):
    """A model with one output, and so two classes. Given more, it hands over to a OneVsRest."""

    one_vs_rest: OneVsRest | None = None

    def fit(
        self: Binary,
        documents: Iterable[Iterable[str]],
        labels: Iterable[str],
        classes: Iterable[str] | None = None,
    ) -> Binary:
        labels = check_labels(labels)
        self.one_vs_rest, self.trained = None, False
        if len(set(labels)) <= 2:
            return super().fit(documents, labels, classes)
        return self.hand_over(self.new_wrapper().fit(documents, labels, classes))

    def new_wrapper(self) -> OneVsRest:
        """Return an untrained wrapper round a model with the same settings."""
        return OneVsRest(copy(self))

    def hand_over(self: Binary, wrapper: OneVsRest) -> Binary:
        """Let a trained wrapper answer from now on, and return the model."""
        self.one_vs_rest, self.classes, self.trained = wrapper, wrapper.classes, True
        return self

    def predict(self, words: Iterable[str]) -> Prediction:
        if self.one_vs_rest:
            return self.one_vs_rest.predict(words)
        return super().predict(words)

    def predict_probabilities(self, words: Iterable[str]) -> dict[str, float]:
        if self.one_vs_rest:
            return self.one_vs_rest.predict_probabilities(words)
        return super().predict_probabilities(words)


def answering(model: Classifier) -> Classifier:
    """Return the wrapper that answers for a model, if it has one, or else the model itself."""
    if isinstance(model, BinaryClassifier) and model.one_vs_rest:
        return model.one_vs_rest
    return model
