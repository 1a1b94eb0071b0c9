"""Activation functions, each with its derivative under it.

z is a unit's weighted sum, and a = f(z) is its activation. Every derivative here takes a, which
the forward pass already has.
"""

import math
from abc import ABC, abstractmethod

from teaching.mlp.algebra import Matrix, Vector, multiply


def relu(z: float) -> float:
    """Return z if it is positive, and otherwise 0.

    >>> relu(2.5), relu(-2.5)
    (2.5, 0.0)
    """
    return z if z > 0.0 else 0.0


def relu_slope(activation: float) -> float:
    """Return ReLU'(z) from a = ReLU(z). At the kink, z = 0, the slope is taken as 0.

    >>> relu_slope(2.5)
    1.0
    """
    return 1.0 if activation > 0.0 else 0.0


def sigmoid(z: float) -> float:
    """Return σ(z) = 1 / (1 + e^−z), for z of any size.

    >>> sigmoid(0), sigmoid(-1000), sigmoid(1000)
    (0.5, 0.0, 1.0)
    """
    if z >= 0.0:
        return 1.0 / (1.0 + math.exp(-z))
    small = math.exp(z)  # e^−z could overflow, so multiply above and below by e^z
    return small / (small + 1.0)


def sigmoid_slope(activation: float) -> float:
    """Return σ'(z) from a = σ(z).

    >>> sigmoid_slope(0.5)
    0.25
    """
    return activation * (1.0 - activation)


def softmax(sums: Vector) -> Vector:
    """Return p_i = e^z_i / Σ e^z, for z of any size.

    >>> [round(p, 3) for p in softmax([1, -2, 0])]
    [0.705, 0.035, 0.259]
    """
    largest = max(sums)  # taking the same from every z changes nothing, and stops an overflow
    powers = [math.exp(z - largest) for z in sums]
    total = sum(powers)
    return [power / total for power in powers]


def softmax_jacobian(activations: Vector) -> Matrix:
    """Return the matrix of ∂p_i/∂z_j from p = softmax(z). Every z moves every p.

    >>> softmax_jacobian([0.75, 0.25])
    [[0.1875, -0.1875], [-0.1875, 0.1875]]
    """
    return [
        [p_i * ((i == j) - p_j) for j, p_j in enumerate(activations)]
        for i, p_i in enumerate(activations)
    ]


def relu_backward(activations: Vector, incoming: Vector) -> Vector:
    """Turn ∂loss/∂a, the incoming gradient, into ∂loss/∂z for a layer of ReLU units.

    >>> relu_backward([2.5, 0.0], [3.0, 4.0])
    [3.0, 0.0]
    """
    return [gradient * relu_slope(a) for a, gradient in zip(activations, incoming)]


def sigmoid_backward(activations: Vector, incoming: Vector) -> Vector:
    """Turn ∂loss/∂a, the incoming gradient, into ∂loss/∂z for a layer of sigmoid units.

    >>> sigmoid_backward([0.5], [2.0])
    [0.5]
    """
    return [gradient * sigmoid_slope(a) for a, gradient in zip(activations, incoming)]


def softmax_backward(activations: Vector, incoming: Vector) -> Vector:
    """Turn ∂loss/∂p, the incoming gradient, into ∂loss/∂z for a softmax layer.

    >>> softmax_backward([0.75, 0.25], [0.0, -4.0])
    [0.75, -0.75]
    """
    return multiply([incoming], softmax_jacobian(activations))[0]


class Activation(ABC):
    """An activation function for a whole layer. A subclass writes `forward` and `backward`."""

    gain = 1.0  # how many times wider than usual the range of the starting weights should be

    @abstractmethod
    def forward(self, sums: Vector) -> Vector:
        """Return the activations a from the sums z."""

    @abstractmethod
    def backward(self, activations: Vector, incoming: Vector) -> Vector:
        """Return ∂loss/∂z from the activations a and the incoming ∂loss/∂a."""

    def active_units(self, activations: Vector) -> list[bool]:
        """Say which units are switched on. The list is empty for a function with no such switch."""
        return []

    @property
    def name(self) -> str:
        """The name of the class, in lower case."""
        return type(self).__name__.lower()


class ReLU(Activation):
    """A switch: each unit passes on its sum, or 0."""

    def forward(self, sums: Vector) -> Vector:
        return [relu(z) for z in sums]

    def backward(self, activations: Vector, incoming: Vector) -> Vector:
        return relu_backward(activations, incoming)

    def active_units(self, activations: Vector) -> list[bool]:
        return [a > 0 for a in activations]


class Sigmoid(Activation):
    """Squashes each sum into a number between 0 and 1."""

    gain = 4.0  # its slope is at most 1/4, so with smaller weights the error fades going back

    def forward(self, sums: Vector) -> Vector:
        return [sigmoid(z) for z in sums]

    def backward(self, activations: Vector, incoming: Vector) -> Vector:
        return sigmoid_backward(activations, incoming)


class Softmax(Activation):
    """Turns the sums together into probabilities that add up to 1."""

    def forward(self, sums: Vector) -> Vector:
        return softmax(sums)

    def backward(self, activations: Vector, incoming: Vector) -> Vector:
        return softmax_backward(activations, incoming)


ACTIVATIONS = {activation.name: activation for activation in (ReLU(), Sigmoid(), Softmax())}
