"""One layer of units. It works on a batch: a matrix with a row for each message.

`weights[i][j]` joins input i to unit j, so there is one row of weights for each input. A layer's
`errors` are δ = ∂loss/∂z, again with a row for each message.
"""

from collections.abc import Sequence
from operator import add, sub
from random import Random
from typing import Any, NamedTuple

from teaching.mlp.activations import ACTIVATIONS
from teaching.mlp.algebra import Matrix, Vector, add_rows, multiply, transpose

Positions = Sequence[int]  # a vector of 0s and 1s, given as the positions of its 1s
Batch = Sequence[Any]  # a Vector for each message, or for a SparseLayer its Positions


class Gradient(NamedTuple):
    """∂loss/∂weights and ∂loss/∂biases.

    `weights` is a sum of terms. The term (inputs, slopes) adds `slopes` to the gradient of
    `weights[i]` for each i in `inputs`, so an input can be in several terms, or in none.

    >>> Gradient([([0, 2], [1.0]), ([2], [0.5])], biases=[1.5]).row(2)
    [1.5]
    """

    weights: list[tuple[Sequence[int], Vector]]
    biases: Vector

    def row(self, i: int) -> Vector:
        """Return ∂loss/∂w_ij for each unit j."""
        zeros = [0.0] * len(self.biases)
        return add_rows(zeros, *(slopes for inputs, slopes in self.weights if i in inputs))


def weight_initialiser(inputs: int, units: int, limit: float, random: Random) -> list[Vector]:
    """Return weights drawn evenly from −limit to +limit: a row of `units` for each input.

    >>> weights = weight_initialiser(inputs=3, units=2, limit=0.5, random=Random(0))
    >>> len(weights), len(weights[0])
    (3, 2)
    """
    # Units that start equal get equal gradients, and stay equal for ever. Chance tells them apart.
    draw, width = random.random, 2 * limit
    return [[draw() * width - limit for _ in range(units)] for _ in range(inputs)]


class Layer:
    """Units that each weigh every input, add a bias, and apply an activation function."""

    def __init__(self, weights: Matrix, biases: Vector, activation: str) -> None:
        self.weights = list(weights)
        self.biases = biases
        self.activation = activation

    def sums(self, inputs: Batch) -> Matrix:
        """Return z_j = b_j + Σ_i x_i · w_ij for each message.

        >>> Layer([[1.0], [2.0]], [0.5], "relu").sums([[10.0, 100.0]])
        [[210.5]]
        """
        return [list(map(add, row, self.biases)) for row in multiply(inputs, self.weights)]

    def forward(self, inputs: Batch) -> Matrix:
        """Return a = f(z) for each message."""
        return list(map(ACTIVATIONS[self.activation].forward, self.sums(inputs)))

    def errors(self, activations: Matrix, incoming: Matrix) -> Matrix:
        """Return δ = ∂loss/∂z from the incoming ∂loss/∂a, for each message."""
        return list(map(ACTIVATIONS[self.activation].backward, activations, incoming))

    def gradient(self, inputs: Batch, errors: Matrix) -> Gradient:
        """Return ∂loss/∂w_ij = x_i · δ_j and ∂loss/∂b_j = δ_j, each summed over the batch."""
        rows = multiply(transpose(inputs), errors)
        return Gradient([([i], slopes) for i, slopes in enumerate(rows)], add_rows(*errors))

    def pass_back(self, errors: Matrix) -> Matrix:
        """Return ∂loss/∂x_i = Σ_j w_ij · δ_j for each message: the gradient for the layer below."""
        return multiply(errors, transpose(self.weights))

    def update(self, gradient: Gradient, rate: float) -> None:
        """Move every weight and bias against its gradient, by `rate` times that gradient."""
        for inputs, slopes in gradient.weights:
            step = [rate * slope for slope in slopes]
            for i in inputs:
                self.weights[i] = list(map(sub, self.weights[i], step))
        self.biases = [b - rate * slope for b, slope in zip(self.biases, gradient.biases)]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.weights)} → {len(self.biases)} {self.activation})"


class SparseLayer(Layer):
    """The same layer, for inputs that are 1 for a few words and 0 for thousands.

    A 0 adds nothing to a sum and gets no gradient, so only the rows of the 1s are ever touched.
    """

    def sums(self, inputs: Sequence[Positions]) -> Matrix:
        """Return z for each message, which is given as the positions of its 1s."""
        return [add_rows(self.biases, *[self.weights[i] for i in ones]) for ones in inputs]

    def gradient(self, inputs: Sequence[Positions], errors: Matrix) -> Gradient:
        """Return the same gradient as a Layer would, with no work for the inputs that are 0."""
        # With x_i = 1, the row of each word in a message simply gets that message's δ.
        return Gradient(list(zip(inputs, errors)), add_rows(*errors))
