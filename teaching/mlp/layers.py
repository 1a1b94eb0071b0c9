"""One layer of units. It works on a batch: a matrix with a row for each message.

`weights[i][j]` joins input i to unit j, so there is one row of weights for each input. A layer's
`errors` are δ = ∂loss/∂z, again with a row for each message.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from teaching.errors import check_choice
from teaching.mlp.activations import ACTIVATIONS, Activation
from teaching.mlp.algebra import Matrix, Vector, add_rows, multiply, transpose

Positions = Sequence[int]  # a vector of 0s and 1s, given as the positions of its 1s
Batch = Sequence[Any]  # a Vector for each message, or for a SparseLayer its Positions


class Gradient(NamedTuple):
    """∂loss/∂weights and ∂loss/∂biases.

    `weights` is a matrix of the same shape as the layer's weights. Where most rows would be all 0,
    it is a dict from the number of each other row to its slopes.

    >>> gradient = Gradient({2: [1.5]}, biases=[1.5])
    >>> gradient.row(2), gradient.row(0)
    ([1.5], [0.0])
    """

    weights: Matrix | dict[int, Vector]
    biases: Vector

    def rows(self) -> dict[int, Vector]:
        """Return the weights' gradient as a dict from row to slopes, whichever form it has."""
        return self.weights if isinstance(self.weights, dict) else dict(enumerate(self.weights))

    def row(self, i: int) -> Vector:
        """Return ∂loss/∂w_ij for each unit j."""
        return self.rows().get(i, [0.0] * len(self.biases))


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
    """Units that each weigh every input, add a bias, and apply an activation function.

    The function is an Activation, or the name of one: "relu", "sigmoid" or "softmax".
    """

    def __init__(self, weights: Matrix, biases: Vector, activation: Activation | str) -> None:
        if isinstance(activation, str):
            activation = check_choice("activation", activation, ACTIVATIONS)
        self.weights = [list(row) for row in weights]
        self.biases = list(biases)
        self.function = activation
        self.activation = activation.name

    def sums(self, inputs: Batch) -> Matrix:
        """Return z_j = b_j + Σ_i x_i · w_ij for each message.

        >>> Layer([[1.0], [2.0]], [0.5], "relu").sums([[10.0, 100.0]])
        [[210.5]]
        """
        return [add_rows(row, self.biases) for row in multiply(inputs, self.weights)]

    def forward(self, inputs: Batch) -> Matrix:
        """Return a = f(z) for each message."""
        return [self.function.forward(sums) for sums in self.sums(inputs)]

    def errors(self, activations: Matrix, incoming: Matrix) -> Matrix:
        """Return δ = ∂loss/∂z from the incoming ∂loss/∂a, for each message."""
        return [self.function.backward(a, slopes) for a, slopes in zip(activations, incoming)]

    def gradient(self, inputs: Batch, errors: Matrix) -> Gradient:
        """Return ∂loss/∂w_ij = x_i · δ_j and ∂loss/∂b_j = δ_j, each summed over the batch."""
        return Gradient(multiply(transpose(inputs), errors), add_rows(*errors))

    def pass_back(self, errors: Matrix) -> Matrix:
        """Return ∂loss/∂x_i = Σ_j w_ij · δ_j for each message: the gradient for the layer below."""
        return multiply(errors, transpose(self.weights))

    def update(self, gradient: Gradient, rate: float) -> None:
        """Move every weight and bias against its gradient, by `rate` times that gradient."""
        for i, slopes in gradient.rows().items():
            self.weights[i] = [w - rate * slope for w, slope in zip(self.weights[i], slopes)]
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
        """Return the same gradient as a Layer would, as a dict of the rows that have a 1."""
        rows: dict[int, Vector] = {}
        for ones, error in zip(inputs, errors):
            for i in ones:  # with x_i = 1, the word's row simply gets the message's δ
                rows[i] = add_rows(rows[i], error) if i in rows else error
        return Gradient(rows, add_rows(*errors))
