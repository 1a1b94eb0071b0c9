"""Open a local page on which the algorithms run step by step. The real corpus is sms."""

import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial

from teaching._apps.cli.console import Arguments, Parser, command, progress
from teaching._apps.cli.experiment import read_corpus
from teaching._apps.cli.options import add_reading, add_seed
from teaching._apps.cli.values import path, whole
from teaching._apps.lab.pages import Lab
from teaching._apps.lab.server import USUAL_PORT, listen
from teaching._apps.lab.workers import TIME_LIMIT, Setup
from teaching._apps.learners.loading import parse, read_source


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = Parser("teaching.lab", __doc__)
    parser.set_defaults(unlabelled=None)
    add = parser.add_argument
    add("--data", metavar="NAME-or-PATH", help="sample, a corpus's name, a file or a folder")
    add("--train", metavar="PATH", help="the training messages of a given split")
    add("--test", metavar="PATH", help="the test messages of a given split")
    about = "run the functions in your file in place of the package's; may be repeated"
    add("--solution", type=path, action="append", default=[], metavar="FILE", help=about)
    about = f"when to call your code stuck (default: {TIME_LIMIT})"
    add("--time-limit", type=whole(most=10**6), default=TIME_LIMIT, metavar="SECONDS", help=about)
    about = f"0 takes any free port (default: {USUAL_PORT} if it is free, and otherwise any)"
    add("--port", type=whole(0, 65535), metavar="N", help=about)
    add("--no-browser", action="store_true", help="only print the address")
    add_seed(parser)
    add_reading(parser)
    options = parser.parse_args(arguments)
    for file in options.solution:
        parse(read_source(file), file)
    with listen(options.port) as server:
        corpus = read_corpus(options, "sms").split(options.seed)
        progress.clear()
        setup = Setup(corpus, options.seed, options.solution, options.time_limit)
        with closing(Lab(setup)) as server.lab:
            with suppress(KeyboardInterrupt):
                print(f"The lab is at {server.address} (Ctrl-C stops it).", flush=True)
                if not options.no_browser:  # on a thread, because a text browser would not return
                    opening = partial(webbrowser.open, server.address)
                    threading.Thread(target=opening, daemon=True).start()
                server.serve_forever()
            print("\nThe lab has stopped.")
