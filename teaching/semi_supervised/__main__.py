"""Detect scams with few labels: self-training, EM, active learning. The real corpus is phishing."""

import sys

from teaching.cli.console import Arguments, command, progress
from teaching.cli.experiment import run_experiment
from teaching.cli.options import count, experiment_parser
from teaching.corpus import Corpus
from teaching.evaluation.sections import Outcome
from teaching.semi_supervised import lesson


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = experiment_parser("teaching.semi_supervised", __doc__)
    add = parser.add_argument
    add("--unlabelled", metavar="PATH", help="the pool, to go with --train and --test")
    add("--budget", type=count, default=200, metavar="N", help="labels to reveal (default: 200)")
    about = "the model for --explain and --save (default: self_training)"
    add("--keep", choices=lesson.MODELS, default="self_training", help=about)
    options = parser.parse_args(arguments)

    def study(corpus: Corpus) -> Outcome:
        return lesson.run(
            corpus, options.budget, options.seed, options.keep, options.explain, progress
        )

    run_experiment(options, "phishing", study, with_pool=True)


if __name__ == "__main__":
    sys.exit(main(None))
