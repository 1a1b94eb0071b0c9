"""Train a network with one hidden ReLU layer and a sigmoid output. The real corpus is sms."""

import sys

from teaching.cli.console import Arguments, command
from teaching.cli.options import count, number
from teaching.mlp import MLP
from teaching.mlp.options import network_parser, run_network, training


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = network_parser("teaching.mlp", __doc__)
    add = parser.add_argument
    add("--hidden", type=count, default=100, metavar="N", help="ReLU units (default: 100)")
    add("--threshold", type=number(most=1), default=0.5, help="spam is above this (default: 0.5)")
    options = parser.parse_args(arguments)
    run_network(options, MLP(options.hidden, options.threshold, training(options)))


if __name__ == "__main__":
    sys.exit(main(None))
