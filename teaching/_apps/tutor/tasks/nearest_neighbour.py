"""Similarity, and the vote."""

from itertools import product
from random import Random
from typing import Any

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.values import plain
from teaching.classifier import HAM, SPAM


def in_any_order(positions: Any, *arguments: Any) -> Any:
    """Return some positions, sorted."""
    positions = plain(positions)
    return sorted(positions) if isinstance(positions, list | set) else positions


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    sizes = [(1, 4, 3), (2, 4, 5), (3, 3, 3), (2, 2, 7), (2, 7, 2)]
    sizes += [
        (random.randint(1, 4), random.randint(5, 13), random.randint(5, 13)) for _ in range(8)
    ]
    tenths = [n / 10 for n in range(1, 10)]
    votes = [list(labels) for n in (3, 1) for labels in product([SPAM, HAM], repeat=n)]
    votes += [random.choices([SPAM, HAM], k=k) for k in (5, 5, 7, 7)] + [[SPAM] * 2]

    task = tasks["overlap"] = tasks["jaccard"] = tasks["cosine"] = Task([(3, 4, 9), *sizes])
    task.edge("nothing is shared: the similarity is 0", (0, 4, 3))
    task.edge("a message has no terms: return 0 before dividing", (0, 0, 3), (0, 4, 0), (0, 0, 0))

    task = tasks["nearest"] = Task(
        [([0.2, 0.9, 0.5], 1), ([0.2, 0.9, 0.5], 2), ([0.1, 0.2, 0.9, 0.5, 0.7], 3)]
        + [(random.sample(tenths, random.randint(5, 8)), k) for k in (1, 2, 2, 3, 3, 3, 4, 4)],
        view=in_any_order,
    )
    task.usual(
        "others tie with the k-th: all of them are included",
        ([0.5, 0.5, 0.1], 1),
        ([0.2, 0.9, 0.5, 0.5], 2),
        ([0.4, 0.4, 0.8, 0.4, 0.4], 2),
    )
    task.usual(
        "two of the best k are equal: each takes a place, under its own position",
        ([0.9, 0.2, 0.9, 0.5], 2),
        ([0.7, 0.7, 0.1, 0.5, 0.3], 3),
    )
    task.edge(
        "fewer than k are above 0: a similarity of 0 is never a neighbour",
        ([0.0, 0.4, 0.0], 2),
        ([0.3, 0.0, 0.6, 0.0], 3),
    )
    task.edge("no similarity is above 0: there are no neighbours", ([0.0, 0.0], 1), ([0.0], 3))
    task.edge("k is more than there are messages: all above 0 are neighbours", ([0.3, 0.6], 5))

    task = tasks["vote"] = Task([(labels, len(labels)) for labels in votes])
    task.edge(
        "the vote is level: it is UNDECIDED, whatever the order of the labels",
        ([SPAM, HAM], 2),
        ([HAM, SPAM], 2),
        ([HAM, SPAM, SPAM, HAM], 3),
    )
    task.edge(
        "k is 1 and the neighbours disagree: it is UNDECIDED, even with a majority",
        ([SPAM, SPAM, HAM], 1),
        ([HAM, SPAM, HAM], 1),
    )
    task.edge("k is 1 and several neighbours agree: their label wins", ([HAM, HAM, HAM], 1))
    task.edge(
        "there are more or fewer neighbours than k: all that there are vote",
        ([SPAM, SPAM, HAM, HAM, HAM], 3),
        ([HAM, HAM, SPAM, SPAM, SPAM], 2),
        ([SPAM], 3),
        ([HAM], 3),
    )
    task.edge("there are no neighbours: it is UNDECIDED", ([], 1), ([], 3))
