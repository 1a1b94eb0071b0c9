"""The part of a report that sets a learner's results beside the package's."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from teaching._apps.learners.blame import to_the_tutor
from teaching._apps.learners.equality import same
from teaching._apps.learners.swap import Use
from teaching._apps.learners.table import run_by
from teaching._support.progress import Progress
from teaching._support.report import Cell, Heading, Json, Report, Table, percent
from teaching.experiments.base import RunJobs

# Runs an experiment or a comparison, and returns its report and its test score.
Task = Callable[[Progress, RunJobs], tuple[Report, Json]]
RATES = "accuracy", "precision", "recall", "f_score"
DRAW_AT_RANDOM = {"weight_initialiser", "data_loader"}


def headline_scores(results: Json) -> dict[str, Json]:
    """Return a report's test score, or one for each model if it has several."""
    if "test" in results:
        return {"test": results["test"]}
    if "models" in results:
        return {name: model["total"] for name, model in results["models"].items()}
    parts = {name: part for name, part in results.items() if isinstance(part, dict)}
    return {
        name: part["test"] for name, part in parts.items() if isinstance(part.get("test"), dict)
    }


def untimed(results: Any) -> Any:
    """Return results without their timings."""
    if isinstance(results, dict):
        return {key: untimed(value) for key, value in results.items() if key != "seconds"}
    return list(map(untimed, results)) if isinstance(results, list | tuple) else results


def agree(first: Any, second: Any) -> bool:
    """Say whether two results are the same. Rounding errors add up over a whole training run."""
    return same(untimed(first), untimed(second), tolerance=1e-6)


def side_by_side(theirs: Mapping[str, Json], ours: Mapping[str, Json]) -> Table:
    """Return the table of both sets of scores."""
    rows: list[list[Cell]] = []
    for name in ours:
        for who, score in ("yours", theirs[name]), ("package", ours[name]):
            errors = score.get("errors")  # which only a score of many classes has
            if errors is None:
                errors = score["fp"] + score["fn"] + score["undecided"]
            label = who if len(ours) == 1 else f"{name}: {who}"
            rows.append([label, errors, *(percent(score[rate]) for rate in RATES)])
    header = ["functions", "errors", "accuracy", "precision", "recall", "F-score"]
    return Table("solution", "On the test set", header, rows)


def verdict(theirs: Json, ours: Json, same_score: bool, used: Sequence[str]) -> str:
    """Say how far the learner's results differ from the package's."""
    if not used:
        return "None of your functions ran, so these results are the package's own."
    if not same_score:
        said = "Your score differs from the package's."
        if drawing := " and ".join(sorted(DRAW_AT_RANDOM.intersection(used))):
            said += f" A right {drawing} can move it a little, with other random draws."
        return said
    others = [key for key in ours if not agree(theirs.get(key), ours[key])]
    if others == ["running_time"]:
        return "Your score is the package's. Only the number of steps differs, which is no mistake."
    if others:
        return f"Your score is the package's, but other results differ: {', '.join(others)}."
    return "Your score is the package's, and so is every other result."


def never_ran(unused: Sequence[str], command: str) -> list[str]:
    """Name the functions that never ran, with a command that would run them."""
    groups = defaultdict(list)
    for name in unused:
        groups[run_by(name)].append(name)
    advice = {
        "": "No experiment needs that, but the tutor checks it.",
        command: "Nothing called it.",
    }
    return [
        f"Never ran: {', '.join(names)}. "
        + advice.get(other, f"Use your file with: python -m teaching.{other}")
        for other, names in groups.items()
    ]


def add_solution(
    report: Report,
    score: Json,
    ours: Json,
    reference: Json,
    use: Use,
    paths: Sequence[Path],
    command: str,
) -> None:
    """Mark a report as the learner's, and end it with the comparison. `ours` is the package's."""
    files = " and ".join(map(str, paths))
    scores = headline_scores(ours) or {"test": reference}  # with many classes, there is no "test"
    theirs = headline_scores(report.results) or {"test": score}
    if use.used:
        report.blocks.insert(0, f"This run uses the functions in {files}. See “Your solution”.")
    report.add(
        Heading("Your solution"),
        side_by_side(theirs, scores),
        verdict(report.results, ours, agree(theirs, scores), use.used),
    )
    if use.used:
        report.add(f"Ran from {files}: {', '.join(use.used)}.")
    report.add(*never_ran(use.unused, command))
    if use.not_written:
        report.add(f"Not written yet, so the package's own: {', '.join(use.not_written)}.")
    if use.strays:
        report.add(
            f"From another exercise, so not put in the package's place: {', '.join(use.strays)}. "
            "To use them, give each exercise a file of its own."
        )
    report.add(to_the_tutor(paths))
    report.results["solution"] = {
        "used": use.used,
        "unused": use.unused,
        "not_written": use.not_written,
        "reference": reference,
    }
    if "test" not in scores and "models" not in ours:
        report.results["solution"]["reference_by_model"] = scores
