"""The whole course: every part with the coursework's settings, and a summary of them all."""

from collections.abc import Sequence
from typing import NamedTuple

from teaching._support.corpus import Corpus
from teaching._support.report import Cell, Diagram, Heading, Report, Table, out_of, percent
from teaching.evaluation.scores import Score, accuracy, f_score
from teaching.experiments.parts import PARTS


class Result(NamedTuple):
    """What the summary needs of one part. The model is let go."""

    name: str
    report: Report
    score: Score
    finding: str


def run_part(job: tuple[str, Corpus, int]) -> Result:
    """Run the part with this name on a corpus, with this seed."""
    name, corpus, seed = job
    report, _, score, finding = PARTS[name](seed, **PARTS[name].coursework).run(corpus)
    return Result(name, report, score, finding)


def summarise(results: Sequence[Result]) -> Report:
    """Return a few lines for each part, and what to do next. The full reports are its `parts`."""
    course = Report("Spam filtering: the whole course")
    if any(result.report.results["source"]["note"] for result in results):
        course.add(
            "Where the data is the sample, it is model-written and model-labelled, so its scores "
            "say little about real messages. For the real corpora, run: python -m teaching.download"
        )
    rows: list[list[Cell]] = []
    summary = []
    for name, report, score, finding in results:
        data = report.results["source"]["name"]
        course.parts[name], course.results[name] = report, report.results
        course.add(
            Heading(report.title),
            f"On {data}, it catches {score.tp:,} of {score.spam:,} spam messages, and passes "
            f"{score.tn:,} of {score.ham:,} ham. {finding}",
        )
        right, shares = out_of(score.right, score.messages), (accuracy(score), f_score(score))
        rows.append([name, data, right, score.undecided, *map(percent, shares)])
        summary.append(
            {"part": name, "data": data, "right": score.right, "messages": score.messages}
        )
    course.results["summary"] = summary
    header = ["part", "data", "right", "undecided", "accuracy", "F-score"]
    course.add(
        Heading("Summary"),
        Table("summary", "On each part's own test set; undecided is not right", header, rows),
        Heading("What next"),
        "Read the lecture notes in docs/notes/, from the first. Then try these:",
        Diagram(
            [
                "python -m teaching.naive_bayes      a part's full report (use any name above)",
                "python -m teaching --out results    every report and plot, as a web page",
                "python -m teaching.exercises        write the algorithms yourself",
                "python -m teaching.compare          every model on the same splits",
            ]
        ),
    )
    return course
