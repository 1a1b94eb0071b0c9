"""Check backpropagation against the definition of a slope: nudge a weight, and watch the loss."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from teaching.mlp.algebra import Matrix
from teaching.mlp.layers import Batch
from teaching.mlp.network import Network

STEP = 1e-5  # ε
TOLERANCE = 1e-6
# A centred difference is out by about 1e-10. Dividing that by a slope of nearly 0 would report
# noise as error, so the relative error never divides by less than this.
FLOOR = 1e-3
Place = tuple[int, int | None, int]  # a layer, a row of weights or None for the biases, and a unit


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


def active_units(network: Network, activations: list[Batch]) -> list[list[bool]]:
    """Say for each message which ReLU units are switched on, layer by layer."""
    layers = zip(network.layers, activations[1:])
    return [layer.function.active_units(units) for layer, batch in layers for units in batch]


def centred_difference(
    network: Network, inputs: Batch, targets: Matrix, parameters: list[float], unit: int
) -> float | None:
    """Return (loss(w + ε) − loss(w − ε)) / 2ε, or None if a ReLU switches between the two.

    w is `parameters[unit]`, in one of the network's own rows of weights, or lists of biases.
    """
    original, losses, switches = parameters[unit], [], []
    for nudge in STEP, -STEP:
        parameters[unit] = original + nudge
        activations = network.forward(inputs)
        losses.append(network.loss(activations, targets))
        switches.append(active_units(network, activations))
    parameters[unit] = original
    return (losses[0] - losses[1]) / (2 * STEP) if switches[0] == switches[1] else None


def every_place(network: Network) -> Iterator[Place]:
    """Yield the place of each weight and each bias."""
    for n, layer in enumerate(network.layers):
        for row in [*range(len(layer.weights)), None]:
            for unit in range(len(layer.biases)):
                yield n, row, unit


def check_gradients(
    network: Network, inputs: Batch, targets: Matrix, places: Iterable[Place] | None = None
) -> Iterator[Probe]:
    """Probe every parameter, or only those in the given places."""
    gradients = network.backward(network.forward(inputs), targets)
    for n, row, unit in every_place(network) if places is None else places:
        parameters = network.layers[n].biases if row is None else network.layers[n].weights[row]
        slopes = gradients[n].biases if row is None else gradients[n].row(row)
        difference = centred_difference(network, inputs, targets, parameters, unit)
        yield Probe(n, row, unit, slopes[unit], difference)
