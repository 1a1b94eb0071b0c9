"""Activations and losses."""

from itertools import pairwise
from random import Random

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks.draws import one_hot, vector

ANY_SUM = "a sum is negative or above 1: z is any number, and not a probability"
LOGS = "p rounds to 0 or 1, so work from z and never take the logarithm of p"


def shares(random: Random, size: int) -> list[float]:
    """Return probabilities that add up to 1."""
    cuts = [0, *sorted(random.sample(range(1, 20), size - 1)), 20]
    return [(high - low) / 20 for low, high in pairwise(cuts)]


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    sizes = 2, 2, 3, 3, 4, 5
    sums = [2.5, -2.5, 0.4, -0.4, *vector(random, 6, -5, 5)]
    rows = [vector(random, n, -3, 3) for n in sizes]
    chances = [[0.75, 0.25], *(shares(random, n) for n in sizes)]
    incoming = [(p, vector(random, len(p))) for p in chances]
    return {
        "relu": Task(
            sums,
            edges={
                "z is 0: the answer is 0": [0.0],
                "z is large: there is no upper limit": [1000.0, -1000.0],
            },
        ),
        "relu_slope": Task(
            [2.5, 0.0, 0.4, 1.0, *vector(random, 4, 0.1, 5)],
            edges={"the activation is tiny: any positive one has the slope 1": [1e-6]},
        ),
        "sigmoid": Task(
            [0.0, 1.0, -1.0, *sums],
            edges={
                "z is fairly large: σ(z) is not yet 0 or 1": [12.0, -12.0, 18.0, -18.0],
                "z is very negative: e^−z overflows, so use e^z / (e^z + 1) there": [
                    -1000.0,
                    -720.0,
                ],
                "z is very large: e^z overflows, so use 1 / (1 + e^−z) there": [1000.0, 720.0],
            },
        ),
        "sigmoid_slope": Task(
            [0.5, 0.25, *(n / 20 for n in random.sample(range(1, 20), 6))],
            edges={"the activation is 0 or 1: the slope is 0": [0.0, 1.0]},
        ),
        "softmax": Task(
            [[1.0, 2.0], [0.0, 0.0], *rows],
            edges={
                "the sums are far from 0: e^z overflows or is 0, so subtract the largest z first": [
                    [1000.0, 999.0],
                    [-1000.0, -1001.0],
                ],
                "the sums are far apart: subtract the largest z, so that no e^z overflows": [
                    [1000.0, 0.0],
                    [-1000.0, 1000.0],
                ],
                "there is one sum: its probability is 1": [[3.0]],
            },
        ),
        "softmax_jacobian": Task(
            chances, edges={"one class is certain: every slope is 0": [[1.0, 0.0], [1.0]]}
        ),
        "relu_backward": Task(
            [([2.5, 0.0], [3.0, 4.0]), ([0.5, 0.0, 1.5], [-2.0, -1.0, 0.5])]
            + [([max(0.0, z) for z in row], vector(random, len(row))) for row in rows],
            edges={"every unit is off: every gradient is 0": [([0.0, 0.0], [1.0, -1.0])]},
        ),
        "sigmoid_backward": Task(
            [([0.5], [2.0]), *incoming],
            edges={"a unit is at 0 or 1: its gradient is 0": [([0.0, 1.0], [1.0, -1.0])]},
        ),
        "softmax_backward": Task(
            [([0.75, 0.25], [0.0, -4.0]), *incoming],
            edges={
                "the incoming gradients are equal: they cancel to 0": [([0.75, 0.25], [2.0, 2.0])]
            },
        ),
        "cross_entropy": Task(
            [(vector(random, n, 0.1, 0.9), one_hot(random, n)) for n in sizes],
            usual={ANY_SUM: [(row, one_hot(random, len(row))) for row in rows]},
            edges={
                f"the sums are far apart: {LOGS}. log p = z − log Σ e^z": [
                    ([-1000.0, 1000.0], [1.0, 0.0]),
                    ([-1000.0, 1000.0], [0.0, 1.0]),
                    ([50.0, 0.0], [0.0, 1.0]),
                ],
                "the sums are far from 0: e^z overflows or is 0, so use `log_sum_exp`": [
                    ([1000.0, 999.0], [1.0, 0.0]),
                    ([-1000.0, -999.0], [1.0, 0.0]),
                ],
            },
        ),
        "binary_cross_entropy": Task(
            [(z, y) for z in (0.4, *vector(random, 2, 0.1, 0.9)) for y in (1.0, 0.0)],
            usual={ANY_SUM: [(z, float(n % 3 > 0)) for n, z in enumerate([0.0, *sums])]},
            edges={
                f"z is far from 0: {LOGS}. σ(z) is the first of softmax(z, 0)": [
                    (z, y) for z in (-1000.0, 1000.0, 50.0, -50.0) for y in (1.0, 0.0)
                ]
            },
        ),
        "output_error": Task(
            [([0.75, 0.25], [0.0, 1.0]), *((p, one_hot(random, len(p))) for p in chances[1:])],
            edges={
                "there is one sigmoid output: the formula is the same": [
                    ([0.75], [1.0]),
                    ([0.75], [0.0]),
                ]
            },
        ),
    }
