"""The variants of each method, and choosing among them by cross-validation.

Nothing here is given the test set or the pool's labels, so neither can affect a choice.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from teaching._support.report import Json
from teaching.classifier import Words
from teaching.evaluation.validation import Labelled, stratified_sample
from teaching.experiments.naive_bayes.rescoring import errors_by_ratio
from teaching.naive_bayes import NaiveBayes
from teaching.semi_supervised import active_learning
from teaching.semi_supervised.active_learning import Oracle, learn_actively
from teaching.semi_supervised.self_training import expectation_maximisation, self_train

STRATEGIES = {
    "random": active_learning.at_random,
    "least confident": active_learning.least_confident,
    "most confident": active_learning.most_confident,
    "most unseen words": active_learning.most_unseen_words,
}


class PoolMethod(ABC):
    """One way to use the pool without its labels."""

    def __init__(self, confidence: float = 0.5, rounds: int = 1) -> None:
        self.confidence, self.rounds = confidence, rounds

    @abstractmethod
    def train(self, model: NaiveBayes, pool: Sequence[Words]) -> NaiveBayes:
        """Return the model after it has learned from the pool."""

    @property
    @abstractmethod
    def method(self) -> str:
        """The method's name in the results."""

    def settings(self) -> Json:
        """Return the variant as the results give it."""
        return {"method": self.method, "confidence": self.confidence, "rounds": self.rounds}


class SelfTraining(PoolMethod):
    """Add the pool's messages under their predicted labels."""

    def train(self, model: NaiveBayes, pool: Sequence[Words]) -> NaiveBayes:
        return self_train(model, pool, self.confidence, self.rounds)

    @property
    def method(self) -> str:
        return "rounds" if self.rounds > 1 else "confident" if self.confidence > 0.5 else "all"

    def __str__(self) -> str:
        how = [f"only if {100 * self.confidence:g}% sure"] * (self.confidence > 0.5)
        how += [f"in {self.rounds} rounds"] * (self.rounds > 1)
        return ", ".join(["self-training", *(how or ["all at once"])])


class EM(PoolMethod):
    """Add every message of the pool, with a fraction of each label."""

    method = "em"

    def train(self, model: NaiveBayes, pool: Sequence[Words]) -> NaiveBayes:
        return expectation_maximisation(model, pool, self.rounds)

    def __str__(self) -> str:
        return f"EM, {self.rounds} step{'s' * (self.rounds > 1)}"


class Active(NamedTuple):
    """One way to spend a budget of labels."""

    strategy: str
    rounds: int = 1

    def train(
        self, model: NaiveBayes, pool: Sequence[Words], oracle: Oracle, seed: int
    ) -> NaiveBayes:
        """Return the model after it has spent the oracle's budget."""
        return learn_actively(
            model, pool, oracle, STRATEGIES[self.strategy], self.rounds, Random(seed)
        )

    def settings(self) -> Json:
        """Return the variant as the results give it."""
        return self._asdict()

    def __str__(self) -> str:
        return f"{self.strategy}, {'one batch' if self.rounds == 1 else f'{self.rounds} rounds'}"


# Simplest first, because the first wins a tie.
METHODS: dict[str, list[PoolMethod]] = {
    "all": [SelfTraining()],
    "confident": [SelfTraining(confidence=0.9), SelfTraining(confidence=0.99)],
    "rounds": [SelfTraining(rounds=5)],
    "em": [EM(rounds=3)],
}
ACTIVE = [Active(name, n) for name in STRATEGIES for n in ([1] if name == "random" else [1, 10])]


class Fold(NamedTuple):
    """One fold of the cross-validation, with all that a method needs to be tried on it."""

    validation: Labelled
    training: Labelled
    alpha: float
    pool: Sequence[Words]
    methods: Sequence[PoolMethod]
    strategies: Sequence[Active]
    share: float  # of a pool, that the oracle may reveal
    seed: int

    def errors(self) -> tuple[list[int], list[int]]:
        """Return the validation errors of the methods, and of the strategies.

        Each list starts with the errors of the model that they all start from.
        """

        def errors_of(model: NaiveBayes) -> int:  # so that no model is kept once it is scored
            return errors_by_ratio(model, self.validation)

        start = NaiveBayes(self.alpha).fit(*self.training)
        of_methods = [errors_of(start)]
        of_methods += [errors_of(method.train(start, self.pool)) for method in self.methods]
        # The simulated pool is half of the training messages, so the real oracle is not asked.
        half = stratified_sample(self.training.labels, 0.5, Random(self.seed))
        (pool, hidden), known = self.training.split(half)
        start, budget = NaiveBayes(self.alpha).fit(*known), max(1, round(self.share * len(pool)))
        of_strategies = [errors_of(start)]
        for strategy in self.strategies:
            oracle = Oracle(hidden, budget)
            of_strategies.append(errors_of(strategy.train(start, pool, oracle, self.seed)))
        return of_methods, of_strategies
