"""A fair comparison: no duplicates, the same splits for every model, and error bars."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain

from teaching._apps.cli.workers import run_in_parallel
from teaching._apps.compare.runs import Job, Run, chosen_models, run_job
from teaching._support.corpus.messages import Corpus, labels_of, without_duplicates
from teaching._support.progress import Progress, no_progress
from teaching._support.report import (
    Cell,
    Heading,
    Json,
    LineChart,
    Number,
    Report,
    Table,
    fixed,
    percent,
)
from teaching._support.report.scores import RATES
from teaching.classifier import LABELS
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.scores import f_score, mcc, rate, recall
from teaching.evaluation.statistics import (
    SIGNIFICANT,
    mcnemar,
    precision_recall_curve,
    wilson_interval,
)
from teaching.experiments.base import RunJobs
from teaching.experiments.sections import classes_json, new_report, repeated, score_json


def make_splits(corpus: Corpus, repeats: int, seed: int) -> list[Corpus]:
    """Return a given split as it is, or else random splits of the distinct messages."""
    if corpus.test:
        return [corpus.split()]
    name = f"{corpus.name} without its duplicates"
    distinct = corpus._replace(name=name, train=without_duplicates(corpus.train))
    return [distinct.split(seed + number) for number in range(repeats)]


def run(
    corpus: Corpus,
    models: Sequence[str] | None = None,
    repeats: int = 5,
    seed: int = 0,
    cores: int = 1,
    progress: Progress = no_progress,
    run_jobs: RunJobs | None = None,
) -> Report:
    """Compare the models, on so many `cores` unless there is another way to run the jobs."""
    run_jobs = run_jobs or partial(run_in_parallel, cores=cores, progress=progress)
    report = new_report("Every model, compared", corpus._replace(pool=None))
    splits = make_splits(corpus, repeats, seed)
    train, test = len(splits[0].train), len(splits[0].test)
    removed = len(corpus.train) + len(corpus.test) - train - test
    if corpus.test:
        report.add(f"The split is kept, with {repeated(corpus):,} test messages also in training.")
    else:
        report.add(
            f"Duplicates removed: {removed:,}. Random splits: {len(splits)}, from seed {seed}, "
            f"each with {train:,} messages to train and {test:,} to test."
        )
    report.results |= {"splits": len(splits), "duplicates_removed": removed}

    names = chosen_models(models, corpus.classes)
    jobs = [Job(name, split, seed + n) for name in names for n, split in enumerate(splits)]
    finished = reversed(run_jobs(run_job, jobs[::-1]))  # slowest first
    runs = {name: [next(finished) for _ in splits] for name in names}
    actual = [labels_of(split.test) for split in splits]
    found = report.results["models"] = {
        name: summarise(actual, runs[name], corpus.classes) for name in names
    }
    add_tables(report, found, corpus.classes)
    best = report.results["best"] = min(names, key=lambda name: found[name]["error_rate"])
    on_first = {name: runs[name][0] for name in names}
    section = Report("On the first split")
    section.results = report.results
    add_mcnemar(section, actual[0], on_first, best)
    if len(corpus.classes) == 2:
        add_curves(section, actual[0], on_first, corpus.classes[0])
    if section.blocks:
        report.add(Heading(section.title), *section.blocks)
    return report


def report_and_scores(
    corpus: Corpus,
    models: Sequence[str] | None,
    repeats: int,
    seed: int,
    _: Progress,
    run_jobs: RunJobs,
) -> tuple[Report, Json]:
    """Compare the models, as --solution does twice. Return each model's score as well."""
    report = run(corpus, models, repeats, seed, run_jobs=run_jobs)
    return report, {name: found["total"] for name, found in report.results["models"].items()}


def summarise(actual: Sequence[Sequence[str]], runs: Sequence[Run], classes: Sequence[str]) -> Json:
    """Pool one model's confusion matrices over the splits."""
    scores = [ConfusionMatrix(labels, run.labels, classes) for labels, run in zip(actual, runs)]
    total = ConfusionMatrix(chain(*actual), chain(*(run.labels for run in runs)), classes)
    error_rate, of_two = total.errors / total.messages, {}
    if len(classes) == 2:
        score = total.score(classes[0])
        of_two = {"spam_caught": recall(score), "ham_blocked": rate(score.fp, score.ham)}
        of_two |= {"f_score": f_score(score), "mcc": mcc(score)}
    return {
        **of_two,
        **classes_json(total),
        "error_rate": error_rate,
        # The splits reuse the same messages, so ten of them are not ten times the evidence.
        "error_interval": wilson_interval(error_rate, scores[0].messages),
        "seconds": sum(run.seconds for run in runs) / len(runs),
        "total": score_json(total),
        "splits": list(map(score_json, scores)),
    }


def add_tables(report: Report, found: Json, classes: Sequence[str]) -> None:
    """Add the tables of scores."""
    scores: list[list[Cell]] = []
    errors: list[list[Cell]] = []
    for name, f in found.items():
        if len(classes) == 2:
            rates = percent(f["spam_caught"], 1), percent(f["ham_blocked"])
            scores.append([name, *rates, percent(f["f_score"], 1), fixed(f["mcc"])])
        else:
            scores.append([name, *(percent(f["total"][key], 1) for key in ("accuracy", *RATES))])
        interval = "{:.1%}–{:.1%}".format(*f["error_interval"]).replace("%", "", 1)
        shown = percent(f["error_rate"]), Number(interval, interval), fixed(f["seconds"], 1)
        errors.append([name, *shown])
    header = ["accuracy", "macro precision", "macro recall", "macro F-score"]
    if classes == LABELS:
        header = ["spam caught", "ham blocked", "F-score", "MCC"]
    elif len(classes) == 2:
        header = [f"{classes[0]} found", f"{classes[1]} called {classes[0]}", "F-score", "MCC"]
    blocked = ", but is not counted as blocked" * (classes == LABELS)
    report.add(
        Heading("Scores"),
        Table("scores", "Over all the splits", ["model", *header], scores),
        Table(
            "errors",
            "Errors and time",
            ["model", "errors", "95% interval", "seconds a split"],
            errors,
        ),
        f"An undecided message is an error{blocked}. The interval is Wilson's, for one test set.",
    )


def add_mcnemar(report: Report, actual: Sequence[str], runs: Mapping[str, Run], best: str) -> None:
    """Add McNemar's test of each model against the best."""
    rows: list[list[Cell]] = []
    for name, run in runs.items():
        if name != best:
            lost, won, p = mcnemar(actual, runs[best].labels, run.labels)
            found = {"only_best": lost, "only_this": won, "p_value": p}
            report.results["models"][name]["mcnemar"] = found
            finding = "within noise" if p >= SIGNIFICANT else "worse" if lost > won else "better"
            rows.append([name, lost, won, Number(f"{p:.2g}", p), finding])
    if rows:
        header = ["model", "only the best right", "only this right", "p", "finding"]
        title = f"McNemar's test against {best}, the best overall"
        report.add(Table("mcnemar", title, header, rows))


def add_curves(
    report: Report, actual: Sequence[str], runs: Mapping[str, Run], positive: str
) -> None:
    """Add the precision-recall curves, which need two classes."""
    curves = {}
    for name, run in runs.items():
        curve = precision_recall_curve(actual, run.scores, positive) if positive in actual else []
        report.results["models"][name]["precision_recall"] = curve
        if len(curve) > 1:
            curves[name] = curve
    if curves:
        levels = 0.8, 0.9, 0.95, 0.99
        rows: list[list[Cell]] = [
            [name, *(percent(max(p for r, p in curve if r >= level), 1) for level in levels)]
            for name, curve in curves.items()
        ]
        header = ["model", *(f"recall {level:.0%}" for level in levels)]
        lines = {name: [point for point in c if point[0] >= 0.5] for name, c in curves.items()}
        axes = "Recall (from 50%)", "Precision"
        report.add(
            Table("precision_recall", "The best precision that a threshold gives", header, rows),
            LineChart("precision_recall", "Precision against recall", *axes, lines, percent_x=True),
        )
