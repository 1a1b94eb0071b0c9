"""The options that commands share, each defined once."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from teaching.cli.console import Parser
from teaching.errors import LARGEST, UserError, check_number


def number(least: float = 0, most: float = LARGEST, whole: bool = False) -> Callable[[str], float]:
    """Return an option type that takes only numbers in this range: so never nan or inf."""

    def convert(text: str) -> float:
        try:
            value = int(text) if whole else float(text)
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not a {'whole ' * whole}number") from None
        try:
            check_number("it", value, least, most, whole)
        except UserError as error:
            raise ArgumentTypeError(str(error).rstrip(".")) from None
        return value

    return convert


count = number(least=1, whole=True)


def encoding(name: str) -> str:
    """Take the name of a text encoding."""
    try:
        "a".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!r} is not a text encoding, as utf-8 or cp1252 is") from None
    return name


def labels(text: str) -> list[str]:
    """Take labels with commas between them."""
    if not all(label.strip() for label in text.split(",")):
        raise ArgumentTypeError(f"{text!r} is not a list of labels, as 1,2 or spam,junk is")
    return text.split(",")


def path(text: str) -> Path:
    """Take a path. An empty one, as from an unset variable, would mean the current folder."""
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))


def report_parser(command: str, description: str | None) -> Parser:
    """Return a parser for any command that makes a report."""
    parser = Parser(command, description)
    parser.set_defaults(save=None)
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object, and nothing else")
    add("--out", type=path, metavar="DIR", help="write an HTML page, plots, tables and JSON here")
    return parser


def data_parser(command: str, description: str | None) -> Parser:
    """Return a parser for a command that also reads labelled messages."""
    parser = report_parser(command, description)
    parser.set_defaults(unlabelled=None)
    add = parser.add_argument_group("data").add_argument
    add("--data", metavar="NAME-or-PATH", help="sample, sms, phishing, emails, scam, or a path")
    add("--train", metavar="PATH", help="the training messages of a given split")
    add("--test", metavar="PATH", help="the test messages of a given split")
    add_seed(parser)
    add_reading(parser)
    return parser


def add_reading(parser: Parser) -> None:
    """Add the options that `ReadOptions` holds."""
    add = parser.add_argument_group("for files that the defaults cannot read").add_argument
    add("--encoding", type=encoding, default="utf-8", help="such as cp1252 (default: utf-8)")
    add("--text-column", metavar="COLUMN", help="its name, or its number from 1")
    add("--label-column", metavar="COLUMN", help="its name, or its number from 1")
    add("--spam-labels", type=labels, default=(), metavar="A,B", help="all that mean spam")
    add("--ham-labels", type=labels, default=(), metavar="A,B", help="more that mean ham")


def add_seed(parser: Parser) -> None:
    """Add --seed."""
    about = "the same seed gives the same output (default: 0)"
    parser.add_argument("--seed", type=number(whole=True), default=0, metavar="N", help=about)


def add_features(parser: Parser, usual: str) -> None:
    """Add --features, which chooses between the part's usual tokeniser and the rich one."""
    about = f"rich adds punctuation, numbers' lengths and the message's length (default: {usual})"
    parser.add_argument("--features", choices=[usual, "rich"], default=usual, help=about)


def experiment_parser(command: str, description: str | None) -> Parser:
    """Return a parser for a command that also trains one model."""
    parser = data_parser(command, description)
    add = parser.add_argument_group("after training").add_argument
    add("--explain", metavar="TEXT", help="work through this message step by step")
    add("--save", type=path, metavar="FILE", help="save the model for teaching.classify")
    return parser
