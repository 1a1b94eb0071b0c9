"""Messages, and how a corpus of them is split into training and test sets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from teaching._support.corpus.labels import simplify
from teaching._support.report import Cell, Report, Table
from teaching.classifier import LABELS, classes_of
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
    classes: Iterable[str | int] = ()  # exactly these, and the first is the positive one
    labels: Iterable[str | Path] | str | Path = ()  # a file of labels for each source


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
    order: tuple[str, ...] = ()  # of the classes, once that is settled

    @property
    def classes(self) -> tuple[str, ...]:
        """Return the classes in order. Of two, the first is the positive class."""
        if self.order:
            return self.order
        labels = set(labels_of([*self.train, *self.test, *(self.pool or ())])) - {UNLABELLED}
        classes = LABELS if labels <= set(LABELS) else classes_of(labels)
        negations = [no + simplify(classes[-1]) for no in ("no", "non", "not", "un")]
        return classes[::-1] if len(classes) == 2 and simplify(classes[0]) in negations else classes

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
        counts, classes = Counter(labels_of(self.train)), self.classes
        if len(classes) < 2:
            raise UserError(f"{self.name} has only the class {classes[0]}. A model needs two.")
        for label in classes:
            if not (count := counts[label]):
                raise UserError(f"{self.name} has no {label} to learn from. Add some to train on.")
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
