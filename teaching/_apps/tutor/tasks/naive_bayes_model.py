"""A whole naive Bayes model: fit and predict."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task, named
from teaching._apps.tutor.tasks import draws
from teaching._apps.tutor.values import Record
from teaching.classifier import HAM, SPAM

RANGE = "the message is long: its probability rounds to 0, so stay in logarithms"


def fitted(result: Any, trained: Any, *arguments: Any) -> Any:
    """Return what a model has learned, and what `fit_counts` works out from it."""
    if not hasattr(trained, "counts"):
        return "a model with no counts"
    return Record("NaiveBayes", **draws.learned(trained), priors=getattr(trained, "priors", None))


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    sets = [draws.PLAIN_SET, *(draws.training_set(random) for _ in range(4))]
    models = [
        draws.model(s, a) for s, a in zip(sets, ["", "alpha=0.5", "", "alpha=2", "alpha=0.1"])
    ]
    plain, unsmoothed = models[0], draws.model(draws.PLAIN_SET, "alpha=0")
    fixed = draws.model(draws.PLAIN_SET, "dictionary_size=20")
    asked = [(plain, ["win", "win", "now"]), (plain, ["lunch", "ok"])]
    asked += [(m, s[0][n] + s[0][n + 2]) for m, s in zip(models[1:], sets[1:]) for n in (0, 1, 2)]
    unknown = "a word is unknown: it is ignored", (plain, ["lunch", "tea"]), (plain, ["a", "win"])
    dictionary = "there is a `dictionary_size`: UNSEEN stands for every unknown word"
    start = named(
        "counts",
        "Counts({'spam': 1, 'ham': 2}, {'spam': {'win': 2}, 'ham': {'ok': 1, 'hi': 3}}, "
        "frozenset(['win', 'ok', 'hi']))",
    )

    task = tasks["Counts.plus"] = Task(
        [(start, [["win", "cash", "win"]], [SPAM]), *((start, *s) for s in sets)],
        view=lambda result, *_: draws.counted(result),
    )
    task.edge("a message has no words: it is still a message", (start, [[]], [HAM]))

    task = tasks["NaiveBayes.learn"] = Task(
        [(named("model", "NaiveBayes()"), *training) for training in sets],
        view=fitted,
        changes=True,
    )
    task.edge("the model was trained before: it forgets all that", (plain, *draws.EVEN))

    task = tasks["NaiveBayes.probabilities"] = Task(models)
    task.edge(dictionary, fixed)
    task.edge("α is 0: a word that a class never had gets 0", unsmoothed)

    task = tasks["NaiveBayes.logs"] = Task(models)
    task.edge(dictionary, fixed)
    task.edge(
        "a probability is 0: its logarithm is −∞, which `log` gives and `math.log` does not",
        unsmoothed,
    )

    task = tasks["NaiveBayes.scores"] = Task(asked)
    task.usual(*unknown)
    task.edge(dictionary, (fixed, ["win", "tea", "moon"]))
    task.edge("no word is known: each score is log P(c)", (plain, ["tea"]), (plain, []))
    task.edge(RANGE, (plain, named("words", "['win', 'ok'] * 400")))
    task.edge("a word has probability 0: that class scores −∞", (unsmoothed, ["win"]))

    task = tasks["NaiveBayes.classify"] = Task(asked)
    task.usual(*unknown)
    task.usual("no word is known: it is UNDECIDED, and the score is the prior", (plain, ["tea"]))
    task.edge("the message is empty: it has no known word", (plain, []))
    task.edge("the classes tie: it is UNDECIDED", (draws.model(draws.EVEN), ["now"]))
    task.edge(
        "there is a `dictionary_size`: every message gets a label", (fixed, ["tea"]), (fixed, [])
    )
    task.edge(RANGE, (plain, named("words", "['win', 'ok'] * 400")))
    task.edge("one class is ruled out: the other wins", (unsmoothed, ["win"]), (unsmoothed, ["ok"]))
