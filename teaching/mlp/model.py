"""A network as a spam filter: from words to inputs, through training, to a label."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple

from teaching.classifier import (
    HAM,
    UNDECIDED,
    Classifier,
    Prediction,
    Words,
    check_training_set,
    classes_of,
)
from teaching.errors import SettingError, check_number, check_whole
from teaching.mlp.activations import Activation, ReLU, Sigmoid
from teaching.mlp.algebra import Matrix, Vector
from teaching.mlp.layers import Batch, Layer, SparseLayer, weight_initialiser
from teaching.mlp.network import Network
from teaching.mlp.training import Example, Training, data_loader, has_stalled, train_epoch
from teaching.one_vs_rest import BinaryClassifier, OneVsRest
from teaching.text.vectors import Vocabulary

DIVERGED = 100  # a mean loss this high means that training has diverged: guessing gives log 2
# On a small training set an epoch has few steps, and the error may not fall in every one. So
# training always waits at least this many steps for it to fall, however many epochs that takes.
FEWEST_STEPS = 1000


class Performance(NamedTuple):
    """The share of some examples that a network does not get right, and its mean loss on them."""

    error: float
    loss: float


class NetworkClassifier(Classifier):
    """What both networks share. A subclass gives the layers' shape and the outputs' meaning."""

    def __init__(self, training: Training, **settings: Any) -> None:
        self.training = training.checked()
        self.settings = settings

    @abstractmethod
    def shape(self) -> list[tuple[int, Activation]]:
        """Return each layer's number of units, and its activation function."""

    @abstractmethod
    def target(self, label: str) -> Vector:
        """Return the outputs that training aims at for a message with this label."""

    @abstractmethod
    def probabilities_from(self, outputs: Vector) -> dict[str, float]:
        """Return each class's probability, from the output layer's activations."""

    @abstractmethod
    def likeliest(self, outputs: Vector) -> str:
        """Return the network's own answer, by which its training error is measured."""

    def label_of(self, outputs: Vector) -> str:
        """Return the label for a new message. It is the likeliest, unless there is a threshold."""
        return self.likeliest(outputs)

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Train to the end."""
        for _ in self.descend(self.start(messages, labels, self.classes)):
            pass

    def train(self, documents: Iterable[Words], labels: Iterable[str]) -> Iterator[float]:
        """Do as `fit` does, but yield the training error after each epoch."""
        messages, labels = check_training_set(documents, labels)
        return self.descend(self.start(messages, labels, classes_of(labels)))

    def start(
        self, messages: Sequence[Words], labels: Sequence[str], classes: tuple[str, ...]
    ) -> list[Example]:
        """Choose the vocabulary and the starting weights, and return the examples to train on."""
        self.classes, self.trained = classes, False
        self.random = Random(self.training.seed)
        self.vocabulary = Vocabulary.most_frequent(messages, self.training.vocabulary_size)
        self.network = self.new_network(self.random)
        # The error of always answering the commonest class:
        self.majority_error = (len(labels) - max(map(labels.count, classes))) / len(labels)
        self.history: list[Performance] = []  # on the training set, after each epoch
        self.batch_losses: list[list[float]] = []  # for each epoch, the loss on each batch
        return self.examples(messages, labels)

    def descend(self, examples: Sequence[Example]) -> Iterator[float]:
        """Run one epoch after another, until there is a reason to stop."""
        while not self.reason_to_stop():
            batches = data_loader(examples, self.training.batch_size, self.random)
            yield self.run_epoch(batches, examples)

    def run_epoch(
        self, batches: Iterable[tuple[Batch, Matrix]], examples: Sequence[Example]
    ) -> float:
        """Take a step on each batch, and return the error that is left on all the examples."""
        self.batch_losses.append(train_epoch(self.network, batches, self.training.learning_rate))
        self.history.append(self.test(examples))
        self.trained = self.history[-1].loss < DIVERGED  # this is False for a loss of NaN too
        if not self.trained:
            number = len(self.history)
            raise SettingError(f"training diverged in epoch {number}. Lower `learning_rate`.")
        return self.history[-1].error

    def reason_to_stop(self) -> str | None:
        """Return "target", "stalled" or "epochs" if training should end now, and None if not.

        A network that is no better than always answering the commonest class has yet to learn.
        """
        errors = [performance.error for performance in self.history]
        if errors and errors[-1] < self.majority_error:
            if errors[-1] <= self.training.target_error:
                return "target"
            patience = max(self.training.patience, FEWEST_STEPS // len(self.batch_losses[-1]))
            if has_stalled(errors, patience):
                return "stalled"
        return "epochs" if len(errors) == self.training.epochs else None

    def test(self, examples: Sequence[Example]) -> Performance:
        """Run the examples forward, changing nothing."""
        wrong, loss = 0, 0.0
        for inputs, targets in data_loader(examples, 64):
            activations = self.network.forward(inputs)
            for outputs, target in zip(activations[-1], targets):
                wrong += self.likeliest(outputs) != self.likeliest(target)
            loss += self.network.loss(activations, targets) * len(inputs)
        return Performance(wrong / len(examples), loss / len(examples))

    def outputs(self, words: Words) -> Vector:
        """Run one message forward, and return the output layer's activations."""
        outputs: Vector = self.network.forward([self.vocabulary.positions(words)])[-1][0]
        return outputs

    def class_probabilities(self, words: Words) -> dict[str, float]:
        """Return each class's probability for one message."""
        return self.probabilities_from(self.outputs(words))

    def can_score(self, words: Words) -> bool:
        """Say whether the message has any word of the vocabulary."""
        return bool(self.vocabulary.positions(words))

    def classify(self, words: Words) -> Prediction:
        """Run the network forward, and read its outputs.

        With no known word, the outputs come from the biases alone. Such a message is undecided,
        unless the answer is ham.
        """
        outputs = self.outputs(words)
        label = self.label_of(outputs)
        if label != HAM and not self.can_score(words):
            label = UNDECIDED
        return self.prediction(label, self.probabilities_from(outputs))

    def examples(self, messages: Sequence[Words], labels: Sequence[str]) -> list[Example]:
        """Turn labelled messages into inputs and targets."""
        return [
            Example(self.vocabulary.positions(words), self.target(label))
            for words, label in zip(messages, labels)
        ]

    def sizes(self) -> list[int]:
        """Return the number of inputs, and then each layer's number of units."""
        return [len(self.vocabulary), *[units for units, _ in self.shape()]]

    def new_network(self, random: Random) -> Network:
        """Return an untrained network."""
        layers: list[Layer] = []
        for inputs, (units, activation) in zip(self.sizes(), self.shape()):
            # Glorot's range keeps the size of the signal about the same from layer to layer.
            limit = activation.gain * math.sqrt(6 / (inputs + units))
            weights = weight_initialiser(inputs, units, limit, random)
            layers.append((Layer if layers else SparseLayer)(weights, [0.0] * units, activation))
        return Network(layers)


class MLP(NetworkClassifier, BinaryClassifier):
    """One hidden layer of ReLU units, and one sigmoid output: P(spam).

    >>> model = MLP(hidden=8).fit([["win", "cash"], ["lunch", "today"]], ["spam", "ham"])
    >>> model.network
    Network([SparseLayer(4 → 8 relu), Layer(8 → 1 sigmoid)])
    >>> model.predict(["win", "cash"]).label
    'spam'
    """

    kind = "mlp"

    def __init__(
        self, hidden: int = 100, threshold: float = 0.5, training: Training = Training()
    ) -> None:
        self.hidden = check_whole("hidden", hidden)
        self.threshold = check_number("threshold", threshold, most=1)
        super().__init__(training, hidden=self.hidden, threshold=self.threshold)

    def shape(self) -> list[tuple[int, Activation]]:
        """Return the ReLU layer, and then the sigmoid."""
        return [(self.hidden, ReLU()), (1, Sigmoid())]

    def target(self, label: str) -> Vector:
        """Return 1 for spam, and 0 for ham."""
        positive, _ = self.two_classes("one sigmoid output")
        return [1.0] if label == positive else [0.0]

    def probabilities_from(self, outputs: Vector) -> dict[str, float]:
        """Return the output p for spam, and 1 − p for ham."""
        return dict(zip(self.classes, (outputs[0], 1 - outputs[0])))

    def likeliest(self, outputs: Vector) -> str:
        """Return spam above 1/2, and otherwise ham."""
        positive, negative = self.classes
        return positive if outputs[0] > 0.5 else negative

    def label_of(self, outputs: Vector) -> str:
        """Return spam above the threshold, and otherwise ham."""
        positive, negative = self.classes
        return positive if outputs[0] > self.threshold else negative

    def new_wrapper(self) -> OneVsRest:
        """Refuse a threshold, which the wrapper would not use."""
        if self.threshold != 0.5:
            raise SettingError("`threshold` needs two classes. With more, the highest score wins.")
        return super().new_wrapper()

    def with_threshold(self, threshold: float) -> "MLP":
        """Return the same network with another threshold, which needs no more training."""
        self.two_classes("a threshold")
        model = copy(self)
        model.threshold = check_number("threshold", threshold, most=1)
        model.settings = {**self.settings, "threshold": model.threshold}
        return model
