"""A fair comparison: no duplicates, the same splits for every model, and error bars."""

from collections.abc import Mapping, Sequence
from functools import partial

from teaching._apps.cli.workers import run_in_parallel
from teaching._apps.compare.runs import DEFAULT_MODELS, MODELS, Job, Run, run_job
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
from teaching.classifier import SPAM
from teaching.evaluation.scores import add_scores, count_outcomes, f_score, mcc, rate, recall
from teaching.evaluation.statistics import (
    SIGNIFICANT,
    mcnemar,
    precision_recall_curve,
    wilson_interval,
)
from teaching.experiments.base import RunJobs
from teaching.experiments.sections import new_report, repeated, score_json


def make_splits(corpus: Corpus, repeats: int, seed: int) -> list[Corpus]:
    """Return a given split as it is, or else random splits of the distinct messages."""
    if corpus.test:
        return [corpus.split()]
    distinct = Corpus(f"{corpus.name} without its duplicates", without_duplicates(corpus.train))
    return [distinct.split(seed + number) for number in range(repeats)]


def run(
    corpus: Corpus,
    models: Sequence[str] = tuple(DEFAULT_MODELS),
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

    names = sorted(set(models), key=list(MODELS).index)
    jobs = [Job(name, split, seed + n) for name in names for n, split in enumerate(splits)]
    finished = reversed(run_jobs(run_job, jobs[::-1]))  # slowest first
    runs = {name: [next(finished) for _ in splits] for name in names}
    actual = [labels_of(split.test) for split in splits]
    found = report.results["models"] = {name: summarise(actual, runs[name]) for name in names}
    add_tables(report, found)
    best = report.results["best"] = min(names, key=lambda name: found[name]["error_rate"])
    add_first_split(report, actual[0], {name: runs[name][0] for name in names}, best)
    return report


def report_and_scores(
    corpus: Corpus, models: Sequence[str], repeats: int, seed: int, _: Progress, run_jobs: RunJobs
) -> tuple[Report, Json]:
    """Compare the models, as --solution does twice. Return each model's score as well."""
    report = run(corpus, models, repeats, seed, run_jobs=run_jobs)
    return report, {name: found["total"] for name, found in report.results["models"].items()}


def summarise(actual: Sequence[Sequence[str]], runs: Sequence[Run]) -> Json:
    """Pool one model's confusion matrices over the splits."""
    scores = [count_outcomes(labels, run.labels) for labels, run in zip(actual, runs)]
    total = add_scores(scores)
    error_rate = total.errors / total.messages
    return {
        "spam_caught": recall(total),
        "ham_blocked": rate(total.fp, total.ham),
        "f_score": f_score(total),
        "mcc": mcc(total),
        "error_rate": error_rate,
        # The splits reuse the same messages, so ten of them are not ten times the evidence.
        "error_interval": wilson_interval(error_rate, scores[0].messages),
        "seconds": sum(run.seconds for run in runs) / len(runs),
        "total": score_json(total),
        "splits": list(map(score_json, scores)),
    }


def add_tables(report: Report, found: Json) -> None:
    """Add the tables of scores."""
    rows: list[list[Cell]] = []
    for name, f in found.items():
        interval = "{:.1%}–{:.1%}".format(*f["error_interval"]).replace("%", "", 1)
        rates = percent(f["spam_caught"], 1), percent(f["ham_blocked"]), percent(f["f_score"], 1)
        errors = percent(f["error_rate"]), Number(interval, interval)
        rows.append([name, *rates, fixed(f["mcc"]), *errors, fixed(f["seconds"], 1)])
    first = ["model", "spam caught", "ham blocked", "F-score", "MCC"]
    second = ["model", "errors", "95% interval", "seconds a split"]
    report.add(
        Heading("Scores"),
        Table("scores", "Over all the splits", first, [row[:5] for row in rows]),
        Table("errors", "Errors and time", second, [[row[0], *row[5:]] for row in rows]),
        "An undecided message is an error, but is not counted as blocked. "
        "The interval is Wilson's, for one test set.",
    )


def add_first_split(
    report: Report, actual: Sequence[str], runs: Mapping[str, Run], best: str
) -> None:
    """Add McNemar's test against the best model, and the precision-recall curves."""
    found = report.results["models"]
    rows: list[list[Cell]] = []
    curves = {}
    for name, run in runs.items():
        curve = found[name]["precision_recall"] = precision_recall_curve(actual, run.scores)
        if len(curve) > 1:
            curves[name] = curve
        if name != best:
            lost, won, p = mcnemar(actual, runs[best].labels, run.labels)
            found[name]["mcnemar"] = {"only_best": lost, "only_this": won, "p_value": p}
            finding = "within noise" if p >= SIGNIFICANT else "worse" if lost > won else "better"
            rows.append([name, lost, won, Number(f"{p:.2g}", p), finding])
    if rows or curves:
        report.add(Heading("On the first split"))
    if rows:
        header = ["model", "only the best right", "only this right", "p", "finding"]
        report.add(
            Table("mcnemar", f"McNemar's test against {best}, the best overall", header, rows)
        )
    if curves and SPAM in actual:
        levels = 0.8, 0.9, 0.95, 0.99
        rows = [
            [name, *(percent(max(p for r, p in curve if r >= level), 1) for level in levels)]
            for name, curve in curves.items()
        ]
        header = ["model", *(f"recall {level:.0%}" for level in levels)]
        lines = {name: [point for point in c if point[0] >= 0.5] for name, c in curves.items()}
        report.add(
            Table("precision_recall", "The best precision that a threshold gives", header, rows),
            LineChart(
                "precision_recall",
                "Precision against recall",
                "Recall (from 50%)",
                "Precision",
                lines,
                percent_x=True,
            ),
        )
