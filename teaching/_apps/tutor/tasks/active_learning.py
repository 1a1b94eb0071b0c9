"""Choosing messages to label."""

from collections.abc import Callable
from itertools import groupby, pairwise
from random import Random
from typing import Any

from teaching._apps.tutor.task import Code, Task, named
from teaching._apps.tutor.tasks import draws
from teaching._apps.tutor.values import Record, Unfit, plain
from teaching.classifier import HAM, SPAM
from teaching.naive_bayes import NaiveBayes

CHANCE = Code("Random(0)")
RANK = "lambda n: (round(abs(model.log_ratio(pool[n])), 6), n)"
LEAST_SURE = named("strategy", f"lambda model, pool, random: sorted(pool, key={RANK})")
IN_ORDER = named(
    "strategy", "lambda model, pool, random: sizes.append(len(pool)) or sorted(pool)", "sizes = []"
)


def sureness(trained: NaiveBayes, words: list[str]) -> float:
    """Return |log R|, without the rounding error that could break a tie."""
    return round(abs(trained.log_ratio(words)), 9)


def novelty(trained: NaiveBayes, words: list[str]) -> float:
    """Return how many distinct words are new."""
    return len(set(words) - trained.counts.vocabulary)


def ranking(random: Random, key: Callable[..., float]) -> Task:
    """Return the task for a strategy. Messages with equal keys may come in any order."""

    def view(order: Any, trained: NaiveBayes, pool: dict[int, list[str]], _: Random) -> Any:
        order = plain(order)
        if not isinstance(order, list) or sorted(order, key=repr) != sorted(pool, key=repr):
            return Unfit(order, "It must return a list of all the pool's numbers, each once.")
        return [
            n for _, tied in groupby(order, lambda n: key(trained, pool[n])) for n in sorted(tied)
        ]

    def drawn() -> tuple[Any, ...]:
        training = draws.training_set(random)
        trained = NaiveBayes().fit(*training)
        texts = [
            draws.message(random) + random.choices(draws.NEW_WORDS, k=random.randint(0, 5))
            for _ in range(7)
        ]
        distinct = {key(trained, words): words for words in texts}.values()
        return draws.model(training), dict(zip(random.sample(range(20), 7), distinct)), CHANCE

    start = draws.model(draws.PLAIN_SET)
    first = {3: ["win", "win", "tea", "tea", "tea"], 5: ["cash", "tea", "moon"], 8: ["lunch", "ok"]}
    task = Task([(start, first, CHANCE), *(drawn() for _ in range(8))], view=view)
    task.edge("two messages tie: both are in the list", (start, {1: ["win"], 6: ["win"]}, CHANCE))
    task.edge("the pool is empty: so is the list", (start, {}, CHANCE))
    return task


def spent(trained: Any, start: Any, pool: Any, oracle: Any, strategy: Any, *rest: Any) -> Record:
    """Return whose labels were asked for, what was learned, and if known the portions' sizes."""
    seen = Record("Learned", asked=sorted(oracle.revealed), **draws.counted(trained.counts))
    if oracle.revealed and (sizes := strategy.__globals__.get("sizes")):
        steps = pairwise([*sizes, len(pool) - len(oracle.revealed)])
        seen["portions"] = sorted(before - after for before, after in steps if before != after)
    return seen


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""

    def lesson(budget: int, rounds: int, strategy: Code, size: int = 8) -> tuple[Any, ...]:
        pool = [draws.message(random, draws.WORDS + draws.NEW_WORDS[:1], 3) for _ in range(size)]
        oracle = named("oracle", f"Oracle({random.choices([SPAM, HAM], k=size)}, {budget})")
        return draws.model(draws.PLAIN_SET), pool, oracle, strategy, rounds, CHANCE

    tasks["least_confident"] = ranking(random, sureness)
    tasks["most_confident"] = ranking(random, sureness)
    tasks["most_unseen_words"] = ranking(random, novelty)

    task = tasks["learn_actively"] = Task(
        [lesson(2, 1, LEAST_SURE, 3), *(lesson(n, 1, LEAST_SURE) for n in (1, 3, 4))], view=spent
    )
    task.usual(
        "there are several rounds: each asks for a portion of the messages that are left, "
        "ranked by the newest model",
        lesson(2, 2, LEAST_SURE, 4),
        lesson(4, 2, IN_ORDER, 5),
        *(lesson(*plan, LEAST_SURE) for plan in [(4, 2), (6, 3), (3, 3), (4, 4), (5, 5)]),
    )
    task.edge(
        "the budget does not divide by the rounds: all is spent, in portions that "
        "differ by 1 at most",
        *(lesson(*plan, IN_ORDER) for plan in [(5, 2), (7, 3), (6, 4)]),
    )
    task.edge("there are more rounds than labels: some rounds ask for none", lesson(2, 4, IN_ORDER))
    task.edge("the budget is 0: nothing is asked for", lesson(0, 2, IN_ORDER, 2))
    task.edge("the budget covers the pool: every label is asked for", lesson(9, 2, IN_ORDER, 4))
