"""Self-training, and expectation maximisation."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Task
from teaching._apps.tutor.tasks.draws import (
    EVEN,
    NEW_WORDS,
    PLAIN_SET,
    WORDS,
    learned,
    message,
    model,
    training_set,
)
from teaching._apps.tutor.values import plain, same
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
        training = training_set(random)
        pool = [message(random, WORDS + NEW_WORDS[:2], 4) for _ in range(7)]
        start = NaiveBayes(alpha=0.7).fit(*training)
        ends = [plain(self_train(start, order, confidence, rounds)) for order in (pool, pool[::-1])]
        if same(*ends) and all(map(start.can_score, pool)):
            return model(training, "alpha=0.7"), pool, confidence, rounds


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    start, pool = model(PLAIN_SET), [["win", "tea"], ["lunch", "ok", "ok"]]
    settings = [(0.5, 1), (0.5, 2), (0.5, 3), (0.77, 1), (0.77, 2), (0.83, 3), (0.91, 2), (0.67, 4)]
    return {
        "self_train": Task(
            [(start, pool, 0.5, 1), (start, CHAIN, 0.5, 2), (start, CHAIN, 0.5, 3)]
            + [(start, [["tea", "win"], ["ok", "ok"], ["win", "now", "win"]], 0.77, 2)]
            + [drawn(random, *setting) for setting in settings * 2],
            edges={
                "a message has no known word: it is undecided, whatever the prior says": [
                    (start, [["zebra"], ["win"]], 0.5, 1)
                ],
                "the classes tie on a message: it is undecided": [(model(EVEN), [["now"]], 0.5, 1)],
                "a message has no words: it is left out": [(start, [[], *pool], 0.5, 1)],
                "the pool is empty: the counts are the same": [(start, [], 0.5, 2)],
                "there are more rounds than messages: the last rounds add nothing": [
                    (start, pool, 0.5, 4)
                ],
            },
            mistakes={
                "It takes the least sure first. The surest has the largest |log R|.": (
                    "-abs( => abs("
                ),
                "It ranks by log R with its sign, so sure messages of one class come last. Use "
                "|log R|.": ["-abs( => -(", "-abs( => ("],
                "It takes the messages in the pool's order. Take the surest first.": (
                    "-abs(pair[0]) => 0"
                ),
                "It rounds a round's portion down. Round it up.": "math.ceil => math.floor",
                "It divides by all the rounds. Divide by the rounds that are left.": (
                    "/ rounds_left => / rounds"
                ),
                "It takes every waiting message in each round. Take a portion.": "/ rounds_left =>",
                "Every round predicts with the first model. Use the newest.": (
                    "waiting = [words for words in map => first = model; waiting = [words "
                    "for words in map && model.log_ratio => first.log_ratio && "
                    "model.can => first.can"
                ),
                "It gives every message the same label, or the opposite one. Use the "
                "predicted label.": [
                    "append(label) => append(classes[0])",
                    "append(label) => append(decide(-log_ratio))",
                ],
                "It ignores `confidence`.": ">= confidence => >= 0",
                "It holds P(spam|x) against `confidence`, so ham is hardly ever added. Use the "
                "posterior of the predicted class.": ")[label] => )[classes[0]]",
                "It holds |log R| against `confidence`, which is a probability.": (
                    "posterior_from_ratio(log_ratio, classes)[label] => abs(log_ratio)"
                ),
                "It throws away a message that it is unsure of. That goes back to wait.": (
                    "waiting.append(words) => pass"
                ),
                "Added messages go on waiting, and are added again.": (
                    "ranked[portion:] => ranked && waiting.append(words) => pass"
                ),
                "The model that it returns has learned nothing from the pool.": "=> model",
            },
            view=learned,
        ),
        "expectation_maximisation": Task(
            [(start, pool, 1), (start, pool, 2), (start, CHAIN, 3)]
            + [(*drawn(random, 0.5, 1)[:2], steps) for steps in (1, 2, 3)],
            edges={
                "there are no steps: only the vocabulary grows": [(start, pool, 0)],
                "the pool is empty: the counts are the same": [(start, [], 2)],
            },
            mistakes={
                "Each step adds the pool on top of the last step's counts. Add it to the labelled "
                "counts.": "labelled.plus_fractions => model.counts.plus_fractions",
                "The first step's model lacks the pool's words. Refit with them in the vocabulary "
                "first.": "refitted(labelled) => refitted(model.counts)",
                "It gives each message wholly to one class. Use P(spam|x) as its share.": (
                    "[0]] for => [0]] > 0.5 for"
                ),
                "It takes P(ham|x) for the share of spam.": "(model.log_ratio => (-model.log_ratio",
                "It takes log R for the share of spam. The share is P(spam|x).": (
                    "chance[classes[0]] for chance in chances => model.log_ratio(x) for x in pool"
                ),
                "More steps change nothing after the first. Each step must find the shares anew, "
                "with the newest model.": "range(steps) => range(min(1, steps))",
                "It counts a repeated word once.": (
                    "count_vector(words) => count_vector(set(words))"
                ),
            },
            view=learned,
        ),
    }
