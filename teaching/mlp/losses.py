"""Cross-entropy: minus the logarithm of the probability that the network gave the right class."""

from teaching.logarithms import log_sum_exp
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
