"""Active learning: when only a few labels can be paid for, choose which messages get them."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from teaching.classifier import Words
from teaching.errors import check_labels, check_words
from teaching.naive_bayes import NaiveBayes

Pool = Mapping[int, Words]  # the messages still without a label, by their numbers
Strategy = Callable[[NaiveBayes, Pool, Random], list[int]]


class Oracle:
    """Stands for a person who will label `budget` messages, and no message twice.

    >>> oracle = Oracle(["ham", "spam", "ham"], budget=1)
    >>> oracle.ask(1), oracle.remaining
    ('spam', 0)
    """

    def __init__(self, labels: Sequence[str], budget: int) -> None:
        self._labels = check_labels(labels)
        self.budget = min(budget, len(self._labels))
        self.revealed: dict[int, str] = {}

    @property
    def remaining(self) -> int:
        """How many more labels may be asked for."""
        return self.budget - len(self.revealed)

    def ask(self, number: int) -> str:
        """Reveal the label of the pool's message with this number."""
        if number in self.revealed:
            raise ValueError(f"the label of message {number} was asked for twice")
        if self.remaining == 0:
            raise ValueError(f"the budget of {self.budget} labels is spent")
        self.revealed[number] = self._labels[number]
        return self.revealed[number]


def at_random(model: NaiveBayes, pool: Pool, random: Random) -> list[int]:
    """Return all the pool's numbers in an order drawn from `random`: the strategy to beat."""
    return random.sample(list(pool), len(pool))


def least_confident(model: NaiveBayes, pool: Pool, random: Random) -> list[int]:
    """Return all the pool's numbers, from the message that the model is least sure of.

    `model.log_ratio(words)` is log R, where R = P(spam|x) / P(ham|x).
    """
    return sorted(pool, key=lambda number: abs(model.log_ratio(pool[number])))


def most_confident(model: NaiveBayes, pool: Pool, random: Random) -> list[int]:
    """Return all the pool's numbers, from the message that the model is surest of, either way."""
    return sorted(pool, key=lambda number: -abs(model.log_ratio(pool[number])))


def most_unseen_words(model: NaiveBayes, pool: Pool, random: Random) -> list[int]:
    """Return all the pool's numbers, from the message with the most distinct words that are new.

    The words that the model knows are in `model.counts.vocabulary`.
    """
    return sorted(pool, key=lambda number: -len(set(pool[number]) - model.counts.vocabulary))


def learn_actively(
    model: NaiveBayes,
    pool: Sequence[Words],
    oracle: Oracle,
    strategy: Strategy,
    rounds: int,
    random: Random,
) -> NaiveBayes:
    """Spend the whole budget in `rounds` portions, as equal as can be, and return the last model.

    A message's number is its position in `pool`. In each round, `strategy(model, a Pool, random)`
    ranks the messages, and the oracle labels the first few. `Counts.plus` and `NaiveBayes.refitted`
    then give the next model. A portion is what is left of the budget, divided by the rounds left
    and rounded down.
    """
    model.two_classes("active learning")
    waiting = dict(enumerate(map(check_words, pool)))
    for rounds_left in range(rounds, 0, -1):
        chosen = strategy(model, waiting, random)[: oracle.remaining // rounds_left]
        labels = check_labels([oracle.ask(number) for number in chosen], model.classes)
        messages = [waiting.pop(number) for number in chosen]
        model = model.refitted(model.counts.plus(messages, labels))
    return model
