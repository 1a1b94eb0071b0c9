"""Scoring the same messages again and again, which takes the road of log R."""

from collections.abc import Callable, Sequence
from itertools import chain, compress

from teaching.classifier import HAM, LABELS, SPAM, UNDECIDED, Tokens, Words
from teaching.evaluation.scores import Score, add_scores, count_outcomes
from teaching.evaluation.validation import Labelled
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import UNSEEN, decide
from teaching.text.vectors import count_vector


def label_by_ratio(model: NaiveBayes, words: Words) -> str:
    """Return the label that `predict` would, by adding one weight for each word."""
    return decide(model.log_ratio(words)) if model.can_score(words) else UNDECIDED


def evaluate_by_ratio(model: NaiveBayes, data: Labelled) -> Score:
    """Return the score that `evaluate` would."""
    return count_outcomes(data.labels, [label_by_ratio(model, words) for words in data.messages])


class Sweep:
    """Naive Bayes at several values of α, none of them 0, for little more work than at one.

    Words with the same two counts have the same weight, so the models weigh only one stand-in
    for them all. And a message that is ham even by each word's largest weight is ham at every α,
    as one is spam by the smallest. That settles nearly all, and the models are asked about few.
    """

    def __init__(self, counts: Counts, dictionary_size: int | None, alphas: Sequence[float]):
        self.counts, self.dictionary_size = counts, dictionary_size
        in_spam, in_ham = counts.words[SPAM], counts.words[HAM]
        first_with: dict[tuple[float, float], str] = {}
        self.stand_in = {
            word: first_with.setdefault((in_spam.get(word, 0), in_ham.get(word, 0)), word)
            for word in counts.vocabulary
        }
        self.models = [NaiveBayes(alpha, dictionary_size).fit_counts(counts) for alpha in alphas]
        for model in self.models:
            model.word_log_ratios = model.weights_of(first_with.values())
        self.keenest, self.mildest = self.extreme(max), self.extreme(min)

    def extreme(self, pick: Callable[[list[float]], float]) -> NaiveBayes:
        """Return a model in which each word has the `max`, or the `min`, of its weights."""
        tables = [model.word_log_ratios for model in self.models]
        picked = {word: pick([table[word] for table in tables]) for word in tables[0]}
        model = NaiveBayes(dictionary_size=self.dictionary_size).fit_counts(self.counts)
        model.word_log_ratios = {word: picked[other] for word, other in self.stand_in.items()}
        model.word_log_ratios[UNSEEN] = picked[UNSEEN]
        return model

    def scores(self, data: Labelled) -> list[Score]:
        """Return the score at each α."""
        actual, agreed, unsettled, their_labels = [], [], [], []
        for words, label in zip(*data):
            highest = label_by_ratio(self.keenest, words)
            if highest == HAM or highest == label_by_ratio(self.mildest, words):
                actual.append(label)
                agreed.append(highest)
            else:
                unsettled.append(Tokens(map(self.stand_in.get, words, words)))
                their_labels.append(label)
        settled, rest = count_outcomes(actual, agreed), Labelled(unsettled, their_labels)
        return [add_scores([settled, evaluate_by_ratio(model, rest)]) for model in self.models]


def without(counts: Counts, held_out: Labelled) -> Counts:
    """Return the counts of all but some messages, sooner than the rest could be counted again."""
    messages, words = {}, {}
    for label in LABELS:
        leaving = list(compress(held_out.messages, [other == label for other in held_out.labels]))
        gone = count_vector(chain.from_iterable(leaving))
        messages[label] = counts.messages[label] - len(leaving)
        words[label] = {
            word: left
            for word, count in counts.words[label].items()
            if (left := count - gone.get(word, 0))
        }
    return Counts(messages, words, frozenset().union(*words.values()))
