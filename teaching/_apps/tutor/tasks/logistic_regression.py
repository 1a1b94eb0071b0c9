"""One neuron, on a dict of weights."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task, named
from teaching._apps.tutor.tasks.draws import WORDS, message, vector
from teaching._apps.tutor.values import Record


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
            usual={
                "a word has no importance: it is left out": [(["win", "tea", "cash"], importance)]
            },
            edges={
                "a word's importance is 0: it is left out": [(["win", "the"], importance)],
                "no word is left: the vector is empty, with no length to divide by": [
                    (words, importance) for words in ([], ["tea"], ["the"])
                ],
            },
        ),
        "weighted_sum": Task(
            sums, edges={"there are no inputs: z is the bias": [(weights, 0.5, {})]}
        ),
        "gradient_step": Task(
            steps,
            edges={
                "there are no inputs: only the bias moves": [
                    (named("weights", str(weights)), 0.5, {}, 1.0, 2.0)
                ]
            },
            view=stepped,
            changes=True,
        ),
    }
