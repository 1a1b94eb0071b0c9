"""The whole course: every part with the coursework's settings, and a summary of them all."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from teaching._support.corpus import Corpus
from teaching._support.report import Cell, Diagram, Heading, Report, Table, out_of, percent
from teaching.classifier import LABELS
from teaching.errors import UserError
from teaching.evaluation import ConfusionMatrix
from teaching.experiments.parts import PARTS
from teaching.experiments.sections import score_json


class Result(NamedTuple):
    """What the summary needs of one part. The model is let go."""

    name: str
    report: Report
    matrix: ConfusionMatrix
    finding: str


def run_part(job: tuple[str, Corpus, int]) -> Result | UserError:
    """Run the part with this name on a corpus, with this seed, or say why it cannot run."""
    name, corpus, seed = job
    part = PARTS[name]
    quick = part.first_run if corpus.note else {}  # only a sample has a note
    try:
        experiment = part(seed, **part.coursework, **quick)
        report, _, matrix, finding = experiment.run(part.split(corpus, seed))
    except UserError as error:
        return error
    for setting, value in quick.items():
        finding += f" To keep this first run short, its setting “{setting}” is {value}."
    return Result(name, report, matrix, finding)


def in_words(matrix: ConfusionMatrix) -> str:
    """Return a part's score as the end of a sentence."""
    if matrix.classes != LABELS:
        return f"it gets {matrix.right:,} of the {matrix.messages:,} test messages right"
    score = matrix.score(LABELS[0])
    return (
        f"it catches {score.tp:,} of {score.spam:,} spam messages, and passes {score.tn:,} of "
        f"{score.ham:,} ham"
    )


def summarise(results: Sequence[Result], skipped: Mapping[str, str]) -> Report:
    """Return a few lines for each part, and what to do next. The full reports are its `parts`."""
    spam = all(result.matrix.classes == LABELS for result in results)
    course = Report("Spam filtering: the whole course" if spam else "The whole course")
    if any(result.report.results["source"]["note"] for result in results):
        course.add(
            "Where the data is a sample, it is model-written and model-labelled, so its scores "
            "say little about real messages. For the real corpora, run: python -m teaching.download"
        )
    rows: list[list[Cell]] = []
    summary = []
    for name, report, matrix, finding in results:
        data = report.results["source"]["name"]
        course.parts[name], course.results[name] = report, report.results
        course.add(
            Heading(report.title),
            f"On {data}, {in_words(matrix)}. {finding}",
        )
        right, score = out_of(matrix.right, matrix.messages), score_json(matrix)
        shares = score["accuracy"], score["f_score"]
        rows.append([name, data, right, matrix.undecided, *map(percent, shares)])
        summary.append(
            {"part": name, "data": data, "right": matrix.right, "messages": matrix.messages}
        )
    for name, reason in skipped.items():
        course.add(Heading(PARTS[name].title), f"This part is skipped: {reason}")
    course.results |= {"summary": summary, "skipped": skipped}
    many = any(len(result.matrix.classes) > 2 for result in results)
    header = ["part", "data", "right", "undecided", "accuracy", "macro " * many + "F-score"]
    course.add(
        Heading("Summary"),
        Table("summary", "On each part's own test set; undecided is not right", header, rows),
        Heading("What next"),
        "Read the lecture notes in docs/notes/, from the first. Then try these:",
        Diagram(
            [
                "python -m teaching.lab              watch the models work, step by step",
                "python -m teaching.naive_bayes      a part's full report (use any name above)",
                "python -m teaching --out results    every report and plot, as a web page",
                "python -m teaching.exercises        write the algorithms yourself",
                "python -m teaching.compare          every model on the same splits",
            ]
        ),
    )
    return course
