"""A network as a spam filter: from words to inputs, through training, to a label."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from teaching.classifier import (
    HAM,
    SPAM,
    Json,
    Prediction,
    Progress,
    Words,
    check_training_set,
    check_words,
    no_progress,
)
from teaching.errors import UserError, check_number
from teaching.mlp.algebra import Vector
from teaching.mlp.layers import Layer, Positions, SparseLayer, weight_initialiser
from teaching.mlp.network import Network
from teaching.text.vectors import Vocabulary

WEIGHT_LIMIT = 50_000_000
DIVERGED = 100  # a mean loss that no sane step reaches: guessing has a loss of log 2 = 0.69


class Training(NamedTuple):
    """The settings that both networks share."""

    learning_rate: float = 0.1
    batch_size: int = 8
    epochs: int = 30
    target_error: float = 0.002
    vocabulary_size: int | None = None
    seed: int = 0


class Example(NamedTuple):
    """A labelled message, ready for the network."""

    ones: Positions
    label: str


class Tested(NamedTuple):
    """The network's labels for some examples, the share that is not right, and the mean loss."""

    labels: list[str]
    error: float
    loss: float


def data_loader(
    examples: Sequence[Example], batch_size: int, random: Random | None = None
) -> Iterator[tuple[list[Positions], list[str]]]:
    """Yield the inputs and labels of one batch after another; shuffled, if given `random`."""
    order = random.sample(examples, len(examples)) if random else examples
    for start in range(0, len(order), batch_size):
        batch = order[start : start + batch_size]
        yield [example.ones for example in batch], [example.label for example in batch]


class NetworkClassifier:
    """What both networks share. A subclass gives the layers' shape and the outputs' meaning."""

    kind: str
    shape: list[tuple[int, str]]  # each layer's number of units, and its activation
    targets: dict[str, Vector]  # label → the outputs that training aims at
    settings: Json

    def __init__(self, training: Training) -> None:
        for units, _ in self.shape:
            check_number("a layer's size", units, least=1, whole=True)
        check_number("learning_rate", training.learning_rate, least=1e-12)
        check_number("batch_size", training.batch_size, least=1, whole=True)
        check_number("epochs", training.epochs, least=1, whole=True)
        if training.vocabulary_size is not None:
            check_number("vocabulary_size", training.vocabulary_size, least=1, whole=True)
        self.training = training

    def decide(self, outputs: Vector) -> str:
        """Return the label that the output layer's activations mean."""
        raise NotImplementedError

    def fit(self, documents: Sequence[Words], labels: Sequence[str]) -> "NetworkClassifier":
        """Train to the end."""
        for _ in self.train(documents, labels):
            pass
        return self

    def train(
        self, documents: Sequence[Words], labels: Sequence[str], progress: Progress = no_progress
    ) -> Iterator[float]:
        """Run minibatch gradient descent, yielding the training error after each epoch."""
        check_training_set(documents, labels)
        random = Random(self.training.seed)
        self.vocabulary = Vocabulary.most_frequent(documents, self.training.vocabulary_size)
        self.network = self.new_network(random)
        examples = self.examples(documents, labels)
        size = self.training.batch_size
        for epoch in range(1, self.training.epochs + 1):
            for step, (inputs, answers) in enumerate(data_loader(examples, size, random)):
                progress(f"epoch {epoch}", step * size / len(examples))
                activations = self.network.forward(inputs)
                gradients = self.network.backward(activations, [self.targets[y] for y in answers])
                self.network.update(gradients, self.training.learning_rate)
            _, error, loss = self.test(examples)
            if not loss < DIVERGED:  # NaN is not less than anything
                raise UserError(f"training diverged in epoch {epoch}. Lower --learning-rate.")
            yield error
            if error <= self.training.target_error:
                return

    def test(self, examples: Sequence[Example]) -> Tested:
        """Run the examples forward, changing nothing."""
        labels, loss = [], 0.0
        for inputs, answers in data_loader(examples, 64):
            activations = self.network.forward(inputs)
            labels += [self.decide(outputs) for outputs in activations[-1]]
            loss += self.network.loss(activations, [self.targets[y] for y in answers]) * len(inputs)
        wrong = sum(label != example.label for label, example in zip(labels, examples))
        return Tested(labels, wrong / len(examples), loss / len(examples))

    def predict(self, words: Words) -> Prediction:
        """Run the network forward. Its first output is P(spam)."""
        check_words(words)
        (outputs,) = self.network.forward([self.vocabulary.positions(words)])[-1]
        return Prediction(self.decide(outputs), outputs[0])

    def examples(self, documents: Sequence[Words], labels: Sequence[str]) -> list[Example]:
        """Turn labelled messages into inputs."""
        return list(map(Example, map(self.vocabulary.positions, documents), labels))

    def plan(self) -> list[tuple[int, int, str]]:
        """Return each layer's number of inputs, its number of units, and its activation."""
        inputs = [len(self.vocabulary), *(units for units, _ in self.shape)]
        return [(n, units, activation) for n, (units, activation) in zip(inputs, self.shape)]

    def new_network(self, random: Random) -> Network:
        """Return an untrained network."""
        count = sum(inputs * units for inputs, units, _ in self.plan())
        if count > WEIGHT_LIMIT:
            raise UserError(
                f"this network has {count:,} weights, over the limit of 50 million. "
                "Use smaller hidden layers, or --vocabulary-size."
            )
        layers: list[Layer] = []
        for inputs, units, activation in self.plan():
            # Glorot's range keeps the signal's size from layer to layer. A sigmoid's slope is at
            # most 1/4, so sigmoid layers need 4 times that range, or the error fades going back.
            gain = 4 if activation == "sigmoid" else 1
            limit = gain * math.sqrt(6 / (inputs + units))
            weights = weight_initialiser(inputs, units, limit, random)
            layers.append((Layer if layers else SparseLayer)(weights, [0.0] * units, activation))
        return Network(layers)

    def to_json(self) -> Json:
        """Return the settings, the vocabulary and the weights."""
        return {
            "settings": self.settings,
            "training": self.training._asdict(),
            "vocabulary": self.vocabulary.words,
            "layers": [{"biases": x.biases, "weights": x.weights} for x in self.network.layers],
        }

    @classmethod
    def from_json(cls, saved: Json) -> "NetworkClassifier":
        """Rebuild the network, making sure that the weights fit the settings."""
        model = cls(**saved["settings"], training=Training(**saved["training"]))
        if model.settings != saved["settings"]:
            raise ValueError("a setting is missing")
        model.vocabulary = Vocabulary(saved["vocabulary"])
        layers: list[Layer] = []
        for layer, (inputs, units, activation) in zip(saved["layers"], model.plan(), strict=True):
            rows = [layer["biases"], *layer["weights"]]
            if list(map(len, rows)) != [units] * (inputs + 1):
                raise ValueError("a layer has the wrong number of weights")
            if not math.isfinite(sum(map(sum, rows))):
                raise ValueError("a weight is not a finite number")
            layers.append((Layer if layers else SparseLayer)(rows[1:], rows[0], activation))
        model.network = Network(layers)
        return model


class MLP(NetworkClassifier):
    """One hidden layer of ReLU units, and one sigmoid output: P(spam).

    >>> model = MLP(hidden=8).fit([["win", "cash"], ["lunch", "today"]], [SPAM, HAM])
    >>> model.network
    Network([SparseLayer(4 → 8 relu), Layer(8 → 1 sigmoid)])
    >>> model.predict(["win", "cash"]).label
    'spam'
    """

    kind = "mlp"

    def __init__(
        self, hidden: int = 100, threshold: float = 0.5, training: Training = Training()
    ) -> None:
        check_number("threshold", threshold, most=1)
        self.settings = {"hidden": hidden, "threshold": threshold}
        self.shape = [(hidden, "relu"), (1, "sigmoid")]
        self.targets = {SPAM: [1.0], HAM: [0.0]}
        self.threshold = threshold
        super().__init__(training)

    def decide(self, outputs: Vector) -> str:
        """Return spam above the threshold, and otherwise ham."""
        return SPAM if outputs[0] > self.threshold else HAM
