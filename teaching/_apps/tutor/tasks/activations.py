"""Activations and losses."""

from itertools import pairwise
from random import Random

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks.draws import one_hot, vector

TWICE = "It applies the sigmoid again, but an activation is σ(z) already. The slope is a·(1 − a)."
NO_INCOMING = (
    "It returns the slopes alone. The chain rule multiplies each by the incoming gradient."
)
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
            mistakes={
                "It keeps the negative values, as `min` does. Keep the positive ones.": "> => <",
                "It returns the slope, 1 or 0. Return z itself if it is positive.": "z if => 1 if",
                "It returns |z|. A negative z gives 0.": "else 0.0 => else -z",
            },
        ),
        "relu_slope": Task(
            [2.5, 0.0, 0.4, 1.0, *vector(random, 4, 0.1, 5)],
            edges={"the activation is tiny: any positive one has the slope 1": [1e-6]},
            mistakes={
                "Its slope is 1 even at 0, as with >=. A ReLU's output is never negative, so test "
                "with > 0.": "> => >=",
                "It returns the activation. The slope of a positive one is 1.": (
                    "1.0 if => activation if"
                ),
            },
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
            mistakes={
                "It gives 1 + e^−z, as `1 / 1 + exp(-z)` does. That whole sum belongs below the "
                "line, in brackets.": "=> 1 + math.exp(-z)",
                "It gives σ(−z): the sign in the exponent is wrong.": "=> sigmoid(-z)",
                "For a negative z it gives σ(−z). There, use e^z / (e^z + 1).": "small / => 1 /",
            },
        ),
        "sigmoid_slope": Task(
            [0.5, 0.25, *(n / 20 for n in random.sample(range(1, 20), 6))],
            edges={"the activation is 0 or 1: the slope is 0": [0.0, 1.0]},
            mistakes={
                TWICE: [
                    "activation => sigmoid(activation)",
                    "activation * => sigmoid(activation) *",
                    "- activation => - sigmoid(activation)",
                ],
                "That is the slope of tanh. The sigmoid's is a·(1 − a).": "=> 1 - activation**2",
            },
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
            mistakes={
                "It never divides by the total, so its answers do not add up to 1.": [
                    "/ total =>",
                    "/ total => && - largest =>",
                ],
                "It divides by the sum of the z. Divide by the sum of their powers.": [
                    "sum(powers) => sum(sums)",
                    "=> [z / sum(sums) for z in sums]",
                ],
                "It subtracts the largest on one side of the line only.": [
                    "sum(powers) => sum(map(math.exp, sums))",
                    "power / total => power * math.exp(largest) / total",
                ],
                "It takes the sigmoid of each z alone.": "=> [sigmoid(z) for z in sums]",
                "It favours the smallest z: the sign in the exponent is wrong.": (
                    "z - largest => largest - z"
                ),
            },
        ),
        "softmax_jacobian": Task(
            chances,
            edges={"one class is certain: every slope is 0": [[1.0, 0.0], [1.0]]},
            mistakes={
                "It keeps only the diagonal. Raising one z lowers every other p, by p_i·p_j.": (
                    "((i == j) - p_j) => (i == j) * (1 - p_j)"
                ),
                "Off the diagonal it has the wrong sign. Those entries are −p_i·p_j.": (
                    "p_i * ( => p_i * abs("
                ),
                "It uses the diagonal's formula everywhere. Off it, the entry is −p_i·p_j.": [
                    "(i == j) => 1",
                    "(i == j) - p_j => 1 - p_i",
                ],
                "It uses −p_i·p_j on the diagonal too. There, the entry is p_i·(1 − p_i).": (
                    "(i == j) => 0"
                ),
                "It applies softmax again, but the activations are p already.": (
                    "enumerate(activations) => enumerate(softmax(activations))"
                ),
                "It finds the diagonal by comparing values, so equal ones fool it. Compare "
                "positions.": "i == j => p_i == p_j",
            },
        ),
        "relu_backward": Task(
            [([2.5, 0.0], [3.0, 4.0]), ([0.5, 0.0, 1.5], [-2.0, -1.0, 0.5])]
            + [([max(0.0, z) for z in row], vector(random, len(row))) for row in rows],
            edges={"every unit is off: every gradient is 0": [([0.0, 0.0], [1.0, -1.0])]},
            mistakes={
                "It lets every gradient through, as a test with >= 0 does. A unit at 0 "
                "is off.": "=> list(incoming)",
                NO_INCOMING: "gradient * =>",
                "It multiplies by the activation. Multiply by the slope, 1 or 0.": (
                    "relu_slope(a) => a"
                ),
                "It switches on the sign of the gradient. The activation decides.": [
                    "relu_slope(a) => relu_slope(gradient)",
                    "gradient * => relu(gradient) *",
                ],
            },
        ),
        "sigmoid_backward": Task(
            [([0.5], [2.0]), *incoming],
            edges={"a unit is at 0 or 1: its gradient is 0": [([0.0, 1.0], [1.0, -1.0])]},
            mistakes={
                TWICE: "sigmoid_slope(a) => sigmoid_slope(sigmoid(a))",
                NO_INCOMING: "gradient * =>",
                "It multiplies by the activation. Multiply by the slope, a·(1 − a).": (
                    "sigmoid_slope(a) => a"
                ),
                "It exchanges the activations and the incoming gradient.": (
                    "a, gradient in => gradient, a in"
                ),
            },
        ),
        "softmax_backward": Task(
            [([0.75, 0.25], [0.0, -4.0]), *incoming],
            edges={
                "the incoming gradients are equal: they cancel to 0": [([0.75, 0.25], [2.0, 2.0])]
            },
            mistakes={
                "It treats each unit alone, but p·(1 − p) is only the Jacobian's diagonal. Every z "
                "moves every p.": "=> [g * p * (1 - p) for p, g in zip(activations, incoming)]",
                "It subtracts the plain sum of the incoming gradients. Weigh each by its p.": (
                    "=> [p * (g - sum(incoming)) for p, g in zip(activations, incoming)]"
                ),
                "It returns p − incoming. That shortcut is for the targets of "
                "cross-entropy alone.": "=> [p - g for p, g in zip(activations, incoming)]",
            },
        ),
        "cross_entropy": Task(
            [([0.0, 0.0], [1.0, 0.0]), ([1.0, 2.0], [0.0, 1.0])]
            + [(row, one_hot(random, len(row))) for row in rows],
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
            mistakes={
                "It takes the mean over the classes. Take the sum.": "y * => y / len(sums) *",
                "It adds up −log p for every class. Multiply each by its target.": "y * =>",
                "It takes the sums for log p. log p is z − log Σ e^z.": "log_total - z => -z",
                "It takes p from a sigmoid of each sum. Here p is the softmax of them all.": (
                    "(log_total - z) => math.log(1 + math.exp(-z))"
                ),
                "It takes no logarithm of p.": "(log_total - z) => -math.exp(z - log_total)",
            },
        ),
        "binary_cross_entropy": Task(
            [
                (0.0, 1.0),
                (1.0, 1.0),
                (1.0, 0.0),
                *((z, float(n % 3 > 0)) for n, z in enumerate(sums)),
            ],
            edges={
                f"z is far from 0: {LOGS}. σ(z) is the first of softmax(z, 0)": [
                    (z, y) for z in (-1000.0, 1000.0, 50.0, -50.0) for y in (1.0, 0.0)
                ]
            },
            mistakes={
                "It exchanges the classes: the target 1 goes with log p.": "[z, 0] => [0, z]",
                "It leaves out the term for the target 0: (1 − y) · log(1 − p).": "1 - target => 0",
                "One of its two terms has the wrong sign.": [
                    "1 - target => target - 1",
                    "[target, => [-target,",
                ],
                "It takes the target to be 1, whatever it is.": "[target, 1 - target] => [1, 0]",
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
            mistakes={
                "It gives y − p, the opposite sign, so training would climb the loss. It "
                "is p − y.": "p - y => y - p",
                "It multiplies by the slope p·(1 − p). With cross-entropy, that cancels.": (
                    "p - y => (p - y) * p * (1 - p)"
                ),
                "That is ∂loss/∂p. ∂loss/∂z is p − y.": "p - y => -y / p",
            },
        ),
    }
