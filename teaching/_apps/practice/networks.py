"""Questions on softmax, on one neuron, and on a small network."""

import math
from collections.abc import Iterable
from typing import Any

from teaching._apps.practice.bayes import log_odds
from teaching._apps.practice.question import CLASSES, WORDS, Question, Step, Use
from teaching._support.explanations.naive_bayes import posterior_steps
from teaching._support.report import Table, fixed
from teaching._support.report.shapes import term
from teaching.mlp.layers import Layer

INPUTS = [0.5, 0.6, 0.8, 1.5, 2]
RATES = [0.2, 0.4, 0.6, 0.8]


def products(weights: Iterable[float], inputs: Iterable[float | Step]) -> str:
    """Write out a dot product."""
    return " + ".join(f"{term(w)} × {x}" for w, x in zip(weights, inputs))


def add_error(q: Question, unit: str, p: Step, y: int) -> Step:
    """Ask for an output's error."""
    return q.add(
        f"What is the error δ of {unit}? That is dL/dz, for the loss L and the unit's sum z.",
        lambda use, p: use("output_error")([p], [y])[0],
        f"δ = p − y = {p} − {y} =",
        "output_error: opposite sign, multiplies by the slope",
        p,
    )


def add_update(q: Question, name: str, weight: float, x: float, error: Step, rate: float) -> None:
    """Ask for a weight after one step down the loss. A bias is a weight whose input is 1."""

    def solve(use: Use, error: float) -> float:
        layer = Layer([[weight]], [0], "sigmoid")
        use("Layer.update")(layer, use("Layer.gradient")(layer, [[x]], [[error]]), rate)
        return layer.weights[0][0]

    slips = "Layer.update: climbs, out of a step" + "; Layer.gradient: by the inputs" * (x != 1)
    working = f"old value − rate × input × δ = {weight} − {rate} × {x} × {error} ="
    q.add(f"After one step of gradient descent, what is {name}?", solve, working, slips, error)


def softmax(q: Question) -> None:
    """Log-sum-exp, and softmax."""
    low, n = -q.whole(700, 990), q.whole(0, 2)
    scores = {label: round(low + q.weight(), 1) for label in CLASSES}
    sums, lines = [q.weight(most=2) for _ in CLASSES], posterior_steps(scores)
    rows: Any = [[c, fixed(scores[c], 1), fixed(z, 1)] for c, z in zip(CLASSES, sums)]
    q.text += (
        Table("classes", "One message x, in two separate models", ["class", "score", "z"], rows),
        "Each score is naive Bayes's log P(c) + log P(x|c), and is too low for a calculator's exp. "
        "Each z is the sum of an output unit, in a network with softmax outputs and the "
        f"cross-entropy loss. The true class is {CLASSES[n]}. Logarithms are natural (ln).",
    )
    total = q.add(
        "For naive Bayes, what is log Σ exp(score), over the three classes?",
        lambda use: use("log_sum_exp")(scores.values()),
        lines[0],
        "log_sum_exp: never adds it back, adds the logarithms, largest alone, no logarithm",
    )
    q.add(
        f"What is naive Bayes's posterior P({CLASSES[n]}|x)?",
        # `posterior` finds the log-sum itself. A student's other value for it scales the result.
        lambda use, own: use("posterior")(scores)[CLASSES[n]] * math.exp(total.answer - own),
        lines[1 + n],
        "posterior: divides the scores",
        total,
    )
    p = q.add(
        f"What is the network's output p for {CLASSES[n]}?",
        lambda use: use("softmax")(sums)[n],
        f"exp({sums[n]}) / ({' + '.join(f'exp({z})' for z in sums)}) =",
        "softmax: sigmoid of each, favours the smallest",
    )
    add_error(q, f"the output for {CLASSES[n]}", p, 1)


def neuron(q: Question) -> None:
    """One neuron's step."""
    inputs = dict(zip(q.some(WORDS, 2), q.some(INPUTS, 2)))
    weights = {word: q.weight() for word in inputs}
    bias, rate, y = q.weight(), q.one(RATES), q.whole(0, 1)
    rows: Any = [[word, fixed(inputs[word], 1), fixed(weights[word], 1)] for word in inputs]
    q.text += (
        Table("neuron", "A message, and one neuron", ["word", "input x", "weight w"], rows),
        f"These inputs go into the neuron as they are. Its bias is {bias}, and the sigmoid gives "
        f"the output p. The target is y = {y}, the loss is the binary cross-entropy, with natural "
        f"logarithms (ln), and the learning rate is {rate}.",
    )
    z = q.add(
        "What is the weighted sum z, bias included?",
        lambda use: use("weighted_sum")(weights, bias, inputs),
        f"z = b + Σ w × x = {bias} + {products(weights.values(), inputs.values())} =",
        "weighted_sum: leaves out the bias, without multiplying",
    )
    p = q.add(
        "What is the output p?",
        lambda use, z: use("sigmoid")(z),
        f"p = 1 / (1 + exp(−{z})) =",
        "sigmoid: sign in the exponent, brackets",
        z,
    )
    q.add(
        "What is the loss?",
        lambda use, p: use("binary_cross_entropy")(log_odds(p), y),
        f"−log p = −log {p} =" if y else f"−log(1 − p) = −log(1 − {p}) =",
        "binary_cross_entropy: exchanges the classes, base 10",
        p,
    )
    error = add_error(q, "the neuron", p, y)
    for word, x in inputs.items():
        add_update(q, f"the weight of “{word}”", weights[word], x, error, rate)
    add_update(q, "the bias", bias, 1, error, rate)


def backpropagation(q: Question) -> None:
    """Forward and backward through a small network."""
    xs, rate, y = q.some(INPUTS, 2), q.one(RATES), q.whole(0, 1)
    weights = [[q.weight(), q.weight()] for _ in xs]
    hidden = Layer(weights, [q.weight(), q.weight()], "sigmoid")
    output = Layer([[q.weight(1.2, 2.5)], [q.weight(1.2, 2.5)]], [q.weight()], "sigmoid")
    rows: list[list[str]] = []
    q.text += (
        f"A network has the inputs x1 = {xs[0]} and x2 = {xs[1]}, the hidden units h1 and h2, and "
        f"the output p. All three units use the sigmoid. The target is y = {y}, the loss is the "
        f"binary cross-entropy, with natural logarithms, and the learning rate is {rate}. Every "
        "slope is found before any weight moves.",
        Table("network", "The units", ["unit", "first weight", "second weight", "bias"], rows),
    )

    def forward(name: str, layer: Layer, j: int, below: str, needs: list[Step]) -> Step:
        into, bias = [row[j] for row in layer.weights], layer.biases[j]
        rows.append([name, f"{into[0]} from {below}1", f"{into[1]} from {below}2", str(bias)])
        z = layer.sums([[step.answer for step in needs] or xs])[0][j]
        return q.add(
            f"What is the activation of {name}?",
            lambda use, *hs: use("sigmoid")(use("Layer.sums")(layer, [hs or xs])[0][j]),
            f"z = {bias} + {products(into, needs or xs)} = {z:.4f}\n{name} = 1 / (1 + exp(−z)) =",
            "Layer.sums: leaves out the biases; sigmoid: sign in the exponent",
            *needs,
        )

    activations = [forward("h1", hidden, 0, "x", []), forward("h2", hidden, 1, "x", [])]
    error = add_error(q, "the output", forward("p", output, 0, "h", activations), y)
    for j, h in enumerate(activations):
        q.add(
            f"What is the error δ of h{j + 1}, which is dL/dz for its own sum?",
            lambda use, h, e, j=j: use("sigmoid_backward")([h], [output.pass_back([[e]])[0][j]])[0],
            f"h × (1 − h) × w × δ = {h} × (1 − {h}) × {products(output.weights[j], [error])} =",
            "sigmoid_backward: sigmoid again, by the activation, slopes alone, leaves out",
            h,
            error,
        )
    errors, i, j = q.steps[-2:], q.whole(0, 1), q.whole(0, 1)
    q.add(
        f"What is dL/dx{i + 1}, the slope of the loss with respect to that input?",
        lambda use, *errors: use("Layer.pass_back")(hidden, [errors])[0][i],
        f"The paths through h1 and h2 add: Σ w × δ = {products(weights[i], errors)} =",
        "Layer.pass_back: as the forward pass does",
        *errors,
    )
    add_update(q, f"the weight from x{i + 1} to h{j + 1}", weights[i][j], xs[i], errors[j], rate)
