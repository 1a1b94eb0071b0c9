"""The command-line options that both networks take."""

from argparse import Namespace

from teaching.cli.console import Parser, progress
from teaching.cli.experiment import run_experiment
from teaching.cli.options import add_features, count, experiment_parser, number
from teaching.mlp import lesson
from teaching.mlp.model import NetworkClassifier, Training


def network_parser(command: str, description: str | None) -> Parser:
    """Return a parser with the options for training."""
    parser = experiment_parser(command, description)
    parser.set_defaults(**Training()._asdict())
    add_features(parser, "stems")
    add, default = parser.add_argument_group("training").add_argument, "(default: %(default)s)"
    add("--learning-rate", type=number(least=1e-12), metavar="RATE", help=f"step size {default}")
    add("--batch-size", type=count, metavar="N", help=f"messages in each step {default}")
    add("--epochs", type=count, metavar="N", help=f"stop after so many passes {default}")
    add("--target-error", type=number(most=1), metavar="SHARE", help=f"or at this error {default}")
    add("--vocabulary-size", type=count, metavar="N", help="keep only the N commonest tokens")
    add("--check-gradients", action="store_true", help="compare with centred differences")
    return parser


def training(options: Namespace) -> Training:
    """Gather the settings for training."""
    return Training(*(getattr(options, name) for name in Training._fields))


def run_network(options: Namespace, model: NetworkClassifier) -> None:
    """Run the experiment as the options ask."""
    features, text, gradients = options.features, options.explain, options.check_gradients
    run_experiment(
        options, "sms", lambda c: lesson.run(c, model, features, text, gradients, progress)
    )
