"""Label each message as the training messages most like it. The real corpus is emails."""

import sys

from teaching.cli.console import Arguments, command, progress
from teaching.cli.experiment import run_experiment
from teaching.cli.options import count, experiment_parser
from teaching.nearest_neighbour import NearestNeighbour, lesson
from teaching.nearest_neighbour.search import SEARCHES
from teaching.nearest_neighbour.similarity import SIMILARITIES


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = experiment_parser("teaching.nearest_neighbour", __doc__)
    add = parser.add_argument
    add("--similarity", choices=SIMILARITIES, default="overlap", help="default: overlap")
    add("--k", type=count, default=1, metavar="N", help="how many neighbours vote (default: 1)")
    add("--search", choices=SEARCHES, default="index", help="lists is the same, but takes minutes")
    options = parser.parse_args(arguments)
    model = NearestNeighbour(options.similarity, options.k, options.search)
    run_experiment(
        options, "emails", lambda data: lesson.run(data, model, options.explain, progress)
    )


if __name__ == "__main__":
    sys.exit(main(None))
