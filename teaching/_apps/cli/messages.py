"""The two commands that look at messages, and train nothing."""

import os
from pathlib import Path

from teaching._apps.cli.console import Arguments, command, tell
from teaching._apps.cli.options import report_parser
from teaching._apps.cli.output import deliver, prepare
from teaching._apps.cli.values import encoding
from teaching.experiments import linked_list, text
from teaching.linked_list import Document
from teaching.linked_list.reading import read_document
from teaching.text.tokenisers import split_on_spaces


@command
def text_command(arguments: Arguments) -> None:
    """Run `python -m teaching.text`."""
    about = "Show a message at each stage: tokens, stop words, Porter's steps and the count vector."
    parser = report_parser("teaching.text", about)
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the message")
    options = parser.parse_args(arguments)
    prepare(options, [])
    deliver(text.run(" ".join(options.text)), options)


@command
def linked_list_command(arguments: Arguments) -> None:
    """Run `python -m teaching.linked_list`."""
    about = "Draw a message as a linked list of Term nodes. With two, show the terms they share."
    parser = report_parser("teaching.linked_list", about)
    add = parser.add_argument
    add("first", metavar="TEXT", help="a message, in quotes")
    add("second", metavar="TEXT", nargs="?", help="another, to compare it with")
    add("--file", action="store_true", help="the arguments are e-mail files, and not texts")
    add("--encoding", type=encoding, default="utf-8", help="of the files (default: utf-8)")
    options = parser.parse_intermixed_args(arguments)
    names = [name for name in (options.first, options.second) if name is not None]
    paths = [Path(os.path.expanduser(name)) for name in names] if options.file else []
    for name in [] if options.file else filter(os.path.isfile, names):
        tell(f"note: {name} is taken as the message itself. To read that file, add --file.")
    prepare(options, paths)
    if options.file:
        documents = [read_document(path, options.encoding) for path in paths]
    else:
        documents = [Document(split_on_spaces(name)) for name in names]
    deliver(linked_list.run(names, documents), options, paths)
