"""The pictures in docs/images, each drawn by the package from values that it calculated."""

import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from teaching._support.report import LineChart, svg
from teaching._support.report.drawings import (
    list_drawing,
    neighbour_drawing,
    network_drawing,
    plane_drawing,
)
from teaching.linked_list import LinkedList
from teaching.logistic_regression.model import gradient_step, weighted_sum
from teaching.mlp.activations import relu, relu_slope, sigmoid, sigmoid_slope
from teaching.mlp.layers import Layer
from teaching.mlp.losses import binary_cross_entropy
from teaching.mlp.network import Network
from teaching.nearest_neighbour import NearestNeighbour
from teaching.nearest_neighbour.model import nearest
from tests.quotations import ROOT

IMAGES = ROOT / "docs/images"
# The pictures that a command writes with --out: for each, its corpus and the rest of the command.
PLOTS = {
    "explanation": ("sample", 'naive_bayes --explain "claim your free prize"'),
    "alpha_f_score": ("sms", "naive_bayes"),
    "precision_recall": ("sms", "compare --models nearest_neighbour naive_bayes"),
    "learning_curve": ("phishing", "semi_supervised"),
    "later_errors": ("sms", "deep_mlp"),
    "loss": ("sms", "mlp"),
}
TARGETS = 1, 1, 1, 0  # of the four messages in the note on gradient descent


def plot(name):
    """Run a plot's command, and return the SVG."""
    data, line = PLOTS[name]
    part, *options = shlex.split(line)
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", f"teaching.{part}", *options, "--data", data]
        done = subprocess.run([*command, "--out", folder], cwd=ROOT, capture_output=True)
        assert done.returncode == 0, done.stderr
        return Path(folder, f"{name}.svg").read_text(encoding="utf-8")


def curve(function, start, end):
    places = [start + (end - start) * n / 200 for n in range(201)]
    return [(x, function(x)) for x in places]


def activation(name, function, slope, reach):
    lines = {
        f"{name}(z)": curve(function, -reach, reach),
        "its slope": curve(lambda z: slope(function(z)), -reach, reach),
    }
    title = f"The {name} and its slope"
    return LineChart(name.lower(), title, "The weighted sum, z", "Value", lines, percent_y=False)


def loss(w):
    return sum(binary_cross_entropy(w, y) for y in TARGETS) / len(TARGETS)


def descend(rate, steps):
    weights = [-3.0]
    for _ in range(steps):
        slope = sum(sigmoid(weights[-1]) - y for y in TARGETS) / len(TARGETS)
        weights.append(weights[-1] - rate * slope)
    return weights


def descent():
    lines = {"the loss": curve(loss, -4, 6), "the steps": [(w, loss(w)) for w in descend(2, 6)]}
    title = "Gradient descent on one weight"
    return LineChart("descent", title, "The weight, w", "Loss", lines, percent_y=False)


def learning_rates():
    lines = {f"η = {rate}": list(enumerate(map(loss, descend(rate, 12)))) for rate in (0.2, 2, 14)}
    title = "Three learning rates"
    return LineChart("learning_rates", title, "Step", "Loss", lines, percent_y=False)


def neighbours():
    texts, labels = ["win cash", "did we win the cash back", "lunch now"], ["spam", "ham", "ham"]
    model = NearestNeighbour("jaccard").fit([text.split() for text in texts], labels)
    values = model.similarities(["win", "cash", "now"])
    rows = [
        {
            "label": labels[n],
            "similarity": value,
            "votes": n in nearest(values, 1),
            "text": texts[n],
        }
        for n, value in enumerate(values)
    ]
    return neighbour_drawing("neighbours", "The neighbours of “win cash now”, by Jaccard", rows)


def boundary():
    spam, ham = [(1, 0), (2, 0), (2, 1), (3, 1), (3, 2)], [(0, 0), (0, 1), (1, 2), (0, 2), (2, 3)]
    points = [(*counts, 1) for counts in spam] + [(*counts, 0) for counts in ham]
    weights, bias = {"win": 0.0, "lunch": 0.0}, 0.0
    for win, lunch, target in points * 20:
        bias = gradient_step(weights, bias, {"win": win, "lunch": lunch}, target, rate=0.2)

    def chance(win, lunch):
        return sigmoid(weighted_sum(weights, bias, {"win": win, "lunch": lunch}))

    drawing = plane_drawing("boundary", "One neuron's decision boundary", points, chance, (-1, 4))
    return drawing._replace(classes=("ham", "spam"), axes=("count of “win”", "count of “lunch”"))


def xor():
    hidden, output = Layer([[1, 1], [1, 1]], [0, -1], "relu"), Layer([[6], [-12]], [-3], "sigmoid")

    def chance(first, second):
        return Network([hidden, output]).forward([[first, second]])[-1][0][0]

    points = [(0, 0, 0), (1, 0, 1), (0, 1, 1), (1, 1, 0)]
    drawing = plane_drawing("xor", "Two hidden units solve XOR", points, chance, (-0.5, 1.5))
    return drawing._replace(classes=("ham", "spam"))


def word_network():
    hidden = Layer([[0.5, -0.4], [0.3, 0.1], [-0.6, 0.7]], [0.2, 0.1], "relu")
    network = Network([hidden, Layer([[0.5], [-1.0]], [-0.5], "sigmoid")])
    title = "The forward pass for “win cash”"
    drawing = network_drawing("network", title, network, [1.0, 1.0, 0.0])
    inputs, *others = drawing.columns
    words = [unit._replace(name=word) for unit, word in zip(inputs, ["win", "cash", "lunch"])]
    return drawing._replace(columns=[words, *others])


def sigmoid_network(name, title, target=None):
    hidden = Layer([[0.5, -0.6], [0.4, 0.8]], [0.1, 0.5], "sigmoid")
    network = Network([hidden, Layer([[0.7], [-1.2]], [-0.3], "sigmoid")])
    return network_drawing(name, title, network, [1.0, 0.5], target)


def drawings():
    """Return the SVG of each picture that needs no corpus, by its name."""
    blocks = [
        list_drawing("linked-list", "A linked list of three letters", LinkedList("abc")),
        neighbours(),
        activation("sigmoid", sigmoid, sigmoid_slope, reach=6),
        activation("ReLU", relu, relu_slope, reach=3),
        descent(),
        learning_rates(),
        boundary(),
        xor(),
        word_network(),
        sigmoid_network("activations", "The forward pass"),
        sigmoid_network("gradients", "The backward pass, for the target y = 1", target=[1.0]),
    ]
    return {block.name: svg.draw(block) for block in blocks}
