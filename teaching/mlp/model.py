"""A network as a spam filter: from words to inputs, through training, to a label."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from teaching.classifier import HAM, LABELS, SPAM, Classifier, Prediction, Words, check_training_set
from teaching.errors import SettingError, check_number, check_whole
from teaching.mlp.activations import Activation, ReLU, Sigmoid
from teaching.mlp.algebra import Matrix, Vector
from teaching.mlp.layers import Batch, Layer, SparseLayer, weight_initialiser
from teaching.mlp.limits import check_size
from teaching.mlp.network import Network
from teaching.mlp.training import Example, Training, data_loader, has_stalled, train_epoch
from teaching.text.vectors import Vocabulary

DIVERGED = 100  # a mean loss that no sane step reaches: guessing has a loss of log 2 = 0.69
FEWEST_STEPS = 1000  # an error that has not fallen in fewer steps than this may be about to
Batches = Iterator[tuple[Batch, Matrix]]  # the inputs and the targets of each


class Tested(NamedTuple):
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
    def decide(self, outputs: Vector) -> str:
        """Return the label that the output layer's activations mean."""

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Train to the end."""
        for _ in self.train(messages, labels):
            pass

    def train(self, documents: Iterable[Words], labels: Iterable[str]) -> Iterator[float]:
        """Run minibatch gradient descent, yielding the training error after each epoch."""
        return self.descend(self.start(documents, labels))

    def start(self, messages: Iterable[Words], labels: Iterable[str]) -> list[Example]:
        """Choose the vocabulary and the starting weights, and return the examples to train on."""
        messages, labels = check_training_set(messages, labels)
        self.trained = False
        self.random = Random(self.training.seed)
        self.vocabulary = Vocabulary.most_frequent(messages, self.training.vocabulary_size)
        examples = self.examples(messages, labels)
        check_size(self.sizes(), examples, self.training.batch_size)
        self.network = self.new_network(self.random)
        self.one_answer_error = min(labels.count(label) for label in LABELS) / len(labels)
        self.history: list[Tested] = []  # on the training set, after each epoch
        self.batch_losses: list[list[float]] = []  # for each epoch, the loss on each batch
        return examples

    def descend(
        self, examples: Sequence[Example], watch: Callable[[Batches], Batches] = iter
    ) -> Iterator[float]:
        """Run one epoch after another, until there is a reason to stop.

        The batches pass through `watch` unchanged, so that a caller can see how far an epoch is.
        """
        size, rate = self.training.batch_size, self.training.learning_rate
        while not self.reason_to_stop():
            batches = data_loader(examples, size, self.random)
            self.batch_losses.append(train_epoch(self.network, watch(batches), rate))
            self.history.append(self.test(examples))
            self.trained = self.history[-1].loss < DIVERGED  # NaN is not less than anything
            if not self.trained:
                epoch = len(self.history)
                raise SettingError(f"training diverged in epoch {epoch}. Lower `learning_rate`.")
            yield self.history[-1].error

    def reason_to_stop(self) -> str | None:
        """Return "target", "stalled" or "epochs" if training should end now, and None if not.

        A network that is no better than one answer for everything has not yet begun to learn.
        """
        errors = [tested.error for tested in self.history]
        if errors and errors[-1] < self.one_answer_error:
            if errors[-1] <= self.training.target_error:
                return "target"
            patience = max(self.training.patience, FEWEST_STEPS // len(self.batch_losses[-1]))
            if has_stalled(errors, patience):
                return "stalled"
        return "epochs" if len(errors) == self.training.epochs else None

    def test(self, examples: Sequence[Example]) -> Tested:
        """Run the examples forward, changing nothing."""
        wrong, loss = 0, 0.0
        for inputs, targets in data_loader(examples, 64):
            activations = self.network.forward(inputs)
            for outputs, target in zip(activations[-1], targets):
                label = self.decide(outputs)
                wrong += label not in LABELS or self.target(label) != target
            loss += self.network.loss(activations, targets) * len(inputs)
        return Tested(wrong / len(examples), loss / len(examples))

    def classify(self, words: Words) -> Prediction:
        """Run the network forward. Its first output is P(spam)."""
        (outputs,) = self.network.forward([self.vocabulary.positions(words)])[-1]
        return Prediction(self.decide(outputs), outputs[0])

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
        self.hidden = check_whole("hidden", hidden)
        self.threshold = check_number("threshold", threshold, most=1)
        super().__init__(training, hidden=self.hidden, threshold=self.threshold)

    def shape(self) -> list[tuple[int, Activation]]:
        """Return the ReLU layer, and then the sigmoid."""
        return [(self.hidden, ReLU()), (1, Sigmoid())]

    def target(self, label: str) -> Vector:
        """Return 1 for spam, and 0 for ham."""
        return [1.0] if label == SPAM else [0.0]

    def decide(self, outputs: Vector) -> str:
        """Return spam above the threshold, and otherwise ham."""
        return SPAM if outputs[0] > self.threshold else HAM
