"""How much does the pool help when labels are few? This is evaluation only: it feeds no choice."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from teaching._support.report import Cell, Heading, LineChart, Report, Table, fixed
from teaching.evaluation.validation import Labelled, stratified_sample
from teaching.experiments.naive_bayes.rescoring import errors_by_ratio
from teaching.experiments.semi_supervised.choosing import EM, Active, SelfTraining
from teaching.experiments.semi_supervised.study import Study
from teaching.naive_bayes import NaiveBayes
from teaching.semi_supervised.active_learning import Oracle

SIZES = 20, 50, 200, 500
DRAWS = 10
# Fixed beforehand, so that the curve does not depend on what validation chose.
WITHOUT_LABELS = {"self-training": SelfTraining(), "EM": EM(rounds=3)}
WITH_LABELS = {"random": Active("random"), "least confident": Active("least confident", 10)}


class Trial(NamedTuple):
    """One random draw of `size` labelled messages, and a seed for each strategy."""

    study: Study
    size: int
    few: Labelled
    seeds: Sequence[int]

    def errors(self) -> dict[str, int]:
        """Return each method's errors on the test set."""
        study = self.study
        start = NaiveBayes(study.alpha).fit(*self.few)
        models = {"supervised": start}
        models |= {name: method.train(start, study.pool) for name, method in WITHOUT_LABELS.items()}
        for (name, active), seed in zip(WITH_LABELS.items(), self.seeds):
            oracle = Oracle(study.answers or (), study.budget)
            models[name] = active.train(start, study.pool, oracle, seed)
        return {name: errors_by_ratio(model, study.test) for name, model in models.items()}


def make_trials(study: Study) -> list[Trial]:
    """Return several draws at each size, and last the whole labelled set."""
    labels, trials = study.labelled.labels, []
    for size in [*(size for size in SIZES if size < len(labels)), len(labels)]:
        random = Random(study.seed)
        for _ in range(DRAWS if size < len(labels) else 1):
            few, _others = study.labelled.split(
                stratified_sample(labels, size / len(labels), random)
            )
            seeds = [random.getrandbits(32) for _ in WITH_LABELS if study.answers]
            trials.append(Trial(study, size, few, seeds))
    return trials


def add_learning_curve(
    report: Report, trials: Sequence[Trial], errors: Sequence[dict[str, int]]
) -> str:
    """Add each method's mean errors, from 20 labels up. Return the same for one size, in words."""
    study, sizes = trials[0].study, list(dict.fromkeys(trial.size for trial in trials))
    labelled, tested, curve = sizes[-1], len(study.test.labels), {}
    for size in sizes:
        draws = [found for trial, found in zip(trials, errors) if trial.size == size]
        curve[size] = {name: sum(d[name] for d in draws) / len(draws) for name in draws[0]}
    names = {m: f"+{study.budget} {m}" if m in WITH_LABELS else m for m in curve[labelled]}
    rows: list[list[Cell]] = [[n, *(fixed(e, 1) for e in curve[n].values())] for n in sizes]
    lines = {name: [(n, curve[n][m] / tested) for n in sizes] for m, name in names.items()}
    asking = (
        f" The last two get {study.budget} more labels, from the oracle." if study.answers else ""
    )
    x_label = "Labelled messages at the start (log scale)"
    report.add(
        Heading("Few labels"),
        f"Each row is the mean of {DRAWS} random draws from the labelled set; the last is all "
        f"of it. An undecided message is an error. Self-training is all at once.{asking}",
        Table(
            "learning_curve",
            f"Errors in {tested:,} test messages",
            ["labels", *names.values()],
            rows,
        ),
        LineChart(
            "learning_curve", "Learning from few labels", x_label, "Test error", lines, log_x=True
        ),
    )
    report.results["learning_curve"] = [{"labels": n, "errors": curve[n]} for n in sizes]
    size = sizes[:2][-1]
    return (
        "From {size} labels it makes {supervised:.0f} errors on average, with self-training "
        "{self-training:.0f}, and with EM {EM:.0f}.".format(size=size, **curve[size])
    )
