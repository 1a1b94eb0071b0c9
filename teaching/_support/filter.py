"""A tokeniser and a model together: text in, label out. This is what is saved and loaded."""

import sys
from collections.abc import Iterable
from pathlib import Path

from teaching._support.corpus.messages import Message
from teaching._support.explanations.message import add_explanation
from teaching._support.limits import MOST_DISTINCT, MOST_TOKENS, check_size, too_many
from teaching._support.notebook import describe
from teaching._support.report import Report
from teaching._support.saving import load_model, save_model
from teaching._support.saving.migration import EVERY_TOKENISER
from teaching.classifier import Classifier, Prediction, Words
from teaching.errors import UserError, check_choice, check_labels
from teaching.evaluation import ConfusionMatrix, Score, evaluate
from teaching.evaluation.validation import Labelled


class SpamFilter:
    """A model, and the name of the tokeniser that feeds it."""

    def __init__(self, model: Classifier, tokeniser: str = "words") -> None:
        self.model = model
        self.tokeniser = tokeniser
        self.split = check_choice("tokeniser", tokeniser, EVERY_TOKENISER)

    def tokenise(self, text: str) -> Words:
        """Return one message's tokens."""
        if not isinstance(text, str):
            raise UserError(f"a SpamFilter takes text, not a {type(text).__name__}.")
        return self.split(text)

    def labelled(self, messages: Iterable[Message]) -> Labelled:
        """Return the messages' tokens, and their labels."""
        tokens, labels, total = [], [], 0
        for message in messages:
            if not isinstance(message, Message) or not isinstance(message.text, str):
                raise UserError(f"give each as a Message(text, label), not {message!r:.60}.")
            words = self.split(message.text)
            # Words come again and again. As one object each, they take less room and less time.
            tokens.append(tuple(map(sys.intern, words)))
            labels.append(message.label)
            total += len(words)
            if total > MOST_TOKENS:
                raise too_many(f"{MOST_TOKENS:,} tokens")
        if total > MOST_DISTINCT and len(set().union(*tokens)) > MOST_DISTINCT:
            raise too_many(f"{MOST_DISTINCT:,} distinct tokens")
        return Labelled(tokens, check_labels(labels))

    def training_set(self, messages: Iterable[Message]) -> Labelled:
        """Return the same, but refuse messages that would make the model too large."""
        train = self.labelled(messages)
        check_size(self.model, train)
        return train

    def fit(
        self, messages: Iterable[Message], classes: Iterable[str] | None = None
    ) -> "SpamFilter":
        """Train the model, and return the filter. `classes` gives them another order."""
        self.model.fit(*self.training_set(messages), classes)
        return self

    def predict(self, text: str) -> Prediction:
        """Label one message."""
        return self.model.predict(self.tokenise(text))

    def predict_probabilities(self, text: str) -> dict[str, float]:
        """Return the probability of every class for one message."""
        return self.model.predict_probabilities(self.tokenise(text))

    def explain(self, text: str) -> Report:
        """Work through one message step by step. Print the result, or let a notebook show it."""
        report = Report("One message, step by step")
        add_explanation(report, self.model, self.tokeniser, text, self.tokenise(text))
        return report

    def evaluate(self, messages: Iterable[Message]) -> Score | ConfusionMatrix:
        """Return the filter's score on labelled messages."""
        return evaluate(self.model, *self.labelled(messages))

    def save(self, path: str | Path) -> None:
        """Write the filter to a file."""
        save_model(Path(path).expanduser(), self.model, self.tokeniser)

    @classmethod
    def load(cls, path: str | Path, kinds: Iterable[type[Classifier]]) -> "SpamFilter":
        """Read a saved filter whose model is of one of these kinds."""
        return cls(*load_model(Path(path).expanduser(), kinds))

    def __repr__(self) -> str:
        return f"SpamFilter({self.model!r}, {self.tokeniser!r})"

    def _repr_html_(self) -> str:
        report = describe(self.model)
        report.add(f"This filter cuts a message up with the tokeniser “{self.tokeniser}”.")
        return report._repr_html_()
