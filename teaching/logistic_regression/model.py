"""One neuron: a weight for each word, a bias, and a sigmoid.

z = b + Σ w_i · x_i        p = σ(z)        w_i ← w_i − rate · (p − y) · x_i

The weights and the inputs are dicts from word to number. A word that is absent has the input 0.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from teaching.classifier import UNDECIDED, Prediction, Words
from teaching.errors import check_number, check_whole
from teaching.mlp.activations import sigmoid
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import decide
from teaching.one_vs_rest import BinaryClassifier

Inputs = Mapping[str, float]


def input_vector(words: Iterable[str], importance: Mapping[str, float]) -> dict[str, float]:
    """Return x: the importance of each word that is present, scaled so that x has length 1.

    A repeated word counts once. A word with no importance, or an importance of 0, is left out.

    >>> input_vector(["win", "a", "prize", "win"], {"win": 3.0, "prize": 4.0, "lunch": 1.0})
    {'win': 0.6, 'prize': 0.8}
    """
    present = {word: importance[word] for word in words if importance.get(word)}
    length = math.hypot(*present.values())
    return {word: value / length for word, value in present.items()}


def weighted_sum(weights: Mapping[str, float], bias: float, inputs: Inputs) -> float:
    """Return z: the bias, plus each input times its weight. Every input has a weight.

    >>> weighted_sum({"win": 2.0, "lunch": -3.0}, 0.5, {"win": 0.25})
    1.0
    """
    return bias + sum([weights[word] * x for word, x in inputs.items()])


def gradient_step(
    weights: dict[str, float], bias: float, inputs: Inputs, target: float, rate: float
) -> float:
    """Take one step down the loss of one message: change `weights`, and return the new bias.

    The target y is 1 for spam and 0 for ham. The bias is a weight whose input is always 1.

    >>> weights = {"win": 0.0, "lunch": 0.0}
    >>> gradient_step(weights, 0.0, {"win": 0.5}, target=1, rate=2), weights
    (1.0, {'win': 0.5, 'lunch': 0.0})
    """
    error = sigmoid(weighted_sum(weights, bias, inputs)) - target
    for word, x in inputs.items():
        weights[word] -= rate * error * x
    return bias - rate * error


class LogisticRegression(BinaryClassifier):
    """Learns its weights by stochastic gradient descent, one message at a time.

    A word's importance is the size of the weight that naive Bayes gives it, so the words that tell
    the classes apart learn fastest. The idea is Wang and Manning's ("Baselines and Bigrams", 2012).

    >>> model = LogisticRegression().fit([["win", "cash"], ["lunch", "today"]], ["spam", "ham"])
    >>> model.predict(["win", "big", "cash"]).label, model.weights["lunch"] < 0
    ('spam', True)
    """

    kind = "logistic_regression"
    learned = ("bias", "weights", "importance")

    def __init__(self, learning_rate: float = 4.0, epochs: int = 5, seed: int = 0) -> None:
        self.learning_rate = check_number("learning_rate", learning_rate, least=1e-12)
        self.epochs = check_whole("epochs", epochs)
        self.seed = check_whole("seed", seed, least=0)
        self.settings = {
            "learning_rate": self.learning_rate,
            "epochs": self.epochs,
            "seed": self.seed,
        }

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Train to the end."""
        for _ in self.descend(self.start(messages, labels, self.classes)):
            pass

    def start(
        self, messages: Sequence[Words], labels: Sequence[str], classes: tuple[str, ...]
    ) -> list[tuple[Inputs, float]]:
        """Set every weight to 0, and return each message's inputs and target."""
        self.classes = classes
        bayes = NaiveBayes(alpha=0.1).fit_counts(Counts.of(messages, labels))
        vocabulary = sorted(bayes.counts.vocabulary)
        self.importance = {word: abs(bayes.word_log_ratios[word]) for word in vocabulary}
        self.weights = dict.fromkeys(vocabulary, 0.0)
        self.bias = 0.0
        return self.examples(messages, labels)

    def examples(
        self, messages: Iterable[Words], labels: Iterable[str]
    ) -> list[tuple[Inputs, float]]:
        """Turn labelled messages into inputs and targets."""
        return [
            (input_vector(words, self.importance), float(label == self.classes[0]))
            for words, label in zip(messages, labels)
        ]

    def descend(self, examples: Sequence[tuple[Inputs, float]]) -> Iterator[int]:
        """Step on every example, in a new order for each epoch. Yield each epoch's number."""
        random, rate = Random(self.seed), self.learning_rate
        for epoch in range(1, self.epochs + 1):
            for inputs, target in random.sample(examples, len(examples)):
                self.bias = gradient_step(self.weights, self.bias, inputs, target, rate)
            self.trained = True
            yield epoch

    def can_score(self, words: Words) -> bool:
        """Say whether the message has any input."""
        return bool(input_vector(words, self.importance))

    def classify(self, words: Words) -> Prediction:
        """Return the likelier class, and p = P(spam)."""
        inputs = input_vector(words, self.importance)
        z = weighted_sum(self.weights, self.bias, inputs)
        return Prediction(self.label_of(inputs, z), sigmoid(z))

    def label_of(self, inputs: Inputs, z: float) -> str:
        """Return spam if z is above 0, and ham if it is below. With no known word, undecided."""
        return decide(z, self.classes) if inputs else UNDECIDED
