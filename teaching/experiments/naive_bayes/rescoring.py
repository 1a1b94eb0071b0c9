"""Labelling the same messages again and again, as the sweep and the study do.

The labels are those that `predict` would give. With two classes they come from `log_ratio`, which
adds one weight for each word.
"""

from collections.abc import Iterable, Iterator, Sequence

from teaching.classifier import UNDECIDED, Words, winner
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import Labelled
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.formulas import decide, log_score


def labels_by_ratio(model: NaiveBayes, messages: Sequence[Words]) -> list[str]:
    """Return the label of each message, by a model of two classes."""
    return [
        decide(model.log_ratio(words), model.classes) if model.can_score(words) else UNDECIDED
        for words in messages
    ]


def errors_by_ratio(model: NaiveBayes, data: Labelled) -> int:
    """Return how many of some labelled messages a model of two classes does not get right."""
    return ConfusionMatrix(data.labels, labels_by_ratio(model, data.messages), model.classes).errors


def labels_by_each(models: Iterable[NaiveBayes], messages: Sequence[Words]) -> Iterator[list[str]]:
    """Yield the messages' labels by each of some models, which differ only in α."""
    vectors = None
    for model in models:
        if len(model.classes) == 2:
            yield labels_by_ratio(model, messages)
            continue
        vectors = vectors or [model.vector(words) for words in messages]  # α does not change them
        tables = [(label, model.priors[label], model.logs[label]) for label in model.classes]
        yield [
            winner({label: log_score(prior, vector, logs) for label, prior, logs in tables})
            if model.can_score(words)
            else UNDECIDED
            for words, vector in zip(messages, vectors)
        ]


def rescored(model: NaiveBayes, data: Labelled) -> ConfusionMatrix:
    """Return one model's confusion matrix on some labelled messages."""
    (labels,) = labels_by_each([model], data.messages)
    return ConfusionMatrix(data.labels, labels, model.classes)
