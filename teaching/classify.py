"""Label new messages with a model that --save wrote: one line of label and score for each."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from teaching.cli.console import Arguments, Parser, command, standard_output, tell
from teaching.cli.new_messages import files_named, input_lines
from teaching.cli.values import encoding, path
from teaching.corpus import read_texts
from teaching.experiments.parts import MODEL_CLASSES
from teaching.report.blocks import clip, visible
from teaching.spam_filter import SpamFilter


def load_filter(file: str | Path) -> SpamFilter:
    """Read a saved filter of any kind."""
    return SpamFilter.load(file, MODEL_CLASSES)


def sources(options: Namespace) -> Iterator[tuple[str, Iterable[tuple[int, str]]]]:
    """Yield each source's name and numbered messages. A mistyped path is refused before any."""
    if not options.texts:
        yield "input", enumerate(input_lines(options.encoding), 1)
    named = [[] if options.text else files_named(text, options.file) for text in options.texts]
    for number, (text, files) in enumerate(zip(options.texts, named), 1):
        if not files:
            yield "argument", [(number, text)]
        for file in files:
            yield str(file), enumerate(read_texts(file, options.encoding, options.text_column), 1)
    if (count := sum(map(len, named))) and not options.show:
        sys.stdout.flush()
        read = "1 file" if count == 1 else f"{count:,} files"
        tell(f"Read the messages in {read}. To see which line is which, add --show.")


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
    options = parser.parse_intermixed_args(arguments)
    spam_filter = load_filter(options.model)
    shown: dict[str, str] = {}
    columns = ""
    with standard_output():
        for source, messages in sources(options):
            for number, text in messages:
                label, score = spam_filter.predict(text)
                if options.show:
                    start = clip(" ".join(text.split()), 60)
                    shown = {"source": f"{source}:{number}", "start": start}
                    columns = "".join(f"\t{visible(cell)}" for cell in shown.values())
                if options.json:
                    sys.stdout.write(json.dumps({"label": label, "score": score, **shown}) + "\n")
                else:
                    sys.stdout.write(f"{label}\t{score:.6f}{columns}\n")


if __name__ == "__main__":
    sys.exit(main(None))
