"""What a classifier is: it learns from labelled messages, and then picks a class for a new one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from teaching.errors import UserError, check_class_names, check_labels, check_words

SPAM = "spam"
HAM = "ham"
LABELS = (SPAM, HAM)  # the classes of a spam filter
UNDECIDED = "undecided"
POSITIVE = {"positive", "pos", "true", "yes", "1"}  # of two classes, these names come first
MOST_CLASSES = 100
TIE = 1e-9  # rounding can leave scores that should be equal this far apart

Words = Sequence[str]  # one message, after a tokeniser
Model = TypeVar("Model", bound="Classifier")


class Prediction(NamedTuple):
    """A label, which is a class or UNDECIDED, and a score from 0 to 1.

    With two classes the score is that of the positive one, so 0 is surely ham and 1 is surely spam.
    With more, it is the score of the class that won.
    """

    label: str
    score: float


def winner(scores: Mapping[str, float]) -> str:
    """Return the class with the highest score, or UNDECIDED if another is within TIE of it.

    With no scores at all, it is UNDECIDED too.

    >>> winner({"food": 0.2, "sport": 0.5, "travel": 0.3}), winner({SPAM: 2, HAM: 2})
    ('sport', 'undecided')
    """
    best = max(scores.values()) if scores else 0
    leaders = [label for label, score in scores.items() if score >= best - TIE]
    return leaders[0] if len(leaders) == 1 else UNDECIDED


def shares(scores: Mapping[str, float]) -> dict[str, float]:
    """Return each score divided by their sum. If that is 0, the classes share equally.

    >>> shares({"food": 0.25, "sport": 0.75, "travel": 0.25})
    {'food': 0.2, 'sport': 0.6, 'travel': 0.2}
    """
    total = sum(scores.values())
    return {label: score / total if total else 1 / len(scores) for label, score in scores.items()}


class Classifier(ABC):
    """A model that labels messages. A subclass writes `learn` and `classify`, and gets the rest.

    >>> class Shouting(Classifier):
    ...     def learn(self, messages, labels):
    ...         pass
    ...     def classify(self, words):
    ...         return Prediction(SPAM, 1.0) if "!" in words else Prediction(HAM, 0.0)
    >>> Shouting().fit([["win", "!"], ["hi"]], [SPAM, HAM]).predict(["now", "!"])
    Prediction(label='spam', score=1.0)
    """

    kind: str  # the model's name, such as "naive_bayes"
    settings: Mapping[str, Any] = {}  # the arguments that the model was made with
    learned: Sequence[str] = ()  # the attributes that `learn` sets, if they are all plain data
    classes: tuple[str, ...] = LABELS  # `fit` finds them. Of two, the first is the positive class
    trained = False

    @abstractmethod
    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Learn from messages that have been checked, forgetting anything learned before."""

    @abstractmethod
    def classify(self, words: Words) -> Prediction:
        """Label a message that has been checked."""

    def class_probabilities(self, words: Words) -> dict[str, float]:
        """Return each class's probability. A model of more than two classes overrides this."""
        positive, negative = self.two_classes("a single score")
        score = self.classify(words).score
        return {positive: score, negative: 1 - score}

    def can_score(self, words: Words) -> bool:
        """Say whether the message has anything that the model has learned about."""
        return True

    def fit(
        self: Model,
        documents: Iterable[Iterable[str]],
        labels: Iterable[str],
        classes: Iterable[str] | None = None,
    ) -> Model:
        """Learn from labelled messages, each a list of tokens, and return the model."""
        messages, labels = check_training_set(documents, labels)
        self.classes = classes_of(labels, classes)
        self.trained = False  # and it stays so, if learning fails half way
        self.learn(messages, labels)
        self.trained = True
        return self

    def predict(self, words: Iterable[str]) -> Prediction:
        """Label one message, which is a list of tokens."""
        return self.classify(self.checked(words))

    def predict_probabilities(self, words: Iterable[str]) -> dict[str, float]:
        """Return the probability of every class for one message. They sum to 1."""
        return self.class_probabilities(self.checked(words))

    def prediction(self, label: str, probabilities: Mapping[str, float]) -> Prediction:
        """Return a label with its score: of the positive class if there are two, or the highest."""
        if len(self.classes) == 2:
            return Prediction(label, probabilities[self.classes[0]])
        return Prediction(label, max(probabilities.values()))

    def two_classes(self, purpose: str) -> tuple[str, str]:
        """Return the positive and the negative class, for a `purpose` that allows no more."""
        if len(self.classes) > 2:
            raise UserError(
                f"{purpose} needs two classes, but there are {len(self.classes)}. "
                "To merge some classes, give their messages the same label."
            )
        return self.classes[0], self.classes[1]

    def checked(self, words: Iterable[str]) -> Words:
        """Return a copy of a message's tokens. Refuse bad ones, or an untrained model."""
        if not self.trained:
            raise UserError(f"this {type(self).__name__} has not been trained. Call fit first.")
        return check_words(words)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"<{type(self).__name__}({arguments}), {'trained' if self.trained else 'untrained'}>"


def classes_of(labels: Iterable[str], order: Iterable[str] | None = None) -> tuple[str, ...]:
    """Return the distinct labels in a given `order`, or else in alphabetical order.

    Spam always comes first. Of two classes, so does one whose name is among the POSITIVE ones.

    >>> classes_of([HAM, SPAM, HAM]), classes_of(["travel", "food", "sport"])
    (('spam', 'ham'), ('food', 'sport', 'travel'))
    """
    names = sorted(set(labels))
    check_class_names(names, reserved=UNDECIDED, most=MOST_CLASSES)
    if order is None:
        if len(names) == 2:
            names.sort(key=lambda name: name.lower() not in POSITIVE)
        return tuple(sorted(names, key=lambda name: name.lower() != SPAM))
    order = check_labels(order)
    if sorted(order) != names:
        raise UserError(f"the classes must be those of the labels, once each: {names}.")
    return tuple(order)


def check_training_set(
    messages: Iterable[Iterable[str]], labels: Iterable[str]
) -> tuple[list[Words], list[str]]:
    """Return copies of the messages and their labels. Refuse what no model can learn from."""
    checked, labels = [check_words(words) for words in messages], check_labels(labels)
    if len(checked) != len(labels):
        raise UserError(f"there are {len(checked)} messages but {len(labels)} labels.")
    if len(set(labels)) < 2:
        raise UserError("training needs at least one message of each of two classes.")
    return checked, labels
