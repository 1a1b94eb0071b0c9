"""Running a law against whatever function is in place, and finding the smallest case that fails."""

import functools
import time
from contextlib import suppress
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tests.laws import LAWS, Broken
from tests.tutor.solution import Endless, time_limit

SHRINKING = 0.25  # seconds for each law


class Failure(NamedTuple):
    arguments: dict
    error: BaseException
    call: str = ""


class Enough(BaseException):
    """Stops hypothesis, which would otherwise shrink for minutes."""


@functools.cache
def laws():
    """Import the test files that state laws, and return the laws of each function."""
    tests = Path(__file__).parent.parent
    for path in sorted(tests.glob("*/test_*.py")):
        if "\n@law(" in path.read_text(encoding="utf-8"):
            import_module(f"tests.{path.parent.name}.{path.stem}")
    return LAWS


def run_with(test, body):
    """Let hypothesis draw the test's arguments as usual, but hand them to `body`."""
    inner = functools.wraps(test.hypothesis.inner_test)(body)
    with patch.object(test.hypothesis, "inner_test", inner):
        test()


@functools.cache
def examples(test):
    """Return the arguments that hypothesis draws for a law. It is seeded, so they never change."""
    drawn = []
    run_with(test, lambda **arguments: drawn.append(arguments))
    return drawn


def attempt(body, arguments):
    """Run a law once, and return what went wrong, if anything."""
    try:
        with time_limit():
            body(**deepcopy(arguments))
    except (Exception, SystemExit, Endless) as error:
        return error
    return None


def first_failure(test):
    for arguments in examples(test):
        if error := attempt(test.hypothesis.inner_test, arguments):
            return Failure(arguments, error)
    return None


def smallest_failure(test):
    """Return the smallest failure that hypothesis finds in a moment, or None if the law holds."""
    failures, body = [first_failure(test)], test.hypothesis.inner_test
    if failures[0] is None or isinstance(failures[0].error, NotImplementedError | Endless):
        return failures[0]
    deadline = time.monotonic() + SHRINKING

    def shrink(**arguments):
        error = attempt(body, arguments)
        if error:
            failures.append(Failure(arguments, error))
        if time.monotonic() > deadline:
            raise Enough
        assert not error

    with suppress(Enough, Exception):
        run_with(test, shrink)
    # A wrong value teaches more than a crash on an empty input, even if its example is larger.
    return min(failures, key=lambda f: (not isinstance(f.error, Broken), len(repr(f.arguments))))
