"""Run the whole course: each experiment on its real corpus if that is there, or on the sample."""

import sys
from collections.abc import Callable
from contextlib import suppress

from teaching.cli.console import Arguments, command, progress
from teaching.cli.options import add_seed, report_parser
from teaching.cli.output import deliver, prepare, show
from teaching.corpus import Corpus, load
from teaching.deep_mlp import DeepMLP
from teaching.evaluation.scores import f_score
from teaching.evaluation.sections import Outcome
from teaching.mlp import MLP, Training
from teaching.mlp import lesson as networks
from teaching.naive_bayes import lesson as naive_bayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.nearest_neighbour import lesson as nearest_neighbour
from teaching.report import Cell, Report, Table, out_of, percent
from teaching.semi_supervised import lesson as semi_supervised


def parts(seed: int) -> dict[str, tuple[str, Callable[[Corpus], Outcome]]]:
    """Return each part's real corpus, and its lesson with the defaults."""
    training = Training(seed=seed)
    return {
        "nearest_neighbour": (
            "emails",
            lambda c: nearest_neighbour.run(c, NearestNeighbour(), progress=progress),
        ),
        "naive_bayes": ("sms", naive_bayes.run),
        "semi_supervised": (
            "phishing",
            lambda c: semi_supervised.run(c, seed=seed, progress=progress),
        ),
        "mlp": ("sms", lambda c: networks.run(c, MLP(training=training), progress=progress)),
        "deep_mlp": (
            "sms",
            lambda c: networks.run(c, DeepMLP(training=training), progress=progress),
        ),
    }


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = report_parser("teaching", __doc__)
    parser.add_argument("--data", metavar="NAME-or-PATH", help="use this data for every part")
    add_seed(parser)
    options = parser.parse_args(arguments)
    lessons = parts(options.seed)
    corpora = {
        name: load(options.data, default=real).split(options.seed, name == "semi_supervised")
        for name, (real, _) in lessons.items()
    }
    inputs = [path for corpus in corpora.values() for path in corpus.paths]
    prepare(options, inputs, lessons)

    course = Report("Spam filtering: the whole course")
    rows: list[list[Cell]] = []
    summary = []
    for name, (_, lesson) in lessons.items():
        report, score = lesson(corpora[name])[::2]  # let the model go: a network is large
        course.parts[name], course.results[name] = report, report.results
        if not options.json:
            with suppress(*[BrokenPipeError] if options.out else []):  # --out is still wanted
                show(report)
        data, right = corpora[name].name, out_of(score.right, score.messages)
        share = percent(score.right / score.messages)
        rows.append([name, data, right, share, score.undecided, percent(f_score(score))])
        summary.append(
            {"part": name, "data": data, "right": score.right, "messages": score.messages}
        )
    course.results["summary"] = summary
    if any(corpus.note for corpus in corpora.values()):
        course.add(
            "The sample is model-written and model-labelled, so its scores say little about real "
            "messages. For the real corpora, run: python -m teaching.download"
        )
    course.add(
        "An undecided message counts as not right. The parts have different test sets; for a fair "
        "contest, run: python -m teaching.compare",
        Table(
            "summary", "Summary", ["part", "data", "right", "share", "undecided", "F-score"], rows
        ),
    )
    deliver(course, options, inputs)


if __name__ == "__main__":
    sys.exit(main(None))
