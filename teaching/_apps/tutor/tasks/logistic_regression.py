"""One neuron, on a dict of weights."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task, named
from teaching._apps.tutor.tasks.draws import WORDS, message, vector
from teaching._apps.tutor.values import Record

ERROR = "sigmoid(weighted_sum(weights, bias, inputs))"


def stepped(bias: Any, weights: Any, *arguments: Any) -> Record:
    """Return the weights as they were left, and the bias that was returned."""
    return Record("Step", weights=weights, bias=bias)


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""

    def table(words: list[str], low: float = -2) -> dict[str, float]:
        return dict(zip(words, vector(random, len(words), low, 2)))

    importance, weights = {"win": 3.0, "cash": 4.0, "ok": 1.0, "the": 0.0}, {"win": 2.0, "ok": -3.0}
    sums: list[Any] = [(weights, 0.5, {"win": 0.25})]
    sums += [
        (table(WORDS[:4]), *vector(random, 1), table(random.sample(WORDS[:4], n), 0.1))
        for n in (1, 2, 2, 3, 3, 4)
    ]
    steps = [
        (named("weights", str(w)), b, x, float(n % 2), 0.5 + n) for n, (w, b, x) in enumerate(sums)
    ]
    return {
        "input_vector": Task(
            [(["win", "cash"], importance), (["win", "cash", "win"], importance)]
            + [(message(random, WORDS[:4]), table(WORDS[:5], 0.2)) for _ in range(6)],
            edges={
                "a word has no importance: it is left out": [(["win", "tea", "cash"], importance)],
                "a word's importance is 0: it is left out": [(["win", "the"], importance)],
                "no word is left: the vector is empty, with no length to divide by": [
                    (words, importance) for words in ([], ["tea"], ["the"])
                ],
            },
            mistakes={
                "It does not scale the vector to length 1.": "/ length =>",
                "It scales so that the sum is 1. The length is the root of the sum of the "
                "squares.": "math.hypot(* => sum(",
                "It divides by the squared length. Take the root.": "/ length => / length**2",
                "It counts a repeated word again. It counts once.": [
                    "importance[word] for => importance[word] * words.count(word) for",
                    "*present.values() => *[present[w] for w in words if w in present]",
                ],
                "It gives every word the same value. Start from its importance.": (
                    "importance[word] for => 1 for"
                ),
                "It takes the length over all the words there are. Use those that are present.": (
                    "*present.values() => *importance.values()"
                ),
            },
        ),
        "weighted_sum": Task(
            sums,
            edges={"there are no inputs: z is the bias": [(weights, 0.5, {})]},
            mistakes={
                "It leaves out the bias.": "bias + =>",
                "It adds the bias for every input. Add it once.": "bias + => bias * len(inputs) +",
                "It adds the weights without multiplying them by the inputs.": "* x =>",
                "It applies the sigmoid. z is the sum before that.": (
                    "bias + => sigmoid(bias + && ]) => ]))"
                ),
                "It pairs weights and inputs by position. Pair them by word.": (
                    "=> bias + sum(w * x for w, x in zip(weights.values(), inputs.values()))"
                ),
            },
        ),
        "gradient_step": Task(
            steps,
            edges={
                "there are no inputs: only the bias moves": [
                    (named("weights", str(weights)), 0.5, {}, 1.0, 2.0)
                ]
            },
            mistakes={
                "It steps up the loss. Subtract rate · (p − y) · x.": (
                    "-= => += && bias - rate => bias + rate"
                ),
                "It takes z − y for the error. The error is σ(z) − y.": "sigmoid( => (",
                "It does not multiply a weight's step by its input.": "* x =>",
                "It leaves the bias as it was. It moves like a weight whose input is 1.": (
                    "bias - rate * error => bias"
                ),
                "It leaves `rate` out of a step.": [
                    "rate * =>",
                    "- rate * => -",
                    "-= rate * => -=",
                ],
                "It works out the error again after weights have moved. Work it out once, first.": [
                    f"error * x => ({ERROR} - target) * x",
                    f"bias - rate * error => bias - rate * ({ERROR} - target)",
                    f"rate * error => rate * ({ERROR} - target)",
                ],
                "It multiplies by the sigmoid's slope. With this loss, that cancels: δ is p − y.": (
                    f"{ERROR} - target => ((p := {ERROR}) - target) * p * (1 - p)"
                ),
                "The caller's `weights` do not change. Assign into that very dict.": (
                    "weights[word] -= =>"
                ),
            },
            view=stepped,
            changes=True,
        ),
    }
