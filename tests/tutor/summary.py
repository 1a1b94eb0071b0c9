"""What `pytest --solution=FILE` runs and prints, in place of the usual session."""

import io
import re
import sys
import textwrap
import warnings
from collections import Counter
from contextlib import redirect_stdout
from typing import NamedTuple

from hypothesis.errors import HypothesisSideeffectWarning

from teaching.exercises import EXERCISES
from teaching.report.blocks import clip
from teaching.report.terminal import Terminal
from tests.laws import Broken
from tests.tutor.checking import attempt, examples, laws, smallest_failure
from tests.tutor.diagnosis import behaviour, diagnose
from tests.tutor.solution import (
    HOMES,
    Endless,
    Solution,
    Unreadable,
    functions_of,
    place,
    replaced,
    where,
)

PASSED, FAILED, UNWRITTEN = "passed", "failed", "not written yet"


class Result(NamedTuple):
    """One function's laws, each with its Failure or None, and the mistake that it matches."""

    laws: dict
    mistake: object = None


def check(solution, name):
    for test in laws()[name]:
        examples(test)
    found, observed = {}, None
    with solution.only(name), redirect_stdout(io.StringIO()):
        endless = None
        for test in laws()[name]:
            found[test] = endless or with_call(name, test, smallest_failure(test))
            if found[test] and isinstance(found[test].error, Endless):
                endless = found[test]  # one wait for a function is enough
        if FAILED in map(state, found.values()) and not endless:
            observed = behaviour(name)
    return Result(found, diagnose(name, observed))


def with_call(name, test, failure):
    """Add to a failure how the function was called, if that is one short call."""
    if "." in name or state(failure) != FAILED or isinstance(failure.error, Endless):
        return failure
    function, calls = getattr(*place(HOMES[name][1], name)), []

    def recorded(*arguments):
        calls.append(f"{name}({', '.join(map(show, arguments))})")
        return function(*arguments)

    with replaced(name, recorded):
        attempt(test.hypothesis.inner_test, failure.arguments)
    return failure._replace(call=calls[0]) if len(calls) == 1 and len(calls[0]) < 200 else failure


def state(failure):
    if failure is None:
        return PASSED
    return UNWRITTEN if isinstance(failure.error, NotImplementedError) else FAILED


def show(value):
    """Write a value with no more than ten digits to a number."""
    return clip(
        re.sub(r"\d+\.\d{11,}(e[+-]\d+)?", lambda m: f"{float(m[0]):.10g}", repr(value)), 400
    )


def describe(failure, path):
    arguments, error, call = failure
    yield "For " + ", ".join(f"{name} = {show(value)}" for name, value in arguments.items())
    if call:
        yield f"I called {call}"
    if isinstance(error, Broken):
        yield f"I checked {error.what}:"
        yield f"  expected  {show(error.expected)}"
        yield f"  got       {show(error.got)}"
        if error.got is None:
            yield "Is a `return` missing?"
    elif isinstance(error, Endless):
        yield f"it never finished{where(error, path)}. Look for an endless loop, or a cycle."
    else:
        yield f"it raised {type(error).__name__}{where(error, path)}: {clip(str(error))}"
        if "NoneType" in str(error) and not where(error, path):
            yield "Is a `return` missing?"


def report(solution, tally):
    """Yield (indent, text) for each line, as each function is checked."""
    exercise = EXERCISES[solution.exercise]
    yield 0, f"{solution.path.name}: {solution.exercise} (the notes up to {exercise.note})"
    for name in functions_of(solution.exercise):
        yield 0, ""
        if name not in solution.functions:
            tally[UNWRITTEN] += len(laws()[name])
            yield 0, f"{name} is missing: the file defines nothing of that name. Is it misspelt?"
            continue
        yield 0, name
        result = check(solution, name)
        for test, failure in result.laws.items():
            tally[state(failure)] += 1
            yield 2, f"{state(failure)}: {test.__name__.removeprefix('test_').replace('_', ' ')}"
            if state(failure) == FAILED:
                yield from ((6, line) for line in describe(failure, solution.path))
        if mistake := result.mistake:
            yield 2, f"This is a known mistake: {mistake.name}."
            yield 6, mistake.advice
            yield 6, f"See docs/notes/{mistake.note or exercise.note}"
    yield 0, ""
    yield 0, ", ".join(f"{tally[name]} {name}" for name in (PASSED, FAILED, UNWRITTEN))


def main(path):
    """Print the summary. Return 0 if every law passed, 1 if not, and 2 if the file will not run."""
    safe, tally = Terminal(sys.stdout.encoding or "utf-8").safe, Counter()
    # Hypothesis takes work done before a session for a slow plugin. Here there is no session.
    warnings.simplefilter("ignore", HypothesisSideeffectWarning)
    try:
        solution = Solution(path)
    except Unreadable as error:
        print(safe(str(error)))
        return 2
    for indent, text in report(solution, tally):
        margin = " " * indent
        print(
            textwrap.fill(
                safe(text),
                80,
                initial_indent=margin,
                subsequent_indent=margin + "    ",
                break_on_hyphens=False,
            ),
            flush=True,
        )
    return 1 if tally[FAILED] or tally[UNWRITTEN] else 0
