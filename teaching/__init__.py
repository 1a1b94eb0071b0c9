"""Spam filtering in plain Python, written to be read beside lecture notes."""

import sys

# Every command starts here, so this file keeps to what any Python can read.
if sys.version_info < (3, 10):  # noqa: UP036
    running = ".".join(map(str, sys.version_info[:2]))
    sys.stderr.write("error: teaching needs Python 3.10 or later, but this is " + running + ".\n")
    sys.exit(2)

from teaching._support import showing  # noqa: F401  (only now, as an older Python could not read it)
