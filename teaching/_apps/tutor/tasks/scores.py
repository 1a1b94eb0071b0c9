"""The confusion matrix, and the rates."""

from random import Random

from teaching._apps.tutor.task import Code, Task
from teaching.classifier import HAM, SPAM, UNDECIDED

UNDEFINED = "the rate is undefined, so return None"


def score(*cells: int) -> Code:
    """Return a Score."""
    names = "tp", "fp", "fn", "tn", "undecided_spam", "undecided_ham"
    return Code(f"Score({', '.join(f'{name}={n}' for name, n in zip(names, cells))})")


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    scores = [score(3, 1, 2, 4), *(score(*random.sample(range(1, 20), 4)) for _ in range(8))]
    scores += [score(1, 6, 5, 2), score(5, 0, 0, 7)]
    undecided = [score(3, 1, 2, 4, 2, 0), score(3, 1, 2, 4, 0, 3)]
    undecided += [score(*random.sample(range(1, 20), 6)) for _ in range(4)]
    open_case = "some messages are undecided: "
    empty, no_hit = score(0, 0, 0, 0), [score(0, 2, 3, 4), score(0, 2, 3, 0)]

    def outcomes(*cells: int) -> tuple[list[str], list[str]]:
        kinds = [(truth, called) for called in (SPAM, HAM, UNDECIDED) for truth in (SPAM, HAM)]
        pairs = [pair for pair, n in zip(kinds, cells) for _ in range(n)]
        random.shuffle(pairs)
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    task = tasks["count_outcomes"] = Task(
        [outcomes(2, 1, 0, 0), outcomes(0, 0, 1, 2)]
        + [outcomes(*random.sample(range(5), 4)) for _ in range(6)]
    )
    task.edge(
        open_case + "each counts under its true label, and in none of the four cells",
        outcomes(1, 0, 0, 1, 1, 0),
        outcomes(0, 1, 1, 0, 1, 2),
        outcomes(1, 2, 1, 1, 3, 1),
    )
    task.edge("there are no messages: every count is 0", ([], []))

    task = tasks["accuracy"] = Task(scores)
    task.edge(open_case + "they count among all the messages, and are not right", *undecided)
    task.edge("there are no messages: " + UNDEFINED, empty)
    task.edge("nothing is right: that is 0, and not None", score(0, 2, 3, 0))
    task.edge("every message is undecided: that is 0, and not None", score(0, 0, 0, 0, 1, 2))

    task = tasks["precision"] = Task(scores)
    task.edge(open_case + "they were not called spam, so they play no part", *undecided)
    task.edge("nothing was called spam: " + UNDEFINED, score(0, 0, 2, 4), empty)
    task.edge("all that was called spam is ham: that is 0, and not None", *no_hit)

    task = tasks["recall"] = Task(scores)
    task.edge(open_case + "undecided spam is spam that was not caught", *undecided)
    task.edge("there is no spam: " + UNDEFINED, score(0, 2, 0, 4), empty)
    task.edge("no spam was caught: that is 0, and not None", *no_hit)

    task = tasks["f_score"] = Task(scores)
    task.edge(open_case + "undecided spam lowers the recall", *undecided)
    one_undefined = score(0, 0, 3, 4), score(0, 2, 0, 4)
    task.edge("there are errors but no true positive: the F-score is 0", *no_hit, *one_undefined)
    task.edge(
        "there is no spam and nothing was called spam: " + UNDEFINED, score(0, 0, 0, 4), empty
    )
    task.edge("all the spam is undecided: none was caught, so it is 0", score(0, 0, 0, 4, 2, 0))

    task = tasks["mcc"] = Task(scores)
    task.edge(open_case + "undecided spam is added to fn, and undecided ham to fp", *undecided)
    task.edge(
        "one of the four sums is 0: " + UNDEFINED,
        *(score(*cells) for cells in [(0, 0, 2, 4), (0, 2, 0, 4), (3, 0, 2, 0), (3, 1, 0, 0)]),
    )
    task.edge("the numerator is 0: that is 0, and not None", score(2, 2, 3, 3))
    task.edge("there are errors but no true positive: it is negative", *no_hit)
