"""How large a network may be. Each number takes about 40 bytes, and a run is to fit in 4 GB."""

from collections.abc import Sequence
from itertools import pairwise

from teaching.errors import SettingError
from teaching.mlp.training import Example

MOST_WEIGHTS, MOST_NUMBERS = 50_000_000, 70_000_000


def check_size(sizes: Sequence[int], examples: Sequence[Example], batch_size: int) -> None:
    """Refuse a network that is too large. `sizes` has its inputs, and then each layer's units."""
    weights = [inputs * units for inputs, units in pairwise(sizes)]
    if sum(weights) > MOST_WEIGHTS:
        raise SettingError(
            f"this network has {sum(weights):,} weights, over the limit of 50 million. "
            "Use smaller hidden layers, or a smaller `vocabulary_size`."
        )
    # The first layer has slopes only for the words of a batch, which has at most so many.
    lengths = sorted(len(example.inputs) for example in examples)[-batch_size:]
    slopes = min(sum(lengths), sizes[0]) * sizes[1] + sum(weights[1:])
    signals = 3 * len(lengths) * sum(sizes[1:])  # for each message and unit: a, ∂loss/∂a and δ
    if (numbers := sum(weights) + slopes + signals) > MOST_NUMBERS:
        helps = sum(weights) + sum(weights[1:]) < MOST_NUMBERS  # these two are there at any size
        raise SettingError(
            f"a step of training would hold {numbers:,} numbers, over the limit of 70 million. "
            f"Use smaller hidden layers{', or a smaller `batch_size`' if helps else ''}."
        )
