"""Making small layers and networks, and reading what a learner's code does with them."""

from itertools import pairwise
from random import Random
from typing import Any

from teaching._apps.learners.equality import same
from teaching._apps.tutor.task import Code, named
from teaching._apps.tutor.tasks.draws import matrix, vector
from teaching._apps.tutor.values import Record, Unfit, is_number, plain


def made(
    random: Random, inputs: int, units: int, kind: str, activation: str, depth: int = 0
) -> str:
    """Return the source of a layer. Its biases are positive, so that few ReLUs are off."""
    biases = vector(random, units, 0.1, 0.6)
    if activation == "relu":  # a digit that no product has keeps each sum off the kink at 0
        biases = [round(bias + 0.003 / 100**depth, 9) for bias in biases]
    return f"{kind}({matrix(random, inputs, units)}, {biases}, {activation!r})"


def layer(random: Random, inputs: int, units: int, kind: str = "Layer") -> Code:
    """Return one layer."""
    return named("layer", made(random, inputs, units, kind, "sigmoid"))


def network(
    random: Random, sizes: list[int], hidden: str, first: str = "Layer", *setup: str
) -> Code:
    """Return a network that ends in a softmax, or in one sigmoid unit."""
    activations = [hidden] * (len(sizes) - 2) + ["softmax" if sizes[-1] > 1 else "sigmoid"]
    kinds = [first] + ["Layer"] * len(sizes)
    layers = [
        made(random, *shape, kinds[n], activations[n], n) for n, shape in enumerate(pairwise(sizes))
    ]
    return named("network", f"Network([{', '.join(layers)}])", *setup)


def gradient(result: Any, of: Any, *arguments: Any) -> Record:
    """Return a Gradient with its weights as a matrix, whatever form they came in."""
    rows = len(of.weights)
    if isinstance(result.weights, dict):
        weights = [result.row(i) for i in range(max([rows - 1, *result.weights]) + 1)]
    else:
        weights = result.weights
    return Record("Gradient", weights=weights, biases=result.biases)


def gradients(results: Any, of: Any, *arguments: Any) -> Any:
    """Return each layer's Gradient. If they are reversed or too few, they are shown as they fit."""
    if not isinstance(results, list | tuple):
        return Unfit(plain(results))

    def owner(n: int, result: Any) -> Any:
        layers = [*of.layers[n:], *of.layers]
        return next((one for one in layers if len(one.biases) == len(result.biases)), layers[0])

    return [gradient(result, owner(n, result)) for n, result in enumerate(results)]


def first_layer_to_differ(expected: Any, got: Any) -> str:
    """Say which entry of a forward pass is the first to be wrong."""
    if not isinstance(got, list) or len(got) != len(expected):
        return ""
    n = next(n for n in range(len(got)) if not same(expected[n], got[n]))
    return (
        f"The first entry that is wrong is {n}: "
        f"{f'the output of layer {n - 1}' if n else 'the inputs'}."
    )


def first_step_to_differ(expected: Any, got: Any) -> str:
    """Say where a backward pass first goes wrong. A bias's gradient is δ, so it shows the step."""
    if not isinstance(got, list) or len(got) != len(expected):
        return ""
    n = max(n for n in range(len(got)) if not same(expected[n], got[n]))
    last = n == len(got) - 1
    where = "the output layer" if last else f"layer {n}, counting from 0"
    if same(expected[n]["biases"], got[n]["biases"]):
        step = "δ is right, but the weights' gradient x · δ is not"
    else:
        step = (
            "the δ that it is given is not (p − y) / batch size"
            if last
            else "the δ that is passed down to it is wrong"
        )
    return f"Going backward, the first to differ is {where}: {step}."


def spread(result: Any, inputs: int, units: int, limit: float, random: Random) -> Any:
    """Judge starting weights by what they must be like, since any way of drawing them will do."""
    rows = plain(result)
    drawn = [weight for row in rows for weight in [*row]]
    if not all(map(is_number, drawn)):
        return Unfit(rows)
    drawn.sort()
    shape, many = [len(row) for row in rows], len(drawn) >= 1000
    # How far the share below each weight is from what an even draw gives. By chance, under 0.09.
    gap = max(abs(n / len(drawn) - (w + limit) / (2 * limit)) for n, w in enumerate(drawn))
    faults = {
        "It has a row for each unit. There must be a row for each input.": (
            inputs != units and shape == [inputs] * units
        ),
        "It must have `inputs` rows, each of `units` weights.": shape != [units] * inputs,
        "Its weights are all equal. Equal units get equal gradients, and stay equal for ever.": (
            len(drawn) > 1 and drawn[0] == drawn[-1]
        ),
        "Its rows are all equal. Draw every weight anew.": inputs > 1 and rows[1:] == rows[:-1],
        "Its weights repeat. Draw each one anew, from all the numbers in the range.": (
            len(set(drawn)) < 0.9 * len(drawn)
        ),
        "It draws nothing from its argument `random`, so a seed cannot repeat a run.": (
            random.getstate() == Random(0).getstate()
        ),
        "Its weights are never negative. Draw from −limit to +limit.": many and drawn[0] >= 0,
        "Its weights go outside the range from −limit to +limit.": max(-drawn[0], drawn[-1])
        > limit,
        "Its weights fill only a part of the range from −limit to +limit.": (
            many and min(-drawn[0], drawn[-1]) < 0.96 * limit
        ),
        "Its weights are not spread evenly from −limit to +limit.": many and gap > 0.09,
    }
    fault = next((text for text, found in faults.items() if found), None)
    return (
        Unfit(rows, fault) if fault else f"{inputs} rows of {units}, drawn evenly within ±{limit}"
    )
