"""Train multinomial naive Bayes, and sweep its smoothing. The real corpus is sms."""

import sys

from teaching.cli.console import Arguments, command
from teaching.cli.experiment import run_experiment
from teaching.cli.options import add_features, count, experiment_parser, number
from teaching.naive_bayes import lesson


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = experiment_parser("teaching.naive_bayes", __doc__)
    parser.set_defaults(**lesson.Settings()._asdict())
    parser.add_argument("--alpha", type=number(), help="the smoothing (default: %(default)s)")
    add_features(parser, "words")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--dictionary-size",
        type=count,
        metavar="N",
        help="V, unseen words included (default: 20000)",
    )
    add(
        "--training-vocabulary", action="store_true", help="ignore unseen words (default with rich)"
    )
    options = parser.parse_args(arguments)
    settings = lesson.Settings(*(getattr(options, name) for name in lesson.Settings._fields))
    run_experiment(options, "sms", lambda corpus: lesson.run(corpus, settings, options.explain))


if __name__ == "__main__":
    sys.exit(main(None))
