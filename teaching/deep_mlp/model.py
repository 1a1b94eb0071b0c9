"""Two hidden layers and a softmax. Only the shape and the reading of the outputs are new."""

from collections.abc import Sequence

from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.mlp.algebra import Vector
from teaching.mlp.model import NetworkClassifier, Training


class DeepMLP(NetworkClassifier):
    """Two hidden layers of sigmoid units, and two softmax outputs: P(spam) and P(ham).

    >>> DeepMLP(hidden=(3, 2)).fit([["win"], ["lunch"]], [SPAM, HAM]).network
    Network([SparseLayer(2 → 3 sigmoid), Layer(3 → 2 sigmoid), Layer(2 → 2 softmax)])
    """

    kind = "deep_mlp"

    def __init__(self, hidden: Sequence[int] = (64, 32), training: Training = Training()) -> None:
        first, second = hidden
        self.settings = {"hidden": [first, second]}
        self.shape = [(first, "sigmoid"), (second, "sigmoid"), (2, "softmax")]
        self.targets = {SPAM: [1.0, 0.0], HAM: [0.0, 1.0]}
        super().__init__(training)

    def decide(self, outputs: Vector) -> str:
        """Return the class with the larger output."""
        spam, ham = outputs
        if spam == ham:
            return UNDECIDED
        return SPAM if spam > ham else HAM
