"""Several hidden layers and a softmax. Only the shape and the reading of the outputs are new."""

from collections.abc import Iterable, Sequence

from teaching.classifier import Words, winner
from teaching.errors import SettingError, check_whole
from teaching.mlp.activations import Activation, Sigmoid, Softmax
from teaching.mlp.algebra import Vector
from teaching.mlp.model import NetworkClassifier
from teaching.mlp.training import Example, Training


class DeepMLP(NetworkClassifier):
    """Any number of hidden layers of sigmoid units, and a softmax output for each class.

    >>> DeepMLP(hidden=(3, 2)).fit([["win"], ["lunch"]], ["spam", "ham"]).network
    Network([SparseLayer(2 → 3 sigmoid), Layer(3 → 2 sigmoid), Layer(2 → 2 softmax)])
    """

    kind = "deep_mlp"

    def __init__(self, hidden: Iterable[int] = (64, 32), training: Training = Training()) -> None:
        if not isinstance(hidden, Iterable):
            raise SettingError(f"`hidden` must list each layer's size, as in [{hidden!r}].")
        self.hidden = [check_whole("hidden", units) for units in hidden]
        super().__init__(training, hidden=self.hidden)

    def shape(self) -> list[tuple[int, Activation]]:
        """Return the sigmoid layers, and then the softmax."""
        return [*[(units, Sigmoid()) for units in self.hidden], (len(self.classes), Softmax())]

    def target(self, label: str) -> Vector:
        """Return 1 for the output of the right class, and 0 for the others."""
        return [1.0 if other == label else 0.0 for other in self.classes]

    def probabilities_from(self, outputs: Vector) -> dict[str, float]:
        """Return each output under the name of its class."""
        return dict(zip(self.classes, outputs))

    def likeliest(self, outputs: Vector) -> str:
        """Return the class with the largest output."""
        return winner(self.probabilities_from(outputs))

    def start(
        self, messages: Sequence[Words], labels: Sequence[str], classes: tuple[str, ...]
    ) -> list[Example]:
        """Start as any network does, but so that the classes' names and order do not matter.

        Of more than two classes, the first to occur among the labels gets the first column of
        random output weights, and so on. Of two, the positive class gets the first.
        """
        examples = super().start(messages, labels, classes)
        if len(classes) > 2:
            column = {label: number for number, label in enumerate(dict.fromkeys(labels))}
            output = self.network.layers[-1]
            output.weights = [[row[column[label]] for label in classes] for row in output.weights]
        return examples
