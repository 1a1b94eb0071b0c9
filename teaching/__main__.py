"""Run the whole course: each experiment on its real corpus if that is there, or on the sample."""

import sys
from contextlib import suppress

from teaching.cli.console import Arguments, command, progress
from teaching.cli.experiment import read_options
from teaching.cli.options import add_reading, add_seed, report_parser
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

REAL_CORPORA = {
    "nearest_neighbour": "emails",
    "naive_bayes": "sms",
    "semi_supervised": "phishing",
    "mlp": "sms",
    "deep_mlp": "sms",
}


def run_part(name: str, corpus: Corpus, seed: int) -> Outcome:
    """Run one part's lesson with its defaults."""
    if name == "nearest_neighbour":
        return nearest_neighbour.run(corpus, NearestNeighbour(), progress=progress)
    if name == "naive_bayes":
        return naive_bayes.run(corpus)
    if name == "semi_supervised":
        return semi_supervised.run(corpus, seed=seed, progress=progress)
    network = MLP if name == "mlp" else DeepMLP
    return networks.run(corpus, network(training=Training(seed=seed)), progress=progress)


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = report_parser("teaching", __doc__)
    parser.add_argument("--data", metavar="NAME-or-PATH", help="use this data for every part")
    add_seed(parser)
    add_reading(parser)
    options = parser.parse_args(arguments)
    reading = read_options(options)
    corpora = {
        name: load(options.data, reading, real).split(options.seed, name == "semi_supervised")
        for name, real in REAL_CORPORA.items()
    }
    inputs = [path for corpus in corpora.values() for path in corpus.paths]
    prepare(options, inputs, REAL_CORPORA)

    course = Report("Spam filtering: the whole course")
    rows: list[list[Cell]] = []
    summary = []
    for name, corpus in corpora.items():
        report, score = run_part(name, corpus, options.seed)[::2]  # and let the model go
        course.parts[name], course.results[name] = report, report.results
        if not options.json:
            with suppress(*[BrokenPipeError] if options.out else []):  # --out is still wanted
                show(report)
        data, right = corpus.name, out_of(score.right, score.messages)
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
    header = ["part", "data", "right", "share", "undecided", "F-score"]
    course.add(
        "An undecided message counts as not right. The parts have different test sets; for a fair "
        "contest, run: python -m teaching.compare",
        Table("summary", "Summary", header, rows),
    )
    deliver(course, options, inputs)


if __name__ == "__main__":
    sys.exit(main(None))
