"""How large a training set and a model may be, so that a run fits in 4 GB of memory."""

from collections.abc import Sequence
from itertools import pairwise

from teaching.classifier import Classifier, Words
from teaching.errors import SettingError, UserError
from teaching.evaluation.validation import Labelled
from teaching.mlp.model import NetworkClassifier
from teaching.one_vs_rest import BinaryClassifier, OneVsRest

MOST_TOKENS, MOST_DISTINCT = 20_000_000, 1_500_000
MOST_ENTRIES = 5_000_000  # in a table with an entry for each class and each distinct token
MOST_WEIGHTS, MOST_NUMBERS = 50_000_000, 70_000_000  # each number takes about 40 bytes


def too_many(limit: str) -> UserError:
    """Return the error for messages that are past a limit."""
    return UserError(f"the messages are over the limit of {limit}. Use a part of them.")


def check_size(model: Classifier, train: Labelled) -> None:
    """Refuse a model that would be too large if it were trained on these messages."""
    classes, vocabulary = len(set(train.labels)), len(set().union(*train.messages))
    if classes * vocabulary > MOST_ENTRIES:
        raise too_many(f"{MOST_ENTRIES // classes:,} distinct tokens for {classes} classes")
    copies = 1
    if isinstance(model, OneVsRest):
        model, copies, classes = model.model, classes, 2
    elif isinstance(model, BinaryClassifier) and classes > 2:
        copies, classes = classes, 2
    if isinstance(model, NetworkClassifier):
        inputs = min(vocabulary, model.training.vocabulary_size or vocabulary)
        *hidden, outputs = [units for units, _ in model.shape()]
        sizes = [inputs, *hidden, outputs if isinstance(model, BinaryClassifier) else classes]
        check_networks(sizes, copies, train.messages, model.training.batch_size)


def check_networks(
    sizes: Sequence[int], copies: int, messages: Sequence[Words], batch_size: int
) -> None:
    """Refuse networks that are too large. `sizes` has the inputs, and then each layer's units."""
    weights = [inputs * units for inputs, units in pairwise(sizes)]
    if (total := copies * sum(weights)) > MOST_WEIGHTS:
        subject = "this network has" if copies == 1 else f"these {copies} networks have"
        raise SettingError(
            f"{subject} {total:,} weights, over the limit of 50 million. "
            "Use smaller hidden layers, or a smaller `vocabulary_size`."
        )
    # The first layer has slopes only for the words of a batch, which has at most so many.
    lengths = sorted(len(set(words)) for words in messages)[-batch_size:]
    slopes = min(sum(lengths), sizes[0]) * sizes[1] + sum(weights[1:])
    signals = 3 * len(lengths) * sum(sizes[1:])  # for each message and unit: a, ∂loss/∂a and δ
    if (numbers := total + slopes + signals) > MOST_NUMBERS:
        helps = total + sum(weights[1:]) < MOST_NUMBERS  # these two are there at any batch size
        raise SettingError(
            f"a step of training would hold {numbers:,} numbers, over the limit of 70 million. "
            f"Use smaller hidden layers{', or a smaller `batch_size`' if helps else ''}."
        )
