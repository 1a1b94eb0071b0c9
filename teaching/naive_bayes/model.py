"""The naive Bayes classifier: work out every probability once, then score messages by adding."""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from teaching.classifier import UNDECIDED, Classifier, Prediction, Words, winner
from teaching.errors import SettingError, check_number, check_whole
from teaching.logarithms import log
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import (
    UNSEEN,
    log_coefficient,
    log_score,
    message_vector,
    posterior,
    prior,
    word_probabilities,
)
from teaching.text.vectors import CountVector, count_vector


class NaiveBayes(Classifier):
    """Multinomial naive Bayes. V, the number of words there are, has two meanings:

    - With no `dictionary_size`, V counts the training words. Other words are ignored, and a
      message with no known word is undecided.
    - With one, V includes words never seen. They are scored with a count of 0, and a message
      with no words gets the prior.

    >>> model = NaiveBayes().fit([["win", "cash"], ["lunch", "today"]], ["spam", "ham"])
    >>> label, score = model.predict(["win", "big", "cash"])
    >>> label, round(score, 3)
    ('spam', 0.8)
    """

    kind = "naive_bayes"

    def __init__(self, alpha: float = 1.0, dictionary_size: int | None = None) -> None:
        self.alpha = check_number("alpha", alpha)
        if dictionary_size is not None:
            dictionary_size = check_whole("dictionary_size", dictionary_size)
        self.dictionary_size = dictionary_size
        self.settings = {"alpha": self.alpha, "dictionary_size": dictionary_size}

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Count the words of each class, and pass the Counts to `fit_counts`."""
        self.fit_counts(Counts.of(messages, labels))

    def fit_counts(self, counts: Counts) -> "NaiveBayes":
        """Learn from counts that were made already, and return the model."""
        if self.dictionary_size and self.dictionary_size < len(counts.vocabulary):
            raise SettingError(
                f"`dictionary_size` {self.dictionary_size} is below the {len(counts.vocabulary):,} "
                "words of the training data. Raise it, or leave it out."
            )
        if set(counts.messages) != set(self.classes):  # `fit` has not seen these classes
            self.classes = tuple(counts.messages)
        self.counts = counts
        self.priors = {label: prior(counts, label) for label in self.classes}
        self.forget_tables()
        self.trained = True
        return self

    def forget_tables(self) -> None:
        """Delete what was worked out from earlier counts.

        A `cached_property` runs the first time that it is used, and its result is then kept as an
        attribute. Once that attribute is deleted, it will run again.
        """
        for name in "probabilities", "logs", "prior_log_ratio", "word_log_ratios":
            if name in self.__dict__:
                delattr(self, name)

    def refitted(self, counts: Counts) -> "NaiveBayes":
        """Return a new model with the same settings, learned from other counts."""
        return copy(self).fit_counts(counts)

    def probabilities_of(self, words: Iterable[str], label: str) -> dict[str, float]:
        """Return p(w|c) for some words."""
        return word_probabilities(words, self.counts, label, self.alpha, self.dictionary_size)

    @cached_property
    def probabilities(self) -> dict[str, dict[str, float]]:
        """For each class, p(w|c) of every training word, and with a dictionary of UNSEEN too."""
        vocabulary = self.counts.vocabulary
        words = [*vocabulary, UNSEEN] if self.dictionary_size else vocabulary
        return {label: self.probabilities_of(words, label) for label in self.classes}

    @cached_property
    def logs(self) -> dict[str, dict[str, float]]:
        """For each class, log p(w|c) of every word in `probabilities`, with log 0 = −∞."""
        return {
            label: {word: log(p) for word, p in probabilities.items()}
            for label, probabilities in self.probabilities.items()
        }

    def vector(self, words: Iterable[str]) -> CountVector:
        """Return the message's count vector, as this model sees it."""
        fixed = self.dictionary_size is not None
        return message_vector(words, self.counts.vocabulary, fixed)

    def scores(self, words: Iterable[str]) -> dict[str, float]:
        """Return each class's `log_score`, from its prior, its `logs` and the `vector`."""
        vector = self.vector(words)
        return {
            label: log_score(self.priors[label], vector, self.logs[label]) for label in self.classes
        }

    def class_probabilities(self, words: Words) -> dict[str, float]:
        """Return P(c|x) for each class."""
        return posterior(self.scores(words))

    def can_score(self, words: Words) -> bool:
        """Say whether there is anything to go on."""
        return self.dictionary_size is not None or not self.counts.vocabulary.isdisjoint(words)

    def classify(self, words: Words) -> Prediction:
        """Return the `winner` among the `class_probabilities`, with its score from `prediction`.

        The label is UNDECIDED in a tie, or if `can_score` finds nothing to go on. With spam and
        ham, the score is P(spam|x) whatever the label is.
        """
        chances = self.class_probabilities(words)
        return self.prediction(winner(chances) if self.can_score(words) else UNDECIDED, chances)

    def log_likelihood(self, words: Words, label: str) -> float:
        """Return log P(x|c) under the multinomial distribution, coefficient included."""
        scored = [word for word in words if self.dictionary_size or word in self.counts.vocabulary]
        coefficient = log_coefficient(count_vector(scored).values())
        return coefficient + log_score(1, self.vector(words), self.logs[label])

    # With two classes, naive Bayes is a linear model. Subtracting one log-sum from the other, word
    # by word, leaves one number to add for each word: its weight.

    def log_ratio(self, words: Iterable[str]) -> float:
        """Return log R = score(spam) − score(ham), where R = P(spam|x) / P(ham|x)."""
        total, weights = self.prior_log_ratio, self.word_log_ratios
        if_unknown = weights.get(UNSEEN, 0.0)
        for word in words:
            total += weights.get(word, if_unknown)
        return 0.0 if math.isnan(total) else total  # ∞ − ∞: at α = 0 both classes can be ruled out

    @cached_property
    def prior_log_ratio(self) -> float:
        """log P(spam) − log P(ham), which is log R before a word has been read."""
        positive, negative = self.two_classes("log R")
        return log(self.priors[positive]) - log(self.priors[negative])

    @cached_property
    def word_log_ratios(self) -> dict[str, float]:
        """The weight of every word in `probabilities`: log p(w|spam) − log p(w|ham)."""
        positive, negative = (self.probabilities[label] for label in self.two_classes("log R"))
        return {word: log(p) - log(negative[word]) for word, p in positive.items()}
