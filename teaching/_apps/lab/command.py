"""Open a local page on which the algorithms run step by step. The real corpus is sms."""

import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from urllib.parse import urlsplit

from teaching._apps.cli.console import Arguments, Parser, command, progress
from teaching._apps.cli.experiment import read_corpus
from teaching._apps.cli.options import add_reading, add_seed
from teaching._apps.cli.values import path, whole
from teaching._apps.lab.markup import command_line
from teaching._apps.lab.pages import Lab
from teaching._apps.lab.server import USUAL_PORT, listen
from teaching._apps.lab.workers import TIME_LIMIT, Setup
from teaching._apps.learners.loading import parse, read_source


def host_name(text: str) -> str:
    """Return the host's name from an option, which may be a whole address."""
    if name := urlsplit(text if "//" in text else f"//{text}").hostname:
        return name
    raise ValueError(text)


def without(arguments: Sequence[str], *options: str) -> list[str]:
    """Return the arguments as they were typed, but for these options and their values."""
    parser = Parser("teaching.lab", None)
    for option in options:
        parser.add_argument(option, nargs="?")
    return parser.parse_known_args(arguments)[1]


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
    about = "answer to this host name too, as behind JupyterHub's proxy"
    add("--allow-host", type=host_name, metavar="NAME", help=about)
    add_seed(parser)
    add_reading(parser)
    typed = sys.argv[1:] if arguments is None else arguments
    options = parser.parse_args(typed)
    for file in options.solution:
        parse(read_source(file), file)
    with listen(options.port) as server:
        server.allowed_host = options.allow_host
        corpus = read_corpus(options, "sms").split(options.seed)
        progress.clear()
        shared = without(typed, "--port", "--no-browser", "--allow-host", "--time-limit")
        if not (options.data or options.train):  # not every command has the same default
            shared += "--data", corpus.name
        setup = Setup(corpus, options.seed, options.solution, options.time_limit, shared)
        address, port = server.address, server.server_address[1]
        if port != (USUAL_PORT if options.port is None else options.port):
            typed = [*without(typed, "--port"), "--port", str(port)]  # where open pages will look
        with closing(Lab(setup, command_line("lab", *typed))) as server.lab:
            with suppress(KeyboardInterrupt):
                print(f"The lab is at {address} (Ctrl-C stops it).", flush=True)
                if not options.no_browser:  # on a thread, because a text browser would not return
                    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
                server.serve_forever()
            print("\nThe lab has stopped.")
