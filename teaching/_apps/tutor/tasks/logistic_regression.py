"""One neuron, on a dict of weights."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task, named
from teaching._apps.tutor.tasks.draws import WORDS, message, vector
from teaching._apps.tutor.values import Record


def stepped(bias: Any, weights: Any, *arguments: Any) -> Record:
    """Return the weights as they were left, and the bias that was returned."""
    return Record("Step", weights=weights, bias=bias)


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""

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

    task = tasks["input_vector"] = Task(
        [(["win", "cash"], importance), (["win", "cash", "win"], importance)]
        + [(message(random, WORDS[:4]), table(WORDS[:5], 0.2)) for _ in range(6)]
    )
    task.usual("a word has no importance: it is left out", (["win", "tea", "cash"], importance))
    task.edge("a word's importance is 0: it is left out", (["win", "the"], importance))
    task.edge(
        "no word is left: the vector is empty, with no length to divide by",
        *((words, importance) for words in ([], ["tea"], ["the"])),
    )

    task = tasks["weighted_sum"] = Task(sums)
    task.edge("there are no inputs: z is the bias", (weights, 0.5, {}))

    task = tasks["gradient_step"] = Task(steps, view=stepped, changes=True)
    task.edge(
        "there are no inputs: only the bias moves",
        (named("weights", str(weights)), 0.5, {}, 1.0, 2.0),
    )
