"""Layers, forward and backward."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Code, Task, the_object
from teaching._apps.tutor.tasks import networks
from teaching._apps.tutor.tasks.draws import matrix, one_hot, vector

SQUARE = [(2, 2, 1), (2, 2, 2), (3, 3, 1), (3, 3, 2), (2, 2, 3)]
OBLONG = [(3, 2, 1), (2, 3, 2), (4, 2, 3), (1, 2, 2), (3, 1, 2)]
UNEQUAL = "the layer has more inputs than units, or fewer: the weights have a row for each input"


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function. A shape is (inputs, units, messages)."""
    dense, oblong = (
        [
            (networks.layer(random, n, m), matrix(random, b, n), matrix(random, b, m))
            for n, m, b in shapes
        ]
        for shapes in (SQUARE, OBLONG)
    )
    ones = [[[0, 2]], [[1], [0, 3]], [[0, 1, 3], [1, 2], [1]], [[2, 3], [2, 3]], [[3], [0], [1, 2]]]
    sparse = [
        (networks.layer(random, 4, 2, "SparseLayer"), x, matrix(random, len(x), 2)) for x in ones
    ]
    no_words = sparse[0][0], [[], [1]], matrix(random, 2, 2)
    rates = 0.5, 0.1, 2.0, 0.25

    def update(rows: int, weights: Any, rate: float) -> tuple[Any, ...]:
        return (
            networks.layer(random, rows, 2),
            Code(f"Gradient({weights}, {vector(random, 2)})"),
            rate,
        )

    def passes(sizes: list[int], hidden: str, batch: int, first: str = "Layer") -> tuple[Any, ...]:
        inputs = matrix(random, batch, sizes[0]) if first == "Layer" else [[0, 2], [2]]
        targets = [one_hot(random, max(2, sizes[-1]))[: sizes[-1]] for _ in inputs]
        return networks.network(random, sizes, hidden, first), inputs, targets

    def backward(net: Code, inputs: Any, targets: Any) -> tuple[Any, ...]:
        return net, Code(f"network.forward({inputs})"), targets

    nets = [passes([2, 2, 2], "sigmoid", 1), passes([2, 2, 2], "sigmoid", 2), passes([2, 1], "", 3)]
    nets += [passes([2, 3, 2], "relu", 3), passes([3, 2, 1], "sigmoid", 2)]
    nets += [passes([2, 2, 2, 2], "sigmoid", 3), passes([2, 4, 3, 1], "relu", 2)]
    sparse_net = passes([3, 2, 2], "sigmoid", 2, "SparseLayer")
    positions = "the first layer is a SparseLayer: its inputs are positions, so use its own methods"
    sizes = [(3, 2, 0.5), (2, 5, 1.0), (1, 1, 0.5), (40, 25, 0.5), (20, 50, random.randint(2, 5))]

    tasks["weight_initialiser"] = Task(
        [(*size, Code("Random(0)")) for size in sizes], view=networks.spread
    )

    task = tasks["Layer.sums"] = Task([(one, inputs) for one, inputs, _ in dense])
    task.usual(UNEQUAL, *((one, inputs) for one, inputs, _ in oblong))

    task = tasks["Layer.gradient"] = Task(dense, view=networks.gradient)
    task.usual(UNEQUAL, *oblong)
    task.edge(
        "an input is 0: its row of the gradient is 0", (dense[0][0], [[0.0, 1.0]], [[0.5, -1.0]])
    )

    task = tasks["Layer.pass_back"] = Task([(one, errors) for one, _, errors in dense])
    task.usual(UNEQUAL, *((one, errors) for one, _, errors in oblong))

    task = tasks["Layer.update"] = Task(
        [update(n, matrix(random, n, 2), rate) for n, rate in zip((2, 3, 1, 3), rates)],
        view=the_object,
        changes=True,
    )
    task.usual(
        "the gradient is a dict: only the rows that it names move, as in `rows()`",
        *(update(3, dict(zip(rows, matrix(random, 2, 2))), 0.5) for rows in ([2], [2, 0], [])),
    )

    task = tasks["SparseLayer.sums"] = Task([(one, inputs) for one, inputs, _ in sparse])
    task.edge("a message has no words: its sums are the biases", no_words[:2])

    task = tasks["SparseLayer.gradient"] = Task(sparse, view=networks.gradient)
    task.edge("a message has no words: its δ still goes to the biases", no_words)

    task = tasks["Network.forward"] = Task(
        [net[:2] for net in nets], locate=networks.first_layer_to_differ
    )
    task.usual(positions, sparse_net[:2])

    task = tasks["Network.backward"] = Task(
        [backward(*net) for net in nets],
        view=networks.gradients,
        locate=networks.first_step_to_differ,
    )
    task.usual(positions, backward(*sparse_net))
