"""The first release's Gradient, which a file made from its skeleton has a copy of.

Such a file is checked in its own terms, so that its real mistakes are the ones that are named.
"""

from collections.abc import Sequence
from typing import NamedTuple

from teaching.mlp.algebra import Vector, add_rows

USERS = "Layer.gradient", "Layer.update", "SparseLayer.gradient"
CHANGE = (
    "`Gradient.weights` has changed form: it was a list of (inputs, slopes) terms, and is now a "
    "matrix, or a dict from row to slopes."
)
NOTE = (
    f"This file has the first release's Gradient, and is checked with that. {CHANGE} For "
    "--solution, use the new form."
)
OLD_CLASS = (
    f"It suits today's Gradient, but this file has the first release's class. {CHANGE} "
    "Copy the class from a new skeleton."
)


class Gradient(NamedTuple):
    """Each term (inputs, slopes) adds its slopes to the rows that it lists."""

    weights: list[tuple[Sequence[int], Vector]]
    biases: Vector

    def row(self, i: int) -> Vector:
        """Return the sum of the terms for one row."""
        zeros = [0.0] * len(self.biases)
        return add_rows(zeros, *(slopes for inputs, slopes in self.weights if i in inputs))

    def rows(self) -> dict[int, Vector]:
        """Return every row that a term lists."""
        return {i: self.row(i) for inputs, _ in self.weights for i in inputs}
