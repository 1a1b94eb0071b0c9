"""What each model keeps in its file, as plain data, and how it is rebuilt from that.

A model that lists its `learned` attributes needs nothing here. Those that learn an object do.
"""

import math
from copy import deepcopy
from typing import Any, Generic

from teaching._support.report import Json
from teaching.classifier import LABELS, Classifier, Model, classes_of
from teaching.errors import check_labels, check_number
from teaching.mlp.layers import Layer, SparseLayer
from teaching.mlp.model import NetworkClassifier
from teaching.mlp.network import Network
from teaching.mlp.training import Training
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.nearest_neighbour import NearestNeighbour
from teaching.one_vs_rest import BinaryClassifier, OneVsRest, answering
from teaching.text.vectors import Vocabulary


def check_finite(value: Any) -> None:
    """Refuse anything but a finite number, or lists and dicts of them."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_finite(item)
    elif not math.isfinite(value):
        raise ValueError("a weight is not a finite number")


class Layout(Generic[Model]):
    """The model's `learned` attributes, each under its own name."""

    def to_json(self, model: Model) -> Json:
        """Return all that the model learned."""
        return {name: getattr(model, name) for name in model.learned}

    def from_json(self, model: Model, saved: Json) -> None:
        """Put what was learned into a new model that has the same settings."""
        for name in model.learned:
            check_finite(saved[name])
            setattr(model, name, saved[name])


class NearestNeighbourLayout(Layout[NearestNeighbour]):
    """The training messages, each with a word written as often as it occurs."""

    def to_json(self, model: NearestNeighbour) -> Json:
        messages = [
            [term.word for term in document for _ in range(term.count)]
            for document in model.documents
        ]
        return {"labels": model.labels, "documents": messages}

    def from_json(self, model: NearestNeighbour, saved: Json) -> None:
        model.fit(saved["documents"], saved["labels"], model.classes)


class NaiveBayesLayout(Layout[NaiveBayes]):
    """The counts, from which the probabilities are worked out again. A 0 may be left out."""

    def to_json(self, model: NaiveBayes) -> Json:
        counts = model.counts
        return {
            "messages": {label: counts.messages[label] for label in model.classes},
            "words": {
                word: {c: counts.words[c][word] for c in model.classes if word in counts.words[c]}
                for word in sorted(counts.vocabulary)
            },
        }

    def from_json(self, model: NaiveBayes, saved: Json) -> None:
        messages = {label: saved["messages"][label] for label in model.classes}
        words: dict[str, dict[str, float]] = {label: {} for label in model.classes}
        for word, by_class in saved["words"].items():
            for label, count in by_class.items():
                words[label][word] = count
        for label in model.classes:
            check_number("messages", messages[label], least=1)
            for count in set(words[label].values()):
                check_number("words", count)
        model.fit_counts(Counts(messages, words, frozenset(saved["words"])))


class NetworkLayout(Layout[NetworkClassifier]):
    """The vocabulary and the weights, and the settings that they were trained with."""

    def to_json(self, model: NetworkClassifier) -> Json:
        return {
            "training": model.training._asdict(),
            "vocabulary": model.vocabulary.words,
            "layers": [{"biases": x.biases, "weights": x.weights} for x in model.network.layers],
        }

    def from_json(self, model: NetworkClassifier, saved: Json) -> None:
        model.training = Training(**saved["training"])
        model.vocabulary = Vocabulary(saved["vocabulary"])
        layers: list[Layer] = []
        plan = zip(saved["layers"], model.sizes()[:-1], model.shape(), strict=True)
        for layer, inputs, (units, activation) in plan:
            rows = [layer["biases"], *layer["weights"]]
            if list(map(len, rows)) != [units] * (inputs + 1):
                raise ValueError("a layer has the wrong number of weights")
            check_finite(sum(map(sum, rows)))
            layers.append((Layer if layers else SparseLayer)(rows[1:], rows[0], activation))
        model.network = Network(layers)


LAYOUTS: dict[type, Layout[Any]] = {
    NearestNeighbour: NearestNeighbourLayout(),
    NaiveBayes: NaiveBayesLayout(),
    NetworkClassifier: NetworkLayout(),
    Classifier: Layout(),
}


def layout_of(model: Classifier) -> Layout[Any]:
    """Return the layout of the model's class, or of the nearest class that it extends."""
    return next(LAYOUTS[kind] for kind in type(model).__mro__ if kind in LAYOUTS)


def learned_as_json(model: Classifier) -> Json:
    """Return all that a model learned. With one model for each class, that is a list of theirs."""
    model = answering(model)
    if isinstance(model, OneVsRest):
        return {"one_vs_rest": [learned_as_json(one) for one in model.models.values()]}
    return layout_of(model).to_json(model)


def rebuilt(model: Classifier, saved: Json) -> Classifier:
    """Return the trained model of a file, given an untrained one with the same settings."""
    names = check_labels(saved["classes"])
    if len(names) < 2:
        raise ValueError("it has fewer than two classes")
    classes = classes_of(names, order=names)
    if "one_vs_rest" not in saved:
        model.classes = classes
        if isinstance(model, BinaryClassifier):
            model.two_classes("one output")
        layout_of(model).from_json(model, saved)
        model.trained = True
        return model
    each = [rebuilt(deepcopy(model), one | {"classes": LABELS}) for one in saved["one_vs_rest"]]
    wrapper = OneVsRest(deepcopy(model)).fit_models(dict(zip(classes, each, strict=True)))
    return model.hand_over(wrapper) if isinstance(model, BinaryClassifier) else wrapper
