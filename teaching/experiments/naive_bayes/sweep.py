"""The sweep over α: its table, its two plots, and the α that cross-validation chooses."""

from teaching._support.report import Cell, Heading, LineChart, Report, Table, fixed, percent
from teaching.evaluation.scores import accuracy, add_scores, f_score
from teaching.evaluation.validation import FOLDS, Labelled, make_folds
from teaching.experiments.naive_bayes.rescoring import Sweep, without
from teaching.experiments.sections import score_json
from teaching.naive_bayes import NaiveBayes

POWERS = range(-5, 1)
ALPHAS = [2.0**i for i in POWERS]
NAMES = {"train": "training", "validation": "cross-validation", "test": "test"}


def add_sweep(
    report: Report, model: NaiveBayes, train: Labelled, test: Labelled, seed: int
) -> None:
    """Add the scores at α = 2^i for each i: in training, in cross-validation and in the test."""
    counts, size = model.counts, model.dictionary_size
    on_train, on_test = map(Sweep(counts, size, ALPHAS).scores, (train, test))
    scores = {i: {"train": a, "test": b} for i, a, b in zip(POWERS, on_train, on_test)}
    advice = "There are too few training messages to choose α by cross-validation."
    if min(counts.messages.values()) >= FOLDS:
        folds = [held_out for held_out, _ in make_folds(train, seed=seed)]
        by_fold = [Sweep(without(counts, fold), size, ALPHAS).scores(fold) for fold in folds]
        for i, results in zip(POWERS, zip(*by_fold)):
            scores[i]["validation"] = add_scores(results)
        best = min(reversed(POWERS), key=lambda i: scores[i]["validation"].errors)
        report.results["best_alpha"] = 2.0**best
        advice = (
            f"To choose α by the test columns would be tuning on the test set. {FOLDS}-fold "
            f"cross-validation uses only the training set, and it chooses --alpha {2.0**best:g}."
        )
    sets = [key for key in NAMES if key in scores[0]]
    report.add(Heading("Smoothing"))
    columns = [(accuracy, key, "accuracy") for key in sets]
    columns += [(f_score, key, "F-score") for key in ("train", "test")]
    rows: list[list[Cell]] = [
        [i, fixed(2.0**i, 5), *(percent(rate(scores[i][key])) for rate, key, _ in columns)]
        for i in POWERS
    ]
    header = ["i", "α", *(f"{key} {name}" for _, key, name in columns)]
    report.add(Table("alpha_sweep", "The sweep over α = 2^i", header, rows))
    for rate, file, name in (accuracy, "accuracy", "Accuracy"), (f_score, "f_score", "F-score"):
        lines = {
            NAMES[key]: [(i, y) for i in POWERS if (y := rate(scores[i][key])) is not None]
            for key in scores[0]
        }
        title = f"{name} against smoothing"
        report.add(LineChart(f"alpha_{file}", title, "i, where α = 2^i", name, lines))
    report.add(advice)
    report.results["alpha_sweep"] = [
        {"alpha": 2.0**i, **{key: score_json(score) for key, score in found.items()}}
        for i, found in scores.items()
    ]
