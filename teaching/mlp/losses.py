"""A loss says how wrong the outputs p are, given the targets y. Training makes it smaller.

Cross-entropy is minus the logarithm of the probability that the network gave the right class.
"""

from abc import ABC, abstractmethod

from teaching.logarithms import log_sum_exp
from teaching.mlp.activations import Activation, Sigmoid, Softmax
from teaching.mlp.algebra import Vector


def cross_entropy(sums: Vector, targets: Vector) -> float:
    """Return −Σ y · log p for a softmax output, from its sums z, however large they are.

    >>> round(cross_entropy([0, 0], [1, 0]), 3), cross_entropy([-1000, 1000], [1, 0])
    (0.693, 2000.0)
    """
    # p itself can round to 0, but log p_i = z_i − log Σ e^z cannot fail.
    log_total = log_sum_exp(sums)
    return sum([y * (log_total - z) for z, y in zip(sums, targets)])


def binary_cross_entropy(z: float, target: float) -> float:
    """Return −y · log p − (1 − y) · log(1 − p) for one output p = σ(z), however large z is.

    >>> round(binary_cross_entropy(0, 1), 3), binary_cross_entropy(-1000, 1)
    (0.693, 1000.0)
    """
    return cross_entropy([z, 0], [target, 1 - target])  # σ(z) is the first of softmax(z, 0)


def cross_entropy_slope(probabilities: Vector, targets: Vector) -> Vector:
    """Return ∂loss/∂p. Sending it through `softmax_backward` is the long way to `output_error`.

    >>> cross_entropy_slope([0.75, 0.25], [0, 1])
    [0.0, -4.0]
    """
    return [-y / p if y else 0.0 for p, y in zip(probabilities, targets)]


def output_error(probabilities: Vector, targets: Vector) -> Vector:
    """Return ∂loss/∂z at the output. The same short formula serves sigmoid and softmax.

    >>> output_error([0.75, 0.25], [0, 1])
    [0.75, -0.75]
    """
    return [p - y for p, y in zip(probabilities, targets)]


class Loss(ABC):
    """The loss on one message. A subclass writes `value` and `slope`."""

    output_activation: type = Activation  # the kind of output layer that it can be used with

    @abstractmethod
    def value(self, sums: Vector, outputs: Vector, targets: Vector) -> float:
        """Return the loss, from the output layer's sums z or from its activations p."""

    @abstractmethod
    def slope(self, outputs: Vector, targets: Vector) -> Vector:
        """Return ∂loss/∂p."""

    def error(self, activation: Activation, outputs: Vector, targets: Vector) -> Vector:
        """Return δ = ∂loss/∂z by the chain rule. A subclass may know a shorter way."""
        return activation.backward(outputs, self.slope(outputs, targets))


class SquaredError(Loss):
    """Half the sum of the squared differences: ½ Σ (p − y)²."""

    def value(self, sums: Vector, outputs: Vector, targets: Vector) -> float:
        return sum([(p - y) * (p - y) for p, y in zip(outputs, targets)]) / 2

    def slope(self, outputs: Vector, targets: Vector) -> Vector:
        return [p - y for p, y in zip(outputs, targets)]


class CrossEntropy(Loss):
    """The loss for a softmax output, where the chain rule cancels down to p − y."""

    output_activation: type = Softmax

    def value(self, sums: Vector, outputs: Vector, targets: Vector) -> float:
        return cross_entropy(sums, targets)

    def slope(self, outputs: Vector, targets: Vector) -> Vector:
        return cross_entropy_slope(outputs, targets)

    def error(self, activation: Activation, outputs: Vector, targets: Vector) -> Vector:
        return output_error(outputs, targets)


class BinaryCrossEntropy(CrossEntropy):
    """The loss for a sigmoid output p, which stands for two classes with p and 1 − p."""

    output_activation = Sigmoid

    def value(self, sums: Vector, outputs: Vector, targets: Vector) -> float:
        return sum([binary_cross_entropy(z, y) for z, y in zip(sums, targets)])

    def slope(self, outputs: Vector, targets: Vector) -> Vector:
        # −y/p + (1 − y)/(1 − p): the second class's probability falls as p rises.
        pairs = [cross_entropy_slope([p, 1 - p], [y, 1 - y]) for p, y in zip(outputs, targets)]
        return [of_p - of_the_rest for of_p, of_the_rest in pairs]


def usual_loss(activation: Activation) -> Loss:
    """Return the cross-entropy that suits this output layer, or else the squared error."""
    losses = CrossEntropy(), BinaryCrossEntropy(), SquaredError()
    return next(loss for loss in losses if isinstance(activation, loss.output_activation))
