"""Show a message at each stage: tokens, stop words, Porter's steps and the count vector."""

import sys

from teaching.cli.console import Arguments, command
from teaching.cli.options import report_parser
from teaching.cli.output import deliver, prepare
from teaching.text import lesson


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = report_parser("teaching.text", __doc__)
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the message")
    options = parser.parse_args(arguments)
    prepare(options, [])
    deliver(lesson.run(" ".join(options.text)), options)


if __name__ == "__main__":
    sys.exit(main(None))
