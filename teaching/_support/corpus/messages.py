"""Messages, and how a corpus of them is split into training and test sets."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from teaching._support.report import Cell, Report, Table
from teaching.classifier import LABELS
from teaching.errors import UserError, check_whole
from teaching.evaluation.validation import stratified_sample

UNLABELLED = ""


class Message(NamedTuple):
    """A text and its label. `prepared` is the same text already tokenised, if the file has that."""

    text: str
    label: str
    prepared: str | None = None


class ReadOptions(NamedTuple):
    """Help for files that the defaults cannot read. A column is a name, or a number from 1."""

    encoding: str = "utf-8"
    text_column: str | int | None = None
    label_column: str | int | None = None
    spam_labels: Iterable[str | int] | str | int = ()
    ham_labels: Iterable[str | int] | str | int = ()


class Corpus(NamedTuple):
    """A source of messages. Until it is split, they are all in `train`."""

    name: str
    train: Sequence[Message]
    test: Sequence[Message] = ()
    pool: Sequence[Message] | None = None  # for semi-supervised learning; may be UNLABELLED
    paths: Sequence[Path] = ()  # what was read, so that no output overwrites it
    note: str = ""  # what every report must say about this data
    how: str = "as given"
    reading: str = ""  # which columns or folders were read, and which values meant spam
    classes: tuple[str, ...] = LABELS  # of two, the first is the positive class

    def __repr__(self) -> str:
        sets = {"train": self.train, "pool": self.pool, "test": self.test}
        sizes = [f"{name}: {len(messages):,}" for name, messages in sets.items() if messages]
        return f"<Corpus {', '.join([repr(self.name), *sizes])}>"

    def _repr_html_(self) -> str:
        sets = {"train": self.train, "pool": self.pool or (), "test": self.test}
        sizes: list[list[Cell]] = [
            [name, len(messages), *map(labels_of(messages).count, self.classes)]
            for name, messages in sets.items()
            if messages
        ]
        first: list[list[Cell]] = [[message.label, message.text] for message in self.train[:5]]
        return Report(
            f"The corpus {self.name}",
            *filter(None, [self.note]),
            Table("sizes", "Its messages", ["set", "all", *self.classes], sizes),
            Table("first", "The first few", ["label", "text"], first),
        )._repr_html_()

    def characters(self) -> int:
        """Return the length of all its messages together."""
        return sum(len(message.text) for message in (*self.train, *self.test, *(self.pool or ())))

    def split(self, seed: int = 0, with_pool: bool = False) -> "Corpus":
        """Cut out the sets that the source did not give: 20% to test, half the rest as a pool."""
        seed = check_whole("seed", seed, least=0)
        random = Random(seed)
        corpus = self if with_pool else self._replace(pool=None)
        cuts = (not self.test) + (with_pool and self.pool is None)
        for label in self.classes:
            count = labels_of(self.train).count(label)
            if count == 0:
                raise UserError(
                    f"{self.name} has no {label} to learn from. A filter needs both spam and ham."
                )
            if count <= cuts:
                raise UserError(f"{self.name} has too little {label} to split ({count}). Add more.")
        if not self.test:
            train, test = cut(corpus.train, 0.2, random)
            corpus = corpus._replace(train=train, test=test, how=f"at random (seed {seed})")
        if with_pool and self.pool is None:
            train, pool = cut(corpus.train, 0.5, random)
            how = f"as given, the pool at random (seed {seed})" if self.test else corpus.how
            corpus = corpus._replace(train=train, pool=pool, how=how)
        return corpus


def cut(
    messages: Sequence[Message], share: float, random: Random
) -> tuple[list[Message], list[Message]]:
    """Take a random share of each class, at least one. Return what is left, and what was taken."""
    taken = stratified_sample(labels_of(messages), share, random)
    left = [message for number, message in enumerate(messages) if number not in taken]
    return left, [messages[number] for number in sorted(taken)]


def labels_of(messages: Iterable[Message]) -> list[str]:
    """Return each message's label."""
    return [message.label for message in messages]


def without_duplicates(messages: Iterable[Message]) -> list[Message]:
    """Keep the first message with each text."""
    first: dict[str, Message] = {}
    for message in messages:
        first.setdefault(message.text, message)
    return list(first.values())
