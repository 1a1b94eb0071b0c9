"""The sweep over α: its table, its two plots, and the α that cross-validation chooses."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from teaching._support.report import Cell, Heading, Json, LineChart, Report, Table, fixed, percent
from teaching.classifier import Words
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import FOLDS, Labelled, make_folds
from teaching.experiments.naive_bayes.rescoring import labels_by_each
from teaching.experiments.sections import score_json
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts

POWERS = range(-5, 1)
ALPHAS = [2.0**i for i in POWERS]
NAMES = {"train": "training", "validation": "cross-validation", "test": "test"}


def without(counts: Counts, held_out: Labelled) -> Counts:
    """Return the counts of all but some messages, sooner than the rest could be counted again."""
    messages, words = {}, {}
    for label in counts.messages:
        own = [message for message, other in zip(*held_out) if other == label]
        leaving = Counter(chain.from_iterable(own))
        messages[label] = counts.messages[label] - len(own)
        words[label] = {
            word: left
            for word, count in counts.words[label].items()
            if (left := count - leaving.get(word, 0))
        }
    return Counts(messages, words, frozenset().union(*words.values()))


def at_each_alpha(counts: Counts, size: int | None, messages: Sequence[Words]) -> list[list[str]]:
    """Return the messages' labels at each α. The words are counted only once, for them all."""
    models = (NaiveBayes(alpha, size).fit_counts(counts) for alpha in ALPHAS)
    return labels_by_each(models, messages)


def sweep(
    model: NaiveBayes, train: Labelled, test: Labelled, seed: int
) -> list[dict[str, ConfusionMatrix]]:
    """Return for each α its result in training, in the test, and if it can in cross-validation."""
    counts, size, classes = model.counts, model.dictionary_size, model.classes
    split = len(train.labels)
    found = [
        {
            "train": ConfusionMatrix(train.labels, labels[:split], classes),
            "test": ConfusionMatrix(test.labels, labels[split:], classes),
        }
        for labels in at_each_alpha(counts, size, [*train.messages, *test.messages])
    ]
    if min(counts.messages.values()) >= FOLDS:
        folds = [held_out for held_out, _ in make_folds(train, seed=seed)]
        actual = [label for fold in folds for label in fold.labels]
        by_fold = [at_each_alpha(without(counts, fold), size, fold.messages) for fold in folds]
        for results, each_fold in zip(found, zip(*by_fold)):
            predicted = [label for labels in each_fold for label in labels]
            results["validation"] = ConfusionMatrix(actual, predicted, classes)
    return found


def add_sweep(
    report: Report, model: NaiveBayes, train: Labelled, test: Labelled, seed: int
) -> None:
    """Add the scores at α = 2^i for each i: in training, in cross-validation and in the test."""
    matrices = dict(zip(POWERS, sweep(model, train, test, seed)))
    scores: dict[int, Json] = {
        i: {key: score_json(matrix) for key, matrix in found.items()}
        for i, found in matrices.items()
    }
    advice = "There are too few training messages to choose α by cross-validation."
    if "validation" in scores[0]:
        best = min(reversed(POWERS), key=lambda i: matrices[i]["validation"].errors)
        report.results["best_alpha"] = 2.0**best
        advice = (
            f"To choose α by the test columns would be tuning on the test set. {FOLDS}-fold "
            f"cross-validation uses only the training set, and it chooses --alpha {2.0**best:g}."
        )
    rates = {"accuracy": "accuracy", "f_score": "macro " * (len(model.classes) > 2) + "F-score"}
    columns = [(key, "accuracy") for key in NAMES if key in scores[0]]
    columns += [(key, "f_score") for key in ("train", "test")]
    rows: list[list[Cell]] = [
        [i, fixed(2.0**i, 5), *(percent(scores[i][key][rate]) for key, rate in columns)]
        for i in POWERS
    ]
    header = ["i", "α", *(f"{key} {rates[rate]}" for key, rate in columns)]
    report.add(Heading("Smoothing"), Table("alpha_sweep", "The sweep over α = 2^i", header, rows))
    for rate, name in rates.items():
        lines = {
            NAMES[key]: [(i, y) for i in POWERS if (y := scores[i][key][rate]) is not None]
            for key in scores[0]
        }
        name = name[0].upper() + name[1:]
        title = f"{name} against smoothing"
        report.add(LineChart(f"alpha_{rate}", title, "i, where α = 2^i", name, lines))
    report.add(advice)
    report.results["alpha_sweep"] = [{"alpha": 2.0**i, **found} for i, found in scores.items()]
