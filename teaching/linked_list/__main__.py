"""Draw a message as a linked list of Term nodes. With two, show the terms that they share."""

import sys

from teaching.cli.console import Arguments, command
from teaching.cli.options import report_parser
from teaching.cli.output import deliver, prepare
from teaching.linked_list import lesson


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = report_parser("teaching.linked_list", __doc__)
    parser.add_argument("first", metavar="TEXT", help="a message, in quotes")
    parser.add_argument("second", metavar="TEXT", nargs="?", help="another, to compare it with")
    options = parser.parse_args(arguments)
    prepare(options, [])
    texts = [options.first] if options.second is None else [options.first, options.second]
    deliver(lesson.run(texts), options)


if __name__ == "__main__":
    sys.exit(main(None))
