"""Smoothing, and the log-sum."""

from math import inf
from random import Random

from teaching._apps.tutor.task import Code, Task, named
from teaching._apps.tutor.tasks import draws
from teaching.classifier import HAM, LABELS, SPAM

VALUES = "it is given a dict's values: they can be looped over, but not indexed"


def counts(training: tuple[list[list[str]], list[str]]) -> Code:
    """Return the counts of a training set."""
    return named("counts", f"Counts.of{training}")


def two_words(random: Random, messages: list[list[str]]) -> list[str]:
    """Return two of the words that some messages hold."""
    return random.sample(sorted({word for words in messages for word in words}), 2)


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    sets = [draws.PLAIN_SET, *(draws.training_set(random) for _ in range(4))]
    plain, no_words = counts(draws.PLAIN_SET), counts(([[], ["ok"]], [SPAM, HAM]))
    only_ham = Code("Counts({'spam': 0, 'ham': 1}, {'spam': {}, 'ham': {'ok': 1}}, {'ok'})")
    known = Code("{'win', 'cash', 'now', 'free'}")
    texts = [
        ["win", "tea", "win", "moon"],
        *(draws.message(random, draws.WORDS[:6], 8) for _ in range(5)),
    ]
    logs = {"win": -1.0, "cash": -2.5, "ok": -0.4}

    def scoring(size: int) -> tuple[object, ...]:
        words = {word: random.randint(1, 4) for word in draws.WORDS[:size]}
        return (
            random.randint(1, 9) / 10,
            words,
            dict(zip(draws.WORDS, draws.vector(random, 4, -5, -1))),
        )

    task = tasks["log_sum_exp"] = Task(
        [
            [0.0, 0.0],
            [-1.0, -2.0],
            [-3.0],
            *(draws.vector(random, n, -6, 3) for n in (2, 2, 3, 4, 5)),
        ]
    )
    task.edge(f"x is far from 0: {draws.RANGE}", [-1000.0] * 2, [1000.0, 999.0], [-2000.0, -1.0])
    task.edge("one x is −∞: it adds nothing to the sum", [-inf, -2.0], [-1.0, -inf, -2.0])
    task.edge("every x is −∞: return −∞ at once, since ∞ − ∞ is NaN", [-inf, -inf])
    task.edge(VALUES, Code("{'spam': -1.0, 'ham': -2.0}.values()"))

    task = tasks["prior"] = Task(
        [(counts(training), label) for training in sets for label in LABELS]
    )
    task.edge("a class has no messages: its prior is 0", *((only_ham, label) for label in LABELS))

    task = tasks["word_probabilities"] = Task(
        [(["win", "lunch"], plain, SPAM, 1, None)]
        + [
            (two_words(random, s[0]), counts(s), y, alpha, None)
            for s, alphas in zip(sets, [(0.5, 2), (1, 0.1), (3, 0.5), (0.25, 1), (2, 0.3)])
            for y, alpha in zip(LABELS, alphas)
        ]
        + [(["win", "ok", "tea"], plain, HAM, 0.5, None)]
    )
    task.usual(
        "`dictionary_size` is given: V is that size",
        (["win", "tea"], plain, SPAM, 1, 20),
        (["ok", "win"], plain, HAM, 0.5, 100),
    )
    task.edge(
        "α is 0: a word that the class never had gets 0", (["win", "ok"], plain, SPAM, 0, None)
    )
    task.edge("a class has no words: they all get α / (V·α)", (["ok"], no_words, SPAM, 1, None))
    task.edge(
        "α is 0 and the class has no words: 0/0 is taken as 0", (["ok"], no_words, SPAM, 0, None)
    )
    task.edge("a word comes twice: its probability is the same", (["ok"] * 2, plain, HAM, 1, None))

    task = tasks["message_vector"] = Task(
        [(words, known, fixed) for words in texts for fixed in (False, True)],
        view=draws.without_zeros,
    )
    task.usual(
        "an unknown word is repeated: with `fixed`, it adds to UNSEEN each time",
        ([*draws.NEW_WORDS[:2] * 2, "win"], known, True),
    )
    task.edge(
        "no word is known: all are ignored, or with `fixed` all are UNSEEN",
        *((draws.NEW_WORDS[:2], known, fixed) for fixed in (False, True)),
    )
    task.edge("the message is empty: so is its vector", ([], known, False), ([], known, True))
    task.edge(
        "a word is a symbol or has capitals: these are tokens already, to be left as they are",
        (["£", "...", "WIN", "£"], Code("{'£', '...', 'WIN'}"), False),
    )

    task = tasks["log_score"] = Task(
        [
            (0.5, {"win": 2}, logs),
            (0.25, {"win": 1, "cash": 3}, logs),
            *map(scoring, (1, 2, 2, 3, 3, 4)),
        ]
    )
    task.usual(
        "the message is long: a product of probabilities rounds to 0, so add logarithms",
        (0.5, {"win": 900, "cash": 400}, logs),
    )
    task.edge("the message is empty: the score is log P(c)", (0.25, {}, logs))
    task.edge(
        "a word has probability 0: the score is −∞ if the message has that word, and only then",
        *((0.5, {word: 1}, {"win": -inf, "ok": -1.0}) for word in ("win", "ok")),
    )

    task = tasks["posterior"] = Task(
        [{SPAM: -1.0, HAM: -2.0}, {SPAM: -2.0, HAM: -2.0}]
        + [dict(zip(LABELS, draws.vector(random, 2, -9, -1))) for _ in range(6)]
    )
    low = {SPAM: -1000.0, HAM: -1001.0}, {SPAM: -2000.0, HAM: -1.0}, {SPAM: -1.0, HAM: -2000.0}
    task.edge(f"a score is very low: {draws.RANGE}", *low)
    task.edge(
        "one score is −∞: that class gets 0, and the other 1",
        {SPAM: -inf, HAM: -3.0},
        {SPAM: -3.0, HAM: -inf},
    )
    task.edge("every score is −∞: the classes share equally", {SPAM: -inf, HAM: -inf})

    drawn = [[random.randint(1, 6) for _ in range(n)] for n in (2, 3, 3, 4)]
    task = tasks["log_coefficient"] = Task([[2, 1], [1, 1, 1], [3], [2, 2], *drawn])
    task.edge(
        "the counts are large: n! is too large for a float, so add logarithms", [700, 600, 500]
    )
    task.edge("there are no words: there is one order, and log 1 = 0", [])
    task.edge("a count is 0: 0! is 1", [2, 0, 1])
    task.edge(VALUES, Code("{'win': 2, 'ok': 1}.values()"))
