"""Label new messages with a model that --save wrote: one line of label and score for each."""

import csv
import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from teaching._apps.cli.console import Arguments, Parser, command, standard_output, tell
from teaching._apps.cli.new_messages import files_named, input_lines
from teaching._apps.cli.values import encoding, path
from teaching._support.corpus import ReadOptions
from teaching._support.corpus.labels import NUMBER
from teaching._support.corpus.sources import read_new
from teaching._support.filter import SpamFilter
from teaching._support.report.blocks import clip, visible
from teaching._support.report.export import csv_cell
from teaching.classifier import UNDECIDED
from teaching.experiments.parts import MODEL_CLASSES

Numbered = Iterable[tuple[int | str, str]]  # each text, after its number or its identifier


def load_filter(file: str | Path) -> SpamFilter:
    """Read a saved filter of any kind."""
    return SpamFilter.load(file, MODEL_CLASSES)


def sources(options: Namespace) -> Iterator[tuple[str, Numbered]]:
    """Yield each source's name and numbered messages. A mistyped path is refused before any."""
    if not options.texts:
        yield "input", enumerate(input_lines(options.encoding), 1)
    reading = ReadOptions(options.encoding, options.text_column)
    named = [[] if options.text else files_named(text, options.file) for text in options.texts]
    for number, (text, files) in enumerate(zip(options.texts, named), 1):
        if not files:
            yield "argument", [(number, text)]
        for file in files:
            yield str(file), read_new(file, reading, options.id_column)
    if (count := sum(map(len, named))) and not (options.show or options.id_column):
        sys.stdout.flush()
        read = "1 file" if count == 1 else f"{count:,} files"
        tell(f"Read the messages in {read}. To see which line is which, add --show.")


def answers(
    spam_filter: SpamFilter, options: Namespace, source: str, messages: Numbered
) -> Iterator[str]:
    """Yield each message's line of output."""
    shown: dict[str, str] = {}
    columns = ""
    for number, text in messages:
        label, score = spam_filter.predict(text)
        if options.show:
            shown = {"source": f"{source}:{number}", "start": clip(" ".join(text.split()), 60)}
            columns = "".join(f"\t{visible(cell)}" for cell in shown.values())
        if options.json:
            yield json.dumps({"label": label, "score": score, **shown}) + "\n"
        else:
            yield f"{visible(label)}\t{score:.6f}{columns}\n"


def print_predictions(spam_filter: SpamFilter, options: Namespace) -> None:
    """Print CSV with each message's identifier and label, as assignments ask for."""
    rows = [
        (str(name), spam_filter.predict(text).label)
        for _, messages in sources(options)
        for name, text in messages
    ]
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows would write a file in its code page
        sys.stdout.reconfigure(encoding="utf-8")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in (options.id_column, "label"), *rows:
        writer.writerow(cell if NUMBER.fullmatch(cell) else csv_cell(cell) for cell in row)
    if count := sum(label == UNDECIDED for _, label in rows):
        some = f"{count:,} of the {len(rows):,} rows"
        tell(f"note: {some} say {UNDECIDED}. If every row needs a class, fill those in.")


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = Parser("teaching.classify", __doc__)
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("model", type=path, metavar="MODEL", help="the saved model")
    about = "a message, or a mail, mbox, table or text file (default: each line of input)"
    add("texts", nargs="*", default=[], metavar="TEXT-or-FILE", help=about)
    either("--file", action="store_true", help="every argument is a file")
    either("--text", action="store_true", help="every argument is a message, whatever it names")
    add("--show", action="store_true", help="add where each message is from, and how it starts")
    add("--json", action="store_true", help="print one JSON object for each message")
    add("--encoding", type=encoding, default="utf-8", help="of plain text (default: utf-8)")
    add("--text-column", metavar="COLUMN", help="in a table: its name, or its number from 1")
    add("--id-column", metavar="COLUMN", help="print CSV: this column of a table, and the label")
    options = parser.parse_intermixed_args(arguments)
    if options.id_column and (not options.texts or options.text or options.show or options.json):
        parser.error("--id-column needs a table's file, and cannot go with --show or --json")
    options.file |= bool(options.id_column)
    spam_filter = load_filter(options.model)
    with standard_output():
        if options.id_column:
            print_predictions(spam_filter, options)
        else:
            for source, messages in sources(options):
                sys.stdout.writelines(answers(spam_filter, options, source, messages))
