"""Train a network with two hidden sigmoid layers and a softmax output. The real corpus is sms."""

import sys

from teaching.cli.console import Arguments, command
from teaching.cli.options import count
from teaching.deep_mlp import DeepMLP
from teaching.mlp.options import network_parser, run_network, training


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = network_parser("teaching.deep_mlp", __doc__)
    about = "the units in the two hidden layers (default: 64 32)"
    parser.add_argument(
        "hidden", type=count, nargs="*", default=[64, 32], metavar="H1 H2", help=about
    )
    options = parser.parse_args(arguments)
    if len(options.hidden) != 2:
        parser.error("give two layer sizes, H1 and H2, or none")
    run_network(options, DeepMLP(options.hidden, training(options)))


if __name__ == "__main__":
    sys.exit(main(None))
