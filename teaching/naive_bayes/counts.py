"""All that naive Bayes keeps of its training data. To learn from more is to add to the counts."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from teaching.classifier import HAM, LABELS, SPAM, Words


class Counts(NamedTuple):
    """For each class, how many messages it has, and how often each word occurs in them.

    >>> counts = Counts.of([["win", "cash", "win"], ["lunch"]], [SPAM, HAM])
    >>> counts.messages, counts.words[SPAM], counts.total(SPAM)
    ({'spam': 1, 'ham': 1}, {'win': 2, 'cash': 1}, 3.0)
    """

    messages: dict[str, float]  # label → N_c
    words: dict[str, dict[str, float]]  # label → word → count(w, c); a count of 0 may be absent
    vocabulary: frozenset[str]  # the words of both classes together

    @classmethod
    def of(cls, documents: Sequence[Words], labels: Sequence[str]) -> "Counts":
        """Count labelled messages."""
        nothing = cls({SPAM: 0, HAM: 0}, {SPAM: {}, HAM: {}}, frozenset())
        return nothing.plus(documents, labels)

    def total(self, label: str) -> float:
        """Return total(c): the number of words in the class, repeats included."""
        return math.fsum(self.words[label].values())

    def plus(self, documents: Sequence[Words], labels: Sequence[str]) -> "Counts":
        """Return these counts with more labelled messages added."""
        messages, words = dict(self.messages), {}
        for label in LABELS:
            added = [document for document, other in zip(documents, labels) if other == label]
            messages[label] += len(added)
            counter = Counter(self.words[label])
            counter.update(chain.from_iterable(added))
            words[label] = dict[str, float](counter)
        return Counts(messages, words, self.vocabulary.union(*words.values()))

    def plus_fractions(self, documents: Sequence[Words], spam_shares: Sequence[float]) -> "Counts":
        """Return these counts with messages added that are each part spam, and the rest ham."""
        vocabulary = self.vocabulary.union(*documents)
        messages, words = dict(self.messages), {}
        for label, shares in (SPAM, spam_shares), (HAM, [1 - share for share in spam_shares]):
            messages[label] += sum(shares)
            words[label] = counts = dict.fromkeys(vocabulary, 0.0) | self.words[label]
            for document, share in zip(documents, shares):
                for word in document:
                    counts[word] += share
        return Counts(messages, words, vocabulary)
