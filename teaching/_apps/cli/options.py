"""The options that commands share, each defined once."""

from typing import Any

from teaching._apps.cli.console import Parser
from teaching._apps.cli.values import encoding, file, labels, path, whole
from teaching._apps.cli.workers import cores
from teaching.experiments.base import Experiment, Option


def report_parser(command: str, description: str | None) -> Parser:
    """Return a parser for any command that makes a report."""
    parser = Parser(command, description)
    parser.set_defaults(save=None, command=command)
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object, and nothing else")
    add("--out", type=path, metavar="DIR", help="write an HTML page, plots, tables and JSON here")
    return parser


def data_parser(command: str, description: str | None) -> Parser:
    """Return a parser for a command that also reads labelled messages."""
    parser = report_parser(command, description)
    parser.set_defaults(unlabelled=None)
    add = parser.add_argument_group("data").add_argument
    about = "sample, sample_emails, sample_topics, sms, phishing, emails, scam, or a path"
    add("--data", metavar="NAME-or-PATH", help=about)
    add("--train", metavar="PATH", help="the training messages of a given split")
    add("--test", metavar="PATH", help="the test messages of a given split")
    add_seed(parser)
    add_jobs(parser)
    add_reading(parser)
    add_solution(parser)
    return parser


def add_solution(parser: Parser) -> None:
    """Add --solution, and its time limit."""
    add = parser.add_argument_group("with your own code").add_argument
    about = "use the functions of this exercise in place of the package's; may be repeated"
    add("--solution", type=path, action="append", default=[], metavar="FILE", help=about)
    about = "when to call one of them stuck (default: 20 or more, to suit the run)"
    add("--time-limit", type=whole(most=10**6), metavar="SECONDS", help=about)


def add_reading(parser: Parser) -> None:
    """Add the options that `ReadOptions` holds."""
    add = parser.add_argument_group("for files that the defaults cannot read").add_argument
    add("--encoding", type=encoding, default="utf-8", help="such as cp1252 (default: utf-8)")
    add("--text-column", metavar="COLUMN", help="its name, or its number from 1")
    add("--label-column", metavar="COLUMN", help="its name, or its number from 1")
    add("--spam-labels", type=labels, default=(), metavar="A,B", help="all that mean spam")
    add("--ham-labels", type=labels, default=(), metavar="A,B", help="more that mean ham")
    about = "keep exactly these labels as the classes; the first is the positive one"
    add("--classes", type=labels, default=(), metavar="A,B", help=about)
    about = "labels that are kept apart from the messages: by file name, or line by line"
    add("--labels", type=path, action="append", default=[], metavar="FILE", help=about)


def add_seed(parser: Parser) -> None:
    """Add --seed."""
    about = "the same seed gives the same output (default: 0)"
    parser.add_argument("--seed", type=whole(least=0), default=0, metavar="N", help=about)


def add_jobs(parser: Parser) -> None:
    """Add --jobs."""
    about = "the most cores to use, which changes no result (default: all)"
    parser.add_argument("--jobs", type=whole(), default=cores(), metavar="N", help=about)


def add_option(parser: Parser, option: Option) -> None:
    """Add one of an experiment's settings. The model checks its range, so that is written once."""
    name, kind, default, about = option
    flag = "--" + name.replace("_", "-")
    if kind is bool:
        parser.add_argument(flag, action="store_true", help=about)
    elif kind is list:
        about += f" (default: {' '.join(map(str, default))})"
        parser.add_argument(name, type=whole(), nargs="*", default=default, metavar="H", help=about)
    else:
        about += "" if default is None else f" (default: {default})"
        if isinstance(kind, type):
            letter = "N" if kind is int else "X"
            parser.add_argument(flag, type=kind, default=default, metavar=letter, help=about)
        else:
            parser.add_argument(flag, choices=kind, default=default, help=about)


def experiment_parser(command: str, part: type[Experiment[Any]]) -> Parser:
    """Return the parser of a command that trains one model."""
    parser = data_parser(command, part.about())
    for option in part.options:
        add_option(parser, option)
    if part.with_pool:
        about = "the pool, to go with --train and --test"
        parser.add_argument("--unlabelled", metavar="PATH", help=about)
    after = parser.add_argument_group("after training")
    add = after.add_mutually_exclusive_group().add_argument
    add("--explain", metavar="TEXT", help="work through this message step by step")
    add("--explain-test", type=whole(), metavar="N", help="or the test message with this number")
    about = "save the model for teaching.classify"
    after.add_argument("--save", type=file, metavar="FILE", help=about)
    return parser
