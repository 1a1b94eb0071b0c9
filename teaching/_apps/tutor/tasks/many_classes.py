"""More than two classes."""

from random import Random

from teaching._apps.tutor.task import Code, Task
from teaching._apps.tutor.tasks.draws import vector
from teaching._apps.tutor.tasks.scores import score

TOPICS = ["food", "sport", "travel", "work"]


def rate(name: str) -> Code:
    """Return one of the rates."""
    return Code(name, f"from teaching.evaluation.scores import Score, {name}")


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    tenths = [n / 10 for n in range(1, 10)]
    scores = [
        dict(zip(random.sample(TOPICS, n), random.sample(tenths, n))) for n in (3, 3, 2, 3, 4, 4, 4)
    ]
    labels = [random.sample(TOPICS * 2, n) for n in (3, 4, 5, 6, 8)]
    averages = [
        (rate(name), [score(*random.sample(range(1, 20), 4)) for _ in range(n)])
        for n in (2, 3, 4)
        for name in ("recall", "precision")
    ]
    never_predicted, missed = score(0, 0, 3, 9), score(0, 2, 3, 7)
    precision, usual = rate("precision"), score(3, 1, 2, 6)

    task = tasks["winner"] = Task(scores)
    task.usual("the best two are equal: it is UNDECIDED", {"food": 2, "sport": 1, "work": 2})
    task.usual(
        "two that are not the best are equal: the best wins",
        *(dict(zip(TOPICS, counts)) for counts in ([1, 1, 3], [3, 1, 1])),
    )
    task.usual(
        "the scores are negative, as logarithms are",
        dict(zip(TOPICS, [-9.5, *vector(random, 1, -5, -1), -7.0])),
    )
    task.edge("the best two are within TIE: it is UNDECIDED", {"food": 0.3, "work": 0.1 + 0.2})
    task.edge("there is one class: it wins", {"food": 1})
    task.edge("there are no scores: it is UNDECIDED", {})

    task = tasks["shares"] = Task(scores)
    task.edge("every score is 0: the classes share equally", dict.fromkeys(TOPICS, 0.0))

    task = tasks["against_the_rest"] = Task([(some, some[1]) for some in labels])
    task.edge("one name is part of another: only the whole name counts", (["art", "arts"], "arts"))
    task.edge("a class is called spam: it is HAM unless it is chosen", (["spam", "work"], "work"))

    task = tasks["macro_average"] = tasks["micro_average"] = Task(averages)
    task.edge("one class's rate is 0: it counts like any other", (precision, [missed, usual]))
    task.edge(
        "some messages are undecided: they count in a class's recall, and so in the average",
        (rate("recall"), [score(3, 1, 2, 6, 4, 1), score(5, 2, 1, 4, 1, 4)]),
    )
    task.edge("one class's rate is None", (precision, [never_predicted, usual]))
    task.edge("every rate is None: so is the answer", (precision, [never_predicted] * 2))
