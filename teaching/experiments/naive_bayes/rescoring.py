"""Labelling the same messages again and again, as the sweep and the study do.

The labels are those that `predict` would give. With two classes they come from `log_ratio`, which
adds one weight for each word. With more, each word has a row of weights, and the rows are added.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from teaching.classifier import UNDECIDED, Words, winner
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import Labelled
from teaching.logarithms import log
from teaching.mlp.algebra import Vector, add_rows
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import decide


def labels_by_ratio(model: NaiveBayes, messages: Sequence[Words]) -> list[str]:
    """Return the label of each message, by a model of two classes."""
    return [
        decide(model.log_ratio(words), model.classes) if model.can_score(words) else UNDECIDED
        for words in messages
    ]


def errors_by_ratio(model: NaiveBayes, data: Labelled) -> int:
    """Return how many of some labelled messages a model of two classes does not get right."""
    return ConfusionMatrix(data.labels, labels_by_ratio(model, data.messages), model.classes).errors


def stand_ins(counts: Counts, messages: Sequence[Words], size: int | None) -> dict[str, str]:
    """Return for each word to be scored one word with the same count in every class.

    The model cannot tell such words apart. Most words are rare, so a few stand for them all.
    """
    met = set().union(*messages)
    words = list(met if size else met & counts.vocabulary)
    keys = list(zip(*[map(own.get, words) for own in counts.words.values()]))
    return dict(zip(words, map(dict(zip(keys, words)).__getitem__, keys)))


class FewWords(NaiveBayes):
    """Naive Bayes for messages that hold only these words. It works out no other's p(w|c)."""

    def __init__(self, alpha: float, dictionary_size: int | None, words: Sequence[str]) -> None:
        super().__init__(alpha, dictionary_size)
        self.words = words

    @cached_property
    def probabilities(self) -> dict[str, dict[str, float]]:
        return {label: self.probabilities_of(self.words, label) for label in self.classes}


def rows_of_weights(models: Sequence[FewWords]) -> dict[str, Vector]:
    """Return for each word its log p(w|c) by every model in the first class, then in the next."""
    words, columns = models[0].words, []
    for label in models[0].classes:
        counts = list(map(models[0].counts.words[label].get, words))
        example = dict(zip(counts, words))
        tables = [model.probabilities_of(list(example.values()), label) for model in models]
        logs = {count: [log(table[word]) for table in tables] for count, word in example.items()}
        columns.append([logs[count] for count in counts])
    return {word: tuple(chain(*parts)) for word, *parts in zip(words, *columns)}


def labels_by_rows(models: Sequence[FewWords], messages: Sequence[Words]) -> list[list[str]]:
    """Return the messages' labels by each of some models, which differ only in α."""
    classes, row_of = models[0].classes, rows_of_weights(models).__getitem__
    priors = [log(model.priors[label]) for label in classes for model in models]
    found: list[list[str]] = [[] for _ in models]
    for words in messages:
        scores = add_rows(priors, *map(row_of, words))
        for number, (model, labels) in enumerate(zip(models, found)):
            own = dict(zip(classes, scores[number :: len(models)]))
            labels.append(winner(own) if model.can_score(words) else UNDECIDED)
    return found


def labels_at_each(
    alphas: Sequence[float], counts: Counts, size: int | None, messages: Sequence[Words]
) -> list[list[str]]:
    """Return the messages' labels at each α, from these counts and this dictionary's size."""
    stand_in = stand_ins(counts, messages, size)
    messages = [[stand_in[word] for word in words if word in stand_in] for words in messages]
    words = list(set(stand_in.values()))
    models = [FewWords(alpha, size, words) for alpha in alphas]
    for model in models:
        model.fit_counts(counts)
    if len(counts.messages) > 2:
        return labels_by_rows(models, messages)
    return [labels_by_ratio(model, messages) for model in models]


def rescored(model: NaiveBayes, data: Labelled) -> ConfusionMatrix:
    """Return one model's confusion matrix on some labelled messages."""
    (labels,) = labels_at_each([model.alpha], model.counts, model.dictionary_size, data.messages)
    return ConfusionMatrix(data.labels, labels, model.classes)
