"""What every model shares: the labels, the checks on its input, and `fit` and `predict`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from teaching.errors import UserError

SPAM = "spam"  # the positive class, everywhere
HAM = "ham"
LABELS = (SPAM, HAM)
UNDECIDED = "undecided"

Words = Sequence[str]  # one message, after a tokeniser
Model = TypeVar("Model", bound="Classifier")


class Prediction(NamedTuple):
    """A label (spam, ham or undecided), and a score from 0 for surely ham to 1 for surely spam."""

    label: str
    score: float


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
    trained = False

    @abstractmethod
    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Learn from messages that have been checked, forgetting anything learned before."""

    @abstractmethod
    def classify(self, words: Words) -> Prediction:
        """Label a message that has been checked."""

    def fit(self: Model, documents: Iterable[Iterable[str]], labels: Iterable[str]) -> Model:
        """Learn from labelled messages, each a list of tokens, and return the model."""
        checked = check_training_set(documents, labels)
        self.trained = False  # and it stays so, if learning fails half way
        self.learn(*checked)
        self.trained = True
        return self

    def predict(self, words: Iterable[str]) -> Prediction:
        """Label one message, which is a list of tokens."""
        return self.classify(self.checked(words))

    def checked(self, words: Iterable[str]) -> Words:
        """Return a message's tokens, once it is sure that the model can be asked about them."""
        if not self.trained:
            raise UserError(f"this {type(self).__name__} has not been trained. Call fit first.")
        return words if type(words) is Tokens else check_words(words)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"<{type(self).__name__}({arguments}), {'trained' if self.trained else 'untrained'}>"


class Tokens(tuple[str, ...]):
    """A message that `check_words` has passed. It cannot change, so it needs no second check."""

    __slots__ = ()


def check_words(words: Iterable[str]) -> Words:
    """Return a copy of a message's tokens. Refuse what would only pass for a list of words."""
    if type(words) is Tokens:
        return words
    if isinstance(words, str):
        raise UserError("give a list of tokens, not text. Use a tokeniser, or a SpamFilter.")
    if isinstance(words, dict) or not hasattr(words, "__iter__"):
        raise UserError(f"a message must be a list of tokens, not a {type(words).__name__}.")
    tokens = Tokens(words)
    for kind in set(map(type, tokens)):
        if not issubclass(kind, str):
            raise UserError(f"a token must be a string such as 'win', not a {kind.__name__}.")
    return tokens


def check_labels(labels: Iterable[str], allowed: Sequence[str] = LABELS) -> list[str]:
    """Return a copy of some labels. Refuse any other value, such as 1 or "Spam"."""
    labels = list(labels)
    for label in labels:
        if not isinstance(label, str) or label not in allowed:
            advice = " Take its .label." if isinstance(label, Prediction) else ""
            raise UserError(f"a label must be one of {allowed}, not {label!r}.{advice}")
    return labels


def check_training_set(
    messages: Iterable[Iterable[str]], labels: Iterable[str]
) -> tuple[list[Words], list[str]]:
    """Return copies of the messages and their labels. Refuse what no model can learn from."""
    checked, labels = [check_words(words) for words in messages], check_labels(labels)
    if len(checked) != len(labels):
        raise UserError(f"there are {len(checked)} messages but {len(labels)} labels.")
    if set(labels) != set(LABELS):
        raise UserError("training needs at least one 'spam' and one 'ham'.")
    return checked, labels
