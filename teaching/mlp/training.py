"""Minibatch stochastic gradient descent: its settings, one epoch of it, and when to stop."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from teaching.errors import check_number, check_whole
from teaching.mlp.algebra import Matrix, Vector
from teaching.mlp.layers import Batch
from teaching.mlp.network import Network


class Training(NamedTuple):
    """The settings that both networks share."""

    learning_rate: float = 0.1
    batch_size: int = 8
    epochs: int = 30
    target_error: float = 0.002
    vocabulary_size: int | None = None
    seed: int = 0
    patience: int = 3  # for how many epochs to wait for the training error to fall again

    def checked(self) -> "Training":
        """Return the same settings as plain numbers. Refuse any that is out of range."""
        size = self.vocabulary_size
        return Training(
            check_number("learning_rate", self.learning_rate, least=1e-12),
            check_whole("batch_size", self.batch_size),
            check_whole("epochs", self.epochs),
            check_number("target_error", self.target_error, most=1),
            None if size is None else check_whole("vocabulary_size", size),
            check_whole("seed", self.seed, least=0),
            check_whole("patience", self.patience),
        )


class Example(NamedTuple):
    """One input for a network, and the outputs that training aims at for it."""

    inputs: Vector
    target: Vector


def data_loader(
    examples: Sequence[Example], batch_size: int, random: Random | None = None
) -> Iterator[tuple[Batch, Matrix]]:
    """Yield the inputs and targets of one batch after another; shuffled, if given `random`.

    Every example comes exactly once, so the last batch may be smaller than the others. The list
    of examples itself keeps its order.

    >>> list(data_loader([Example([0], [1.0]), Example([1], [0.0]), Example([2], [1.0])], 2))
    [([[0], [1]], [[1.0], [0.0]]), ([[2]], [[1.0]])]
    """
    order = random.sample(examples, len(examples)) if random else examples
    for start in range(0, len(order), batch_size):
        batch = order[start : start + batch_size]
        yield [example.inputs for example in batch], [example.target for example in batch]


def train_epoch(
    network: Network, batches: Iterable[tuple[Batch, Matrix]], rate: float
) -> list[float]:
    """Take one step of gradient descent on each batch of (inputs, targets), in turn.

    The network has `forward`, `backward` and `update` for the step. Return its `loss` on each
    batch, as it was just before the step.
    """
    losses = []
    for inputs, targets in batches:
        activations = network.forward(inputs)
        losses.append(network.loss(activations, targets))
        gradients = network.backward(activations, targets)
        network.update(gradients, rate)
    return losses


def has_stalled(errors: Sequence[float], patience: int) -> bool:
    """Say whether the last `patience` epochs have all failed to get below 0.9 of the best before.

    `errors` has the training error of each epoch. If no epoch came before those, the answer is no.

    >>> has_stalled([0.2, 0.1, 0.1, 0.095], patience=2), has_stalled([0.2, 0.1, 0.1], patience=2)
    (True, False)
    """
    before, since = errors[:-patience], errors[-patience:]
    return bool(before) and min(since) >= 0.9 * min(before)
