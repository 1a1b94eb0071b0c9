"""Labelling the same messages again and again, as the sweep and the study do.

The labels are those that `predict` would give. With two classes they come from `log_ratio`, which
adds one weight for each word. With more, each word has a row of weights, and the rows are added.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

from teaching.classifier import UNDECIDED, Words, winner
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import Labelled
from teaching.logarithms import log
from teaching.mlp.algebra import Vector, add_rows
from teaching.naive_bayes import NaiveBayes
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


def rows_of_weights(models: Sequence[NaiveBayes], words: Sequence[str]) -> dict[str, Vector]:
    """Return for each word its log p(w|c) by every model in the first class, then in the next.

    In one class, words with the same count have the same logarithms, so one example serves.
    """
    columns = []
    for label in models[0].classes:
        counts = list(map(models[0].counts.words[label].get, words))
        example = dict(zip(counts, words))
        tables = [model.probabilities_of(list(example.values()), label) for model in models]
        logs = {count: [log(table[word]) for table in tables] for count, word in example.items()}
        columns.append([logs[count] for count in counts])
    return {word: tuple(chain(*parts)) for word, *parts in zip(words, *columns)}


def labels_by_rows(models: Sequence[NaiveBayes], messages: Sequence[Words]) -> list[list[str]]:
    """Return the messages' labels by each of some models, which differ only in α."""
    first, classes = models[0], models[0].classes
    words_met = set().union(*messages)
    scored = words_met if first.dictionary_size else words_met & first.counts.vocabulary
    row_of = rows_of_weights(models, list(scored)).get
    priors = [log(model.priors[label]) for label in classes for model in models]
    found: list[list[str]] = [[] for _ in models]
    for words in messages:
        scores = add_rows(priors, *filter(None, map(row_of, words)))
        for number, labels in enumerate(found):
            own = dict(zip(classes, scores[number :: len(models)]))
            labels.append(winner(own) if first.can_score(words) else UNDECIDED)
    return found


def labels_by_each(models: Iterable[NaiveBayes], messages: Sequence[Words]) -> list[list[str]]:
    """Return the messages' labels by each of some models, which differ only in α."""
    models = iter(models)  # with two classes, each model and its tables are let go in turn
    first = next(models)
    if len(first.classes) > 2:
        return labels_by_rows([first, *models], messages)
    return [labels_by_ratio(model, messages) for model in chain([first], models)]


def rescored(model: NaiveBayes, data: Labelled) -> ConfusionMatrix:
    """Return one model's confusion matrix on some labelled messages."""
    (labels,) = labels_by_each([model], data.messages)
    return ConfusionMatrix(data.labels, labels, model.classes)
