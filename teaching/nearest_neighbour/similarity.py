"""How alike two messages are, from 0 to 1. The unseen message is the source.

To compare two documents, walk one list, and look each term up in the other. That gives what they
share. A formula then sets what they share against the size of the source and of the target.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from teaching.linked_list import Document


def shared_terms(source: Document, target: Document) -> int:
    """Return how many of the source's terms are in the target too. Counts make no difference.

    >>> shared_terms(Document(["win", "cash", "win"]), Document(["win", "win", "now"]))
    1
    """
    shared = 0
    for term in source:
        if target.count(term.word) > 0:
            shared += 1
    return shared


def dot_product(source: Document, target: Document) -> int:
    """Return the sum, over the words, of the count in the source times the count in the target.

    >>> dot_product(Document(["win", "cash", "win"]), Document(["win", "win", "now"]))
    4
    """
    return sum(term.count * target.count(term.word) for term in source)


def squared_length(document: Document) -> int:
    """Return the square of the count vector's length: the sum of the squares of the counts."""
    return sum([term.count * term.count for term in document])


def overlap(shared: int, source: int, target: int) -> float:
    """Return the share of the unseen message's terms that the other has too; 0 if none is shared.

    The arguments are the number of shared terms, and the number of terms in each message.

    >>> overlap(shared=1, source=4, target=3)
    0.25
    """
    return shared / source if shared else 0.0


def jaccard(shared: int, source: int, target: int) -> float:
    """Return the terms in both messages over the terms in either; 0 if none is shared.

    >>> jaccard(shared=2, source=4, target=3)
    0.4
    """
    return shared / (source + target - shared) if shared else 0.0


def cosine(shared: int, source: int, target: int) -> float:
    """Return the count vectors' dot product over the product of their lengths; 0 if none is shared.

    `shared` is the dot product, and `source` and `target` are the squares of the two lengths.

    >>> cosine(shared=3, source=4, target=9)
    0.5
    """
    # One division of whole numbers, then the root: equal cosines come out as equal floats, and tie.
    return math.sqrt(shared * shared / (source * target)) if shared else 0.0


class Similarity(NamedTuple):
    """A formula, and whether it is given the dot product or the number of shared terms."""

    formula: Callable[[int, int, int], float]
    uses_counts: bool

    def between(self, source: Document, target: Document) -> float:
        """Compare two documents by walking their lists.

        >>> source, target = "never forget hot krunk".split(), "hello hot reply".split()
        >>> SIMILARITIES["overlap"].between(Document(source), Document(target))
        0.25
        """
        if self.uses_counts:
            sizes = squared_length(source), squared_length(target)
            return self.formula(dot_product(source, target), *sizes)
        return self.formula(shared_terms(source, target), len(source), len(target))

    def to_each(self, shared: Sequence[int], source: int, targets: Sequence[int]) -> list[float]:
        """Apply the formula to many targets, when what each shares with the source is known."""
        formula = self.formula
        return [formula(both, source, target) for both, target in zip(shared, targets)]


SIMILARITIES = {
    "overlap": Similarity(overlap, uses_counts=False),
    "jaccard": Similarity(jaccard, uses_counts=False),
    "cosine": Similarity(cosine, uses_counts=True),
}
