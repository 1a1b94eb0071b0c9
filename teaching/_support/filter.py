"""A tokeniser and a model together: text in, label out. This is what is saved and loaded."""

import sys
from collections.abc import Iterable
from pathlib import Path

from teaching._support.corpus.messages import Message
from teaching._support.report import Report
from teaching._support.saving import load_model, save_model
from teaching._support.saving.migration import EVERY_TOKENISER
from teaching._support.showing import from_notebook
from teaching.classifier import Classifier, Prediction, Tokens, Words
from teaching.errors import UserError, check_choice
from teaching.evaluation import Score, evaluate
from teaching.evaluation.validation import Labelled

MOST_TOKENS, MOST_DISTINCT = 20_000_000, 1_500_000  # meant to keep a run within 4 GB


def too_many(limit: str) -> UserError:
    """Return the error for messages that are past a limit."""
    return UserError(f"the messages are over the limit of {limit}. Use a part of them.")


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
        return Tokens(self.split(text))

    def labelled(self, messages: Iterable[Message]) -> Labelled:
        """Return the messages' tokens, and their labels."""
        tokens, labels, total = [], [], 0
        for message in messages:
            if not isinstance(message, Message) or not isinstance(message.text, str):
                raise UserError(f"give each as a Message(text, label), not {message!r:.60}.")
            words = self.split(message.text)
            # Words come again and again. As one object each, they take less room and less time.
            tokens.append(Tokens(map(sys.intern, words)))
            labels.append(message.label)
            total += len(words)
            if total > MOST_TOKENS:
                raise too_many(f"{MOST_TOKENS:,} tokens")
        if total > MOST_DISTINCT and len(set().union(*tokens)) > MOST_DISTINCT:
            raise too_many(f"{MOST_DISTINCT:,} distinct tokens")
        return Labelled(tokens, labels)

    def fit(self, messages: Iterable[Message]) -> "SpamFilter":
        """Train the model, and return the filter."""
        self.model.fit(*self.labelled(messages))
        return self

    def predict(self, text: str) -> Prediction:
        """Label one message."""
        return self.model.predict(self.tokenise(text))

    def explain(self, text: str) -> Report:
        """Work through one message step by step. Print the result, or let a notebook show it."""
        report: Report = from_notebook("explain")(self, text)
        return report

    def evaluate(self, messages: Iterable[Message]) -> Score:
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

    _repr_html_ = from_notebook("as_html")
