"""The naive Bayes classifier: work out every probability once, then score messages by adding."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from teaching.classifier import HAM, LABELS, SPAM, UNDECIDED, Classifier, Prediction, Words
from teaching.errors import SettingError, check_number, check_whole
from teaching.logarithms import log
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import (
    UNSEEN,
    decide,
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

    >>> model = NaiveBayes().fit([["win", "cash"], ["lunch", "today"]], [SPAM, HAM])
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
        self.counts = counts
        self.priors = {label: prior(counts, label) for label in LABELS}
        self.prior_log_ratio = log(self.priors[SPAM]) - log(self.priors[HAM])
        for table in "probabilities", "logs", "word_log_ratios":
            vars(self).pop(table, None)  # each is worked out anew, when it is first needed
        self.trained = True
        return self

    def refitted(self, counts: Counts) -> "NaiveBayes":
        """Return a new model with the same settings, learned from other counts."""
        return type(self)(**self.settings).fit_counts(counts)

    def probabilities_of(self, words: Iterable[str], label: str) -> dict[str, float]:
        """Return p(w|c) for some words."""
        return word_probabilities(words, self.counts, label, self.alpha, self.dictionary_size)

    @cached_property
    def probabilities(self) -> dict[str, dict[str, float]]:
        """For each class, p(w|c) of every training word, and with a dictionary of UNSEEN too."""
        vocabulary = self.counts.vocabulary
        words = [*vocabulary, UNSEEN] if self.dictionary_size else vocabulary
        return {label: self.probabilities_of(words, label) for label in LABELS}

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
        return message_vector(self.checked(words), self.counts.vocabulary, fixed)

    def scores(self, words: Iterable[str]) -> dict[str, float]:
        """Return each class's `log_score`, from its prior, its `logs` and the `vector`."""
        vector = self.vector(words)
        return {label: log_score(self.priors[label], vector, self.logs[label]) for label in LABELS}

    def can_score(self, words: Words) -> bool:
        """Say whether there is anything to go on."""
        return self.dictionary_size is not None or not self.counts.vocabulary.isdisjoint(words)

    def classify(self, words: Words) -> Prediction:
        """Return the class with the larger `posterior`, and P(spam|x).

        The label is UNDECIDED if `decide` finds a tie, or if `can_score` finds nothing to go on.
        The score is the posterior even then.
        """
        chances = posterior(self.scores(words))
        label = decide(log(chances[SPAM]) - log(chances[HAM]))
        return Prediction(label if self.can_score(words) else UNDECIDED, chances[SPAM])

    def log_likelihood(self, words: Iterable[str], label: str) -> float:
        """Return log P(x|c) under the multinomial distribution, coefficient included."""
        words = self.checked(words)
        scored = [word for word in words if self.dictionary_size or word in self.counts.vocabulary]
        coefficient = log_coefficient(count_vector(scored).values())
        return coefficient + log_score(1, self.vector(words), self.logs[label])

    # Naive Bayes is a linear model. Subtracting one log-sum from the other, word by word, leaves
    # one number to add for each word. The rest of this class takes that shorter road.

    def log_ratio(self, words: Iterable[str]) -> float:
        """Return log R = score(spam) − score(ham), where R = P(spam|x) / P(ham|x)."""
        words, weights = self.checked(words), self.word_log_ratios
        total, if_unknown = self.prior_log_ratio, weights[UNSEEN]
        for word in words:
            total += weights.get(word, if_unknown)
        return 0.0 if math.isnan(total) else total  # ∞ − ∞: at α = 0 both classes can be ruled out

    @cached_property
    def word_log_ratios(self) -> dict[str, float]:
        """The weight of every training word, and of UNSEEN."""
        return self.weights_of(self.counts.vocabulary)

    def weights_of(self, words: Iterable[str]) -> dict[str, float]:
        """Return log p(w|spam) − log p(w|ham) for each of these training words, and for UNSEEN."""
        spam, ham = self.logs_by_count(SPAM), self.logs_by_count(HAM)
        in_spam, in_ham = self.counts.words[SPAM], self.counts.words[HAM]
        ratios = {word: spam[in_spam.get(word, 0)] - ham[in_ham.get(word, 0)] for word in words}
        ratios[UNSEEN] = spam[0] - ham[0] if self.dictionary_size else 0.0
        return ratios

    def logs_by_count(self, label: str) -> dict[float, float]:
        """Return log p(w|c) for each count. Thousands of words share a count, so one will do."""
        word_with = {count: word for word, count in self.counts.words[label].items()} | {0: UNSEEN}
        probabilities = self.probabilities_of(list(word_with.values()), label)
        return {count: log(probabilities[word]) for count, word in word_with.items()}
