"""Check backpropagation against the definition of a slope: nudge a weight, and watch the loss."""

from collections.abc import Iterator
from typing import NamedTuple

from teaching.mlp.algebra import Matrix, Vector
from teaching.mlp.layers import Batch, Layer
from teaching.mlp.network import Network

STEP = 1e-5
TOLERANCE = 1e-6
# Rounding moves a loss by about 1e-15, and so a difference by 1e-10. Dividing that by a slope of
# nearly 0 would report noise as error, so a smaller slope than this is divided by this instead.
FLOOR = 1e-3


class Probe(NamedTuple):
    """One parameter's slope, found both ways. A `row` of None means a bias."""

    layer: int
    row: int | None
    unit: int
    backpropagation: float
    difference: float | None  # None where the nudge crosses a ReLU's kink, which has no slope

    @property
    def error(self) -> float:
        """The relative error."""
        if self.difference is None:
            return 0.0
        size = max(abs(self.backpropagation), abs(self.difference), FLOOR)
        return abs(self.backpropagation - self.difference) / size


def centred_difference(
    network: Network, inputs: Batch, targets: Matrix, layer: Layer, row: int | None, unit: int
) -> float | None:
    """Return (loss(w + h) − loss(w − h)) / 2h, or None if a ReLU switches between the two."""

    def put(values: Vector) -> None:
        if row is None:
            layer.biases = values
        else:
            layer.weights[row] = values

    original = layer.biases if row is None else layer.weights[row]
    losses, switches = [], []
    for nudge in STEP, -STEP:
        put([*original[:unit], original[unit] + nudge, *original[unit + 1 :]])
        activations = network.forward(inputs)
        losses.append(network.loss(activations, targets))
        relus = [a for x, a in zip(network.layers, activations[1:]) if x.activation == "relu"]
        switches.append([a > 0 for batch in relus for units in batch for a in units])
    put(original)
    return (losses[0] - losses[1]) / (2 * STEP) if switches[0] == switches[1] else None


def check_gradients(
    network: Network, inputs: Batch, targets: Matrix, most: int | None = None
) -> Iterator[Probe]:
    """Probe every parameter, or in each group at `most` so many of those that the batch reaches."""
    gradients = network.backward(network.forward(inputs), targets)
    for number, (layer, gradient) in enumerate(zip(network.layers, gradients)):
        reached = sorted({row for rows, _ in gradient.weights for row in rows})
        rows = range(len(layer.weights)) if most is None else reached[:most]
        weights: dict[int | None, Vector] = {row: gradient.row(row) for row in rows}
        biases: dict[int | None, Vector] = {None: gradient.biases}
        for group in weights, biases:
            places = [(row, unit) for row in group for unit in range(len(layer.biases))]
            stride = 1 if most is None else len(places) // most + 1
            for row, unit in places[::stride]:
                difference = centred_difference(network, inputs, targets, layer, row, unit)
                yield Probe(number, row, unit, group[row][unit], difference)
