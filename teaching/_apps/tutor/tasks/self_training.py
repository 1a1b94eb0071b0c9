"""Self-training, and expectation maximisation."""

from random import Random
from typing import Any

from teaching._apps.learners.equality import same
from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks import draws
from teaching._apps.tutor.values import plain
from teaching.naive_bayes import NaiveBayes
from teaching.semi_supervised.self_training import self_train

# What "tea" is taken for here depends on which messages were added before it.
CHAIN = [
    ["tea", "tea", "tea", "now"],
    ["win", "win", "tea", "tea"],
    ["ok", "moon"],
    ["tea", "cash"],
]


def drawn(random: Random, confidence: float, rounds: int) -> tuple[Any, ...]:
    """Return the arguments for self-training in which no tie between messages matters."""
    while True:
        training = draws.training_set(random)
        pool = [draws.message(random, draws.WORDS + draws.NEW_WORDS[:2], 4) for _ in range(7)]
        start = NaiveBayes(alpha=0.7).fit(*training)
        ends = [plain(self_train(start, order, confidence, rounds)) for order in (pool, pool[::-1])]
        if same(*ends) and all(map(start.can_score, pool)):
            return draws.model(training, "alpha=0.7"), pool, confidence, rounds


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    start, pool = draws.model(draws.PLAIN_SET), [["win", "tea"], ["lunch", "ok", "ok"]]
    doubtful = [["tea", "win"], ["ok", "ok"], ["win", "now", "win"]]

    task = tasks["self_train"] = Task(
        [(start, pool, 0.5, 1), *(drawn(random, 0.5, 1) for _ in range(4))], view=draws.learned
    )
    task.usual(
        "`confidence` is high: a message whose class has a lower posterior is not added",
        (start, doubtful, 0.77, 1),
        *(drawn(random, confidence, 1) for confidence in (0.67, 0.77, 0.91)),
    )
    task.usual(
        "there are several rounds: each adds a portion, the surest first, and refits",
        *((start, CHAIN, 0.5, rounds) for rounds in (2, 3)),
        (start, [["win", "lunch"], ["win", "tea"], ["now", "ok"]], 0.5, 3),  # the ranking changes
        *(drawn(random, 0.5, rounds) for rounds in (2, 2, 3, 3, 4)),
    )
    task.usual(
        "a message is too unsure at first: it waits for a later round",
        (start, doubtful, 0.77, 2),
        *(drawn(random, *plan) for plan in [(0.77, 2), (0.83, 3), (0.91, 2), (0.67, 4)]),
    )
    task.edge(
        "a message has no known word: it is undecided, whatever the prior says",
        (start, [["zebra"], ["win"]], 0.5, 1),
    )
    task.edge(
        "the classes tie on a message: it is undecided",
        (draws.model(draws.EVEN), [["now"]], 0.5, 1),
    )
    task.edge("a message has no words: it is left out", (start, [[], *pool], 0.5, 1))
    task.edge("the pool is empty: the counts are the same", (start, [], 0.5, 2))
    task.edge(
        "there are more rounds than messages: the last rounds add nothing", (start, pool, 0.5, 4)
    )

    task = tasks["expectation_maximisation"] = Task(
        [(start, pool, 1), *((*drawn(random, 0.5, 1)[:2], 1) for _ in range(3))], view=draws.learned
    )
    task.usual(
        "there are several steps: each finds the shares anew, and adds them to the labelled counts",
        (start, pool, 2),
        (start, CHAIN, 3),
        (*drawn(random, 0.5, 1)[:2], 2),
    )
    task.edge("there are no steps: only the vocabulary grows", (start, pool, 0))
    task.edge("the pool is empty: the counts are the same", (start, [], 2))
    task.edge("a message has no words: it counts in the classes' sizes", (start, [[], *pool], 1))
