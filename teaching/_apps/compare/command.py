"""Compare every model on the same splits. The real corpus is sms."""

from functools import partial

from teaching._apps.cli.console import Arguments, command, progress
from teaching._apps.cli.experiment import read_corpus
from teaching._apps.cli.options import data_parser
from teaching._apps.cli.output import deliver, prepare
from teaching._apps.cli.values import whole
from teaching._apps.cli.workers import cores_for
from teaching._apps.compare import findings
from teaching._apps.compare.runs import MODELS


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = data_parser("teaching.compare", __doc__)
    add, repeats = parser.add_argument, whole(most=1000)
    add(
        "--models",
        nargs="+",
        metavar="NAME",
        help=f"some of: {', '.join(MODELS)}",
    )
    add("--repeats", type=repeats, default=5, metavar="N", help="random splits (default: 5)")
    options = parser.parse_args(arguments)
    models = options.models and ",".join(options.models).split(",")
    for name in models or ():
        if name not in MODELS:
            parser.error(f"argument --models: {name!r} is not one of {', '.join(MODELS)}")
    corpus = read_corpus(options, "sms")
    inputs, settings = [*corpus.paths, *options.solution], (models, options.repeats, options.seed)
    prepare(options, inputs)
    cores = cores_for(corpus.characters(), options.jobs)
    if options.solution:
        from teaching._apps.learners.solution import (
            run_with_solution,  # here, since most runs have none
        )

        task = partial(findings.report_and_scores, corpus, *settings)
        report = run_with_solution(task, "compare", options, corpus, cores)
    else:
        report = findings.run(corpus, *settings, cores, progress)
    deliver(report, options, inputs)
