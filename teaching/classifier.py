"""What every classifier shares: the labels, and `fit` and `predict`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from teaching.errors import UserError

SPAM = "spam"  # the positive class, everywhere
HAM = "ham"
LABELS = (SPAM, HAM)
UNDECIDED = "undecided"

Words = Sequence[str]  # one message, after a tokeniser
Json = dict[str, Any]
Progress = Callable[[str, float], None]  # told what is running, and the share of it that is done


def no_progress(task: str, done: float) -> None:
    """Ignore progress: the default when nobody is watching."""


class Prediction(NamedTuple):
    """A label (spam, ham or undecided), and a score from 0 for surely ham to 1 for surely spam."""

    label: str
    score: float


class Classifier(Protocol):
    """Scoring, comparing and saving are written once, against this interface."""

    kind: str  # the model's name in a saved file

    def fit(self, documents: Sequence[Words], labels: Sequence[str]) -> "Classifier":
        """Learn from labelled messages, forgetting anything learned before, and return self."""

    def predict(self, words: Words) -> Prediction:
        """Label one message."""

    def to_json(self) -> Json:
        """Return the settings and all that was learned, as plain data."""

    @classmethod
    def from_json(cls, saved: Json) -> "Classifier":
        """Rebuild the model that `to_json` described."""


def check_training_set(documents: Sequence[Words], labels: Sequence[str]) -> None:
    """Refuse what no classifier can learn from."""
    if len(documents) != len(labels):
        raise UserError(f"there are {len(documents)} messages but {len(labels)} labels.")
    if set(labels) != set(LABELS):
        raise UserError(f"training needs the labels 'spam' and 'ham', not {set(labels)}.")
    for words in documents:
        check_words(words)


def check_words(words: Words) -> None:
    """Refuse raw text, which would pass for a sequence of one-letter words."""
    if isinstance(words, str):
        raise UserError("a model takes a list of tokens, not text. Use a tokeniser or SpamFilter.")
