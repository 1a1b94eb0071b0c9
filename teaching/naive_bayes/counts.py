"""All that naive Bayes keeps of its training data. To learn from more is to add to the counts."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from teaching.classifier import LABELS, Words, classes_of
from teaching.text.vectors import CountVector, count_vector


def add_vector(totals: dict[str, float], vector: Mapping[str, float], share: float = 1) -> None:
    """Add a message's count vector, or a share of it, to the totals of a class."""
    for word, x in vector.items():
        totals[word] = totals.get(word, 0) + share * x


class Counts(NamedTuple):
    """For each class, how many messages it has, and how often each word occurs in them.

    >>> counts = Counts.of([["win", "cash", "win"], ["lunch"]], ["spam", "ham"])
    >>> counts.messages, counts.words["spam"], counts.total("spam")
    ({'spam': 1, 'ham': 1}, {'win': 2, 'cash': 1}, 3.0)
    """

    messages: dict[str, float]  # label → N_c
    words: dict[str, dict[str, float]]  # label → word → count(w, c); a count of 0 may be absent
    vocabulary: frozenset[str]  # the words of all the classes together

    @classmethod
    def of(cls, messages: Sequence[Words], labels: Sequence[str]) -> "Counts":
        """Count labelled messages."""
        classes = classes_of(labels)
        nothing = cls(dict.fromkeys(classes, 0), {label: {} for label in classes}, frozenset())
        return nothing.plus(messages, labels)

    def total(self, label: str) -> float:
        """Return total(c): the number of words in the class, repeats included."""
        return math.fsum(self.words[label].values())

    def plus(self, messages: Sequence[Words], labels: Sequence[str]) -> "Counts":
        """Return these counts with the count vectors of more labelled messages added.

        The result is a new Counts. These counts, and the dicts inside them, stay as they are.
        """
        sizes = dict(self.messages)
        totals = {label: dict(self.words[label]) for label in sizes}
        for words, label in zip(messages, labels):
            sizes[label] += 1
            add_vector(totals[label], count_vector(words))
        return Counts(sizes, totals, self.vocabulary.union(*messages))

    def plus_fractions(
        self,
        vectors: Sequence[CountVector],
        spam_shares: Sequence[float],
        classes: Sequence[str] = LABELS,
    ) -> "Counts":
        """Return these counts with messages added that are each part spam, and the rest ham.

        Two other `classes` may take the places of spam and ham.
        """
        sizes = dict(self.messages)
        totals = {label: dict(self.words[label]) for label in sizes}
        for vector, spam_share in zip(vectors, spam_shares):
            for label, share in zip(classes, (spam_share, 1 - spam_share)):
                sizes[label] += share
                add_vector(totals[label], vector, share)
        return Counts(sizes, totals, self.vocabulary.union(*totals.values()))
