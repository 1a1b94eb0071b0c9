"""How alike two messages are, from 0 to 1. The unseen message is the source.

Give each distinct term a weight: its count for cosine, and 1 for overlap and Jaccard. Then every
similarity is a formula in three whole numbers, and a search only has to find those:

    shared = Σ source weight · target weight    (with weights of 1: the terms in both messages)
    source = Σ source weight²                   (with weights of 1: the terms in the source)
    target = Σ target weight²                   (with weights of 1: the terms in the target)
"""

import math
from collections.abc import Callable
from typing import NamedTuple


def overlap(shared: int, source: int, target: int) -> float:
    """Return the share of the unseen message's terms that the other has too; 0 if none is shared.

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
    """A formula, whether its weights are counts, and how to write it out."""

    formula: Callable[[int, int, int], float]
    uses_counts: bool
    working: str

    def weight(self, count: int) -> int:
        """Return the weight of a term that occurs `count` times."""
        return count if self.uses_counts else min(count, 1)


SIMILARITIES = {
    "overlap": Similarity(overlap, False, "{shared}/{source}"),
    "jaccard": Similarity(jaccard, False, "{shared}/({source}+{target}−{shared})"),
    "cosine": Similarity(cosine, True, "{shared}/√({source}·{target})"),
}
