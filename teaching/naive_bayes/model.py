"""The naive Bayes classifier: work out every probability once, then score messages by adding."""

from collections.abc import Sequence
from itertools import repeat

from teaching.classifier import (
    HAM,
    LABELS,
    SPAM,
    UNDECIDED,
    Json,
    Prediction,
    Words,
    check_training_set,
    check_words,
)
from teaching.errors import UserError, check_number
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


class NaiveBayes:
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
        check_number("alpha", alpha)
        if dictionary_size is not None:
            check_number("dictionary_size", dictionary_size, least=1, whole=True)
        self.alpha = alpha
        self.dictionary_size = dictionary_size

    def fit(self, documents: Sequence[Words], labels: Sequence[str]) -> "NaiveBayes":
        """Count the words, and turn the counts into probabilities."""
        check_training_set(documents, labels)
        return self.fit_counts(Counts.of(documents, labels))

    def fit_counts(self, counts: Counts) -> "NaiveBayes":
        """Learn from counts that were made already."""
        if self.dictionary_size and self.dictionary_size < len(counts.vocabulary):
            raise UserError(
                f"--dictionary-size {self.dictionary_size} is below the {len(counts.vocabulary):,} "
                "words of the training data. Raise it, or leave it out."
            )
        self.counts = counts
        self.priors = {label: prior(counts, label) for label in LABELS}
        words = [*counts.vocabulary, UNSEEN] if self.dictionary_size else counts.vocabulary
        self.probabilities = {
            label: word_probabilities(words, counts, label, self.alpha, self.dictionary_size)
            for label in LABELS
        }
        self.logs = {
            label: {word: log(p) for word, p in probabilities.items()}
            for label, probabilities in self.probabilities.items()
        }
        spam, ham = self.logs[SPAM], self.logs[HAM]
        self.word_log_ratios = {word: spam[word] - ham[word] for word in words}
        self.prior_log_ratio = log(self.priors[SPAM]) - log(self.priors[HAM])
        return self

    def refitted(self, counts: Counts) -> "NaiveBayes":
        """Return a new model with the same settings, learned from other counts."""
        return NaiveBayes(self.alpha, self.dictionary_size).fit_counts(counts)

    def vector(self, words: Words) -> CountVector:
        """Return the message as this model sees it."""
        check_words(words)
        return message_vector(words, self.counts.vocabulary, self.dictionary_size is not None)

    def scores(self, words: Words) -> dict[str, float]:
        """Return the log-sum of each class."""
        vector = self.vector(words)
        return {label: log_score(self.priors[label], vector, self.logs[label]) for label in LABELS}

    def can_score(self, words: Words) -> bool:
        """Say whether there is anything to go on."""
        return self.dictionary_size is not None or not self.counts.vocabulary.isdisjoint(words)

    def predict(self, words: Words) -> Prediction:
        """Return the class with the higher log-sum, and P(spam|x)."""
        scores = self.scores(words)
        label = decide(scores[SPAM] - scores[HAM]) if self.can_score(words) else UNDECIDED
        return Prediction(label, posterior(scores)[SPAM])

    def log_likelihood(self, words: Words, label: str) -> float:
        """Return log P(x|c) under the multinomial distribution, coefficient included."""
        scored = [word for word in words if self.dictionary_size or word in self.counts.vocabulary]
        coefficient = log_coefficient(count_vector(scored).values())
        return coefficient + log_score(1, self.vector(words), self.logs[label])

    def log_ratio(self, words: Words) -> float:
        """Return log R = score(spam) − score(ham), where R = P(spam|x) / P(ham|x).

        Subtracting word by word leaves one number to add for each: naive Bayes is a linear model.
        """
        ratios = self.word_log_ratios
        unknown = ratios[UNSEEN] if self.dictionary_size else 0.0
        terms = map(ratios.get, words, repeat(unknown))  # ratios.get(word, unknown) for each word
        return self.prior_log_ratio + sum(terms)

    def label(self, words: Words) -> str:
        """Return the label that `predict` gives, by way of log R, which is several times faster."""
        return decide(self.log_ratio(words)) if self.can_score(words) else UNDECIDED

    def to_json(self) -> Json:
        """Return the settings and the counts. Every word is listed once, with both its counts."""
        spam, ham = self.counts.words[SPAM], self.counts.words[HAM]
        return {
            "settings": {"alpha": self.alpha, "dictionary_size": self.dictionary_size},
            "messages": self.counts.messages,
            "words": {
                word: {SPAM: spam.get(word, 0), HAM: ham.get(word, 0)}
                for word in sorted(self.counts.vocabulary)
            },
        }

    @classmethod
    def from_json(cls, saved: Json) -> "NaiveBayes":
        """Work the probabilities out again from the saved counts."""
        messages = {label: saved["messages"][label] for label in LABELS}
        words = {label: {word: n[label] for word, n in saved["words"].items()} for label in LABELS}
        for label in LABELS:
            check_number("the number of messages", messages[label], least=1)
            for count in set(words[label].values()):
                check_number("a word's count", count)
        model = cls(saved["settings"]["alpha"], saved["settings"]["dictionary_size"])
        return model.fit_counts(Counts(messages, words, frozenset(words[SPAM])))
