"""Layers, forward and backward."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Code, Task, the_object
from teaching._apps.tutor.tasks.draws import matrix, one_hot, vector
from teaching._apps.tutor.tasks.networks import (
    first_layer_to_differ,
    first_step_to_differ,
    gradient,
    gradients,
    layer,
    network,
    spread,
)

SHAPES = [(2, 2, 1), (2, 2, 2), (3, 2, 1), (2, 3, 2), (3, 3, 3), (4, 2, 3), (1, 2, 2), (3, 1, 2)]
NO_BIAS = "It leaves out the biases."
BIAS_GRADIENT = {
    "It gives the biases no gradient. A bias is a weight whose input is 1, so it gets δ.": (
        "add_rows(*errors) => [0.0] * len(self.biases)"
    ),
    "The biases get only one message's δ. Add up the whole batch.": [
        "add_rows(*errors) => errors[-1]",
        "add_rows(*errors) => errors[0]",
    ],
    "It takes the mean over the batch. Take the sum: δ is divided by the batch size already.": [
        "add_rows(*errors) => [total / len(errors) for total in add_rows(*errors)]",
        "=> type(self).gradient(self, inputs, [[e / len(errors) for e in row] for row in errors])",
    ],
    "It adds each message's δ over the units. Add each unit's δ over the messages.": (
        "add_rows(*errors) => list(map(sum, errors))"
    ),
}
BELOW = "self.layers[n - 1].errors(activations[n], incoming)"
OUTPUT = "self.output_errors(activations[-1], targets)"
BACKWARD = {
    "It never divides δ by the batch size, so this is the gradient of the summed loss.": (
        f"{OUTPUT} => [[e * len(targets) for e in row] for row in {OUTPUT}]"
    ),
    "It divides δ by the batch size twice.": (
        f"{OUTPUT} => [[e / len(targets) for e in row] for row in {OUTPUT}]"
    ),
    "It starts from y − p, so every gradient has the opposite sign. δ is p − y.": (
        f"{OUTPUT} => [[-e for e in row] for row in {OUTPUT}]"
    ),
    "It sends the output's δ through the output's activation, which p − y includes already.": (
        f"{OUTPUT} => self.layers[-1].errors(activations[-1], {OUTPUT})"
    ),
    "It returns the last layer's gradient first. Reverse the list.": "[::-1] =>",
    "It passes the error through the weights, but not through the activation function of the "
    "layer below. Use that layer's `errors`.": f"{BELOW} => incoming",
    "It uses the activation function of the layer that the error leaves. Use the `errors` of the "
    "layer below.": "[n - 1].errors => [n].errors",
    "It gives `errors` the sums z. It takes the activations a.": (
        ".errors(activations[n] => .errors(self.layers[n - 1].sums(activations[n - 1])"
    ),
    "It gives `errors` the wrong activations. Layer n − 1 produced entry n of the list.": [
        ".errors(activations[n] => .errors(activations[n - 1]",
        ".errors(activations[n] => .errors(activations[n + 1]",
    ],
    "It gives `gradient` a layer's outputs. Layer n's inputs are entry n of the list.": (
        "gradient(activations[n] => gradient(activations[n + 1]"
    ),
    "It gives the first layer no gradient.": "[::-1] => [::-1][1:]",
    "It gives every layer the output's δ. Pass the error down.": f"{BELOW} => errors",
}


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function. A shape is (inputs, units, messages)."""
    dense = [
        (layer(random, n, m), matrix(random, b, n), matrix(random, b, m)) for n, m, b in SHAPES
    ]
    ones = [[[0, 2]], [[1], [0, 3]], [[0, 1, 3], [1, 2], [1]], [[2, 3], [2, 3]], [[3], [0], [1, 2]]]
    sparse = [(layer(random, 4, 2, "SparseLayer"), x, matrix(random, len(x), 2)) for x in ones]
    no_words = sparse[0][0], [[], [1]], matrix(random, 2, 2)
    rates = 0.5, 0.1, 2.0, 0.25

    def update(rows: int, weights: Any, rate: float) -> tuple[Any, ...]:
        return layer(random, rows, 2), Code(f"Gradient({weights}, {vector(random, 2)})"), rate

    def terms(*rows: list[int]) -> list[Any]:
        return [(inputs, vector(random, 2)) for inputs in rows]

    def passes(sizes: list[int], hidden: str, batch: int, first: str = "Layer") -> tuple[Any, ...]:
        inputs = matrix(random, batch, sizes[0]) if first == "Layer" else [[0, 2], [2]]
        targets = [one_hot(random, max(2, sizes[-1]))[: sizes[-1]] for _ in inputs]
        return network(random, sizes, hidden, first), inputs, targets

    def backward(net: Code, inputs: Any, targets: Any) -> tuple[Any, ...]:
        return net, Code(f"network.forward({inputs})"), targets

    nets = [passes([2, 2, 2], "sigmoid", 1), passes([2, 2, 2], "sigmoid", 2), passes([2, 1], "", 3)]
    nets += [passes([2, 3, 2], "relu", 3), passes([3, 2, 1], "sigmoid", 2)]
    nets += [passes([2, 2, 2, 2], "sigmoid", 3), passes([2, 4, 3, 1], "relu", 2)]
    sparse_net = passes([3, 2, 2], "sigmoid", 2, "SparseLayer")
    positions = "the first layer is a SparseLayer: its inputs are positions, so use its own methods"
    moving = Task(
        [update(n, matrix(random, n, 2), rate) for n, rate in zip((2, 3, 1, 3), rates)],
        edges={
            "the gradient is a dict: only the rows that it names move, as `rows()` gives them": [
                update(3, dict(zip(rows, matrix(random, 2, 2))), 0.5) for rows in ([2], [2, 0], [])
            ]
        },
        mistakes={
            "It moves with the gradient, which climbs the loss. Subtract it.": "- rate => + rate",
            "It moves the weights with their gradient. Subtract it.": "w - rate => w + rate",
            "It moves the biases with their gradient. Subtract it.": "b - rate => b + rate",
            "It never moves the biases. They are trained like any weight.": "b - rate * slope => b",
            "It never moves the weights: the new values are not stored.": "w - rate * slope => w",
            "It leaves `rate` out of a step.": [
                "rate * =>",
                "b - rate * => b -",
                "w - rate * => w -",
            ],
            "It moves the biases once for every row of weights. Move them once.": (
                "b - rate => b - len(gradient.rows()) * rate"
            ),
        },
        view=the_object,
        changes=True,
    )
    sizes = [(3, 2, 0.5), (2, 5, 1.0), (1, 1, 0.5), (40, 25, 0.5), (20, 50, random.randint(2, 5))]
    return {
        "weight_initialiser": Task(
            [(*size, Code("Random(0)")) for size in sizes],
            edges={
                "the limit is small: the weights still fill it": [(25, 40, 0.01, Code("Random(0)"))]
            },
            view=spread,
        ),
        "Layer.sums": Task(
            [(one, inputs) for one, inputs, _ in dense],
            edges={"every input is 0: the sums are the biases": [(dense[0][0], [[0.0, 0.0]])]},
            mistakes={
                NO_BIAS: "add_rows(row, self.biases) => row",
                "It adds the bias once for every input. Add it once.": (
                    "self.biases) => *[self.biases] * len(self.weights))"
                ),
                "It applies the activation function. z is the sum before that.": (
                    "=> self.forward(inputs)"
                ),
                "Every message adds into the same sums. Start each from a copy of the biases.": (
                    "=> [add_rows(self.biases, *multiply(inputs, self.weights))] * len(inputs)"
                ),
            },
        ),
        "Layer.gradient": Task(
            dense,
            edges={
                "an input is 0: its row of the gradient is 0": [
                    (dense[0][0], [[0.0, 1.0]], [[0.5, -1.0]])
                ]
            },
            mistakes={
                **BIAS_GRADIENT,
                "Only the last message counts. Each one adds to the gradient: use +=, and not =.": [
                    "=> Layer.gradient(self, inputs[-1:], errors[-1:])",
                    "transpose(inputs), errors => transpose(inputs[-1:]), errors[-1:]",
                ],
                "Only the first message counts. Add up the whole batch.": (
                    "=> Layer.gradient(self, inputs[:1], errors[:1])"
                ),
                "The weights' gradient is transposed. It has a row for each input.": (
                    "transpose(inputs), errors => transpose(errors), inputs"
                ),
                "It does not multiply δ by the inputs.": (
                    "transpose(inputs) => [[1] * len(inputs)] * len(self.weights)"
                ),
            },
            view=gradient,
        ),
        "Layer.pass_back": Task(
            [(one, errors) for one, _, errors in dense],
            edges={"every error is 0: so is every gradient": [(dense[0][0], [[0.0, 0.0]])]},
            mistakes={
                "It uses the weights as the forward pass does. Going back, input i sums over "
                "row i: transpose them.": "transpose(self.weights) => self.weights",
                "It adds up the batch. Each message has a row of its own.": [
                    "multiply(errors => multiply([add_rows(*errors)]"
                ],
            },
        ),
        "Layer.update": moving,
        "Layer.update of terms": moving._replace(
            ordinary=[update(3, terms([0], [1], [2]), rate) for rate in rates]
            + [update(3, terms([0, 2]), 0.5)],
            edges={
                "a row is in several terms: it moves by their sum": [
                    update(3, terms([0, 1], [1]), 0.5)
                ]
            },
        ),
        "SparseLayer.sums": Task(
            [(one, inputs) for one, inputs, _ in sparse],
            edges={"a message has no words: its sums are the biases": [no_words[:2]]},
            mistakes={
                NO_BIAS: "self.biases, => [0.0] * len(self.biases),",
                "It takes the positions for input values. Each names a row of weights to add.": [
                    "=> Layer.sums(self, inputs)",
                    "self.weights[i] => [i * w for w in self.weights[i]]",
                ],
                "A message's sums start from the last message's. Start each from the biases.": (
                    "for ones in inputs => for ones in [sum(inputs[: n + 1], []) for n in "
                    "range(len(inputs))]"
                ),
                "It adds the first few rows. Add the rows that the positions name.": (
                    "in ones => in range(len(ones))"
                ),
                "It adds the bias once for every word. Add it once.": (
                    "self.biases, => *[self.biases] * len(ones),"
                ),
            },
        ),
        "SparseLayer.gradient": Task(
            sparse,
            edges={"a message has no words: its δ still goes to the biases": [no_words]},
            mistakes={
                **BIAS_GRADIENT,
                "When two messages have the same word, its row gets only one δ. It gets "
                "their sum.": [
                    "add_rows(rows[i], error) => error",
                    "add_rows(rows[i], error) => rows[i]",
                ],
                "The biases get δ once for every word. They get it once for each message.": (
                    "add_rows(*errors) => add_rows(*rows.values())"
                ),
            },
            view=gradient,
        ),
        "Network.forward": Task(
            [net[:2] for net in nets],
            edges={positions: [sparse_net[:2]]},
            mistakes={
                "It leaves out the inputs, which are entry 0 of the list.": (
                    "return activations => return activations[1:]"
                ),
                "It returns the output alone. Backpropagation needs every layer's activations.": (
                    "return activations => return activations[-1]"
                ),
                "It gives every layer the network's inputs. Each reads the layer before.": (
                    "activations[-1] => inputs"
                ),
                "It applies no activation function. Use each layer's `forward`.": (
                    "layer.forward => layer.sums"
                ),
            },
            locate=first_layer_to_differ,
        ),
        "Network.backward": Task(
            [backward(*net) for net in nets],
            edges={positions: [backward(*sparse_net)]},
            mistakes=BACKWARD,
            view=gradients,
            locate=first_step_to_differ,
        ),
    }
