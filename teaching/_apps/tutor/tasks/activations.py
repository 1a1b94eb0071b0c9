"""Activations and losses."""

from itertools import pairwise
from random import Random

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks.draws import RANGE, one_hot, vector

ANY_SUM = "a sum is negative, or above 1"
LOGS = "p rounds to 0 or 1, so work from z and never take the logarithm of p"


def shares(random: Random, size: int) -> list[float]:
    """Return probabilities that add up to 1."""
    cuts = [0, *sorted(random.sample(range(1, 20), size - 1)), 20]
    return [(high - low) / 20 for low, high in pairwise(cuts)]


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    sizes = 2, 2, 3, 3, 4, 5
    sums = [2.5, -2.5, 0.4, -0.4, *vector(random, 6, -5, 5)]
    rows = [vector(random, n, -3, 3) for n in sizes]
    chances = [[0.75, 0.25], *(shares(random, n) for n in sizes)]
    incoming = [(p, vector(random, len(p))) for p in chances]

    task = tasks["relu"] = Task(sums)
    task.edge("z is 0: the answer is 0", 0.0)

    tasks["relu_slope"] = Task([2.5, 0.0, 0.4, 1.0, *vector(random, 4, 0.1, 5)])

    task = tasks["sigmoid"] = Task([0.0, 1.0, -1.0, *sums])
    task.edge("z is fairly large: σ(z) is not yet 0 or 1", 12.0, -12.0, 18.0, -18.0)
    task.edge("z is very negative: e^−z overflows, so use e^z / (e^z + 1)", -1000.0, -720.0)
    task.edge("z is very large: e^z overflows, so use 1 / (1 + e^−z)", 1000.0, 720.0)

    tasks["sigmoid_slope"] = Task([0.5, 0.25, *(n / 20 for n in random.sample(range(1, 20), 6))])

    task = tasks["softmax"] = Task([[1.0, 2.0], [0.0, 0.0], *rows])
    task.edge(
        f"the sums are far from 0: {RANGE}", [1000.0, 999.0], [-1000.0, -1001.0], [-1000.0, 9.0]
    )

    tasks["softmax_jacobian"] = Task(chances)
    tasks["relu_backward"] = Task(
        [([2.5, 0.0], [3.0, 4.0]), ([0.5, 0.0, 1.5], [-2.0, -1.0, 0.5])]
        + [([max(0.0, z) for z in row], vector(random, len(row))) for row in rows]
    )
    tasks["sigmoid_backward"] = Task([([0.5], [2.0]), *incoming])
    tasks["softmax_backward"] = Task([([0.75, 0.25], [0.0, -4.0]), *incoming])

    task = tasks["cross_entropy"] = Task(
        [(vector(random, n, 0.1, 0.9), one_hot(random, n)) for n in sizes]
    )
    task.usual(ANY_SUM, *((row, one_hot(random, len(row))) for row in rows))
    task.edge(
        f"the sums are far apart: {LOGS}. log p = z − log Σ e^z",
        *(([-1000.0, 1000.0], targets) for targets in ([1.0, 0.0], [0.0, 1.0])),
    )
    task.edge(
        "the sums are far from 0: e^z overflows or is 0, so use `log_sum_exp`",
        ([1000.0, 999.0], [1.0, 0.0]),
        ([-1000.0, -999.0], [1.0, 0.0]),
    )

    task = tasks["binary_cross_entropy"] = Task(
        [(z, y) for z in (0.4, *vector(random, 2, 0.1, 0.9)) for y in (1.0, 0.0)]
    )
    task.usual(ANY_SUM, *((z, float(n % 3 > 0)) for n, z in enumerate([0.0, *sums])))
    task.edge(
        f"z is far from 0: {LOGS}. σ(z) is the first of softmax(z, 0)",
        *((z, y) for z in (-1000.0, 1000.0, 50.0, -50.0) for y in (1.0, 0.0)),
    )

    task = tasks["output_error"] = Task(
        [([0.75, 0.25], [0.0, 1.0]), *((p, one_hot(random, len(p))) for p in chances[1:])]
    )
    task.edge("there is one sigmoid output: the formula is the same", ([0.75], [0.0]))
