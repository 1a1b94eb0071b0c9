"""The fourth view: a network learns to separate points in a plane."""

import math
from copy import deepcopy
from functools import lru_cache
from random import Random

from teaching._apps.lab.controls import Control, State, View, examples, stepper
from teaching._apps.lab.markup import Html, blocks, figures, join, panel, problem, tag
from teaching._apps.lab.workers import Job
from teaching._support.report import LineChart, fixed, out_of
from teaching._support.report.drawings import network_drawing, plane_drawing
from teaching.mlp.activations import ACTIVATIONS, Activation, Sigmoid
from teaching.mlp.layers import Layer
from teaching.mlp.model import DIVERGED, MLP
from teaching.mlp.network import Network
from teaching.mlp.training import Example, data_loader, train_epoch

POINTS, EPOCHS, BATCH_SIZE = 120, 200, 8
SHAPES = "XOR", "rings", "blobs"
LAYERS = "none", "2", "3", "4", "8", "4,4", "8,8"
RATES = "0.003", "0.01", "0.03", "0.1", "0.3", "1", "3", "10", "1000"
EXAMPLES = {
    "no hidden layer fails on XOR": ("XOR", "none", "relu", "0.03"),
    "one succeeds": ("XOR", "8", "relu", "0.03"),
    "a line is enough for blobs": ("blobs", "none", "relu", "0.03"),
    "sigmoids draw curves": ("rings", "8", "sigmoid", "1"),
    "too large a step": ("XOR", "8", "relu", "1000"),
}
SETTINGS = "points", "hidden", "activation", "rate"


def points_of(shape: str) -> list[tuple[float, float, int]]:
    """Return (x, y, class) for points that are the same every time, half of each class."""
    random, points = Random(0), []
    for n in range(POINTS):
        kind, angle = n % 2, random.uniform(0, 2 * math.pi)
        side = 1 if kind else -1
        if shape == "rings":
            x, y, radius = 0.0, 0.0, random.uniform(*((0, 0.4) if kind else (0.65, 0.93)))
        elif shape == "XOR":
            x = 0.5 if n % 4 < 2 else -0.5
            y, radius = -side * x, 0.42 * math.sqrt(random.random())
        else:
            x, y, radius = 0.42 * side, 0.35 * side, 0.52 * math.sqrt(random.random())
        points.append((x + radius * math.cos(angle), y + radius * math.sin(angle), kind))
    return points


class Run(MLP):
    """A network with a point's two coordinates for inputs, and a copy of it after each epoch.

    From MLP it takes only the starting weights and the test. The inputs are not just 0s and 1s,
    so the first layer is made an ordinary one.
    """

    def __init__(self, points: str, hidden: str, activation: str, rate: str, seed: int) -> None:
        super().__init__()
        self.units = [int(n) for n in hidden.split(",") if n != "none"]
        self.function, self.rate, self.random = ACTIVATIONS[activation], float(rate), Random(seed)
        self.points = points_of(points)
        self.data = [Example([x, y], [float(kind)]) for x, y, kind in self.points]
        first, *rest = self.new_network(self.random).layers
        self.network = Network([Layer(first.weights, first.biases, first.function), *rest])
        self.copies, self.history = [deepcopy(self.network)], [self.test(self.data)]
        self.diverged = False

    def shape(self) -> list[tuple[int, Activation]]:
        return [*[(units, self.function) for units in self.units], (1, Sigmoid())]

    def sizes(self) -> list[int]:
        return [2, *self.units, 1]

    def epoch(self) -> None:
        """Train for one more epoch."""
        train_epoch(self.network, data_loader(self.data, BATCH_SIZE, self.random), self.rate)
        tested = self.test(self.data)
        self.diverged = not tested.loss < DIVERGED  # NaN is not less than anything
        if not self.diverged:
            self.copies.append(deepcopy(self.network))
            self.history.append(tested)


run_of = lru_cache(maxsize=8)(Run)


def draw(state: State, job: Job) -> Html:
    """Show the boundary, the loss curve and the weights after some epochs."""
    run, wanted = run_of(*[state[name] for name in SETTINGS], state["seed"]), state["epoch"]
    while len(run.history) <= wanted and not run.diverged:
        job.progress("training", len(run.history) / wanted)
        run.epoch()
    at = min(wanted, len(run.history) - 1)
    network, (error, loss) = run.copies[at], run.history[at]
    title = f"{state['points']}, after epoch {at}" if at else f"{state['points']}, before training"
    plane = plane_drawing("", title, run.points, lambda x, y: network.forward([[x, y]])[-1][0][0])
    curve = {"training loss": [(n, tested.loss) for n, tested in enumerate(run.history[: at + 1])]}
    chart = LineChart("", "The loss", "Epoch", "Mean cross-entropy", curve)
    chart = chart._replace(percent_y=False, reach=[(EPOCHS, 0)])
    sizes = " → ".join(map(str, run.sizes()))
    weights = network_drawing("", f"{sizes} units", network)._replace(figures=False)
    right = out_of(round(POINTS * (1 - error)), POINTS)
    diverged = f"Training diverged in epoch {at + 1}: the loss blew up. Lower the learning rate."
    standing = figures(("epoch", at), ("loss", fixed(loss, 4)), ("points right", right))
    boundary = panel(None, blocks(plane._replace(classes=("class 0", "class 1"))))
    progress = panel(None, standing, blocks(chart))
    return join(
        examples(EXAMPLES, SETTINGS, state, epoch=EPOCHS),
        stepper("epoch", wanted, EPOCHS, pause=110, stride=2),
        tag("div", at < wanted and problem(diverged)),
        tag("div.columns.three", boundary, panel(None, blocks(weights)), progress),
    )


VIEW = View(
    "Training",
    "Press Play, and watch gradient descent bend the decision boundary.",
    "training-networks",
    [
        Control("points", "Points", "radio", "XOR", choices=SHAPES),
        Control("hidden", "Units in each hidden layer", "radio", "8", choices=LAYERS),
        Control("activation", "Activation", "radio", "relu", choices=["relu", "sigmoid"]),
        Control("rate", "Learning rate", "select", "0.03", choices=RATES),
        Control("seed", "Seed", "number", 0, most=999),
        Control("epoch", "Epoch", "stepper", EPOCHS, most=EPOCHS),
    ],
    draw,
)
