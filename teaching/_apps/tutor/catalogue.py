"""The known mistakes. Each is what a learner is told, and an edit that makes the package do it.

mistakes/ has a file for each exercise. A line in square brackets names one or more functions.
Each mistake below it is some advice, and then an indented line for each way to make the mistake:

    [overlap]
    It divides by the target. Divide by the source.
        / source => / target

"old => new" replaces text in the function's body, "=> new" is the whole of what it returns, and
" && " joins several edits. They may use `math`, `re`, `itertools` and classifier.py.
"""

import inspect
import itertools
import math
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from teaching import classifier
from teaching._apps.learners.loading import Function, package_function
from teaching._apps.learners.table import exercise_of

ENTRY = re.compile(r"^\[(?P<names>.*)\]$|(?P<advice>(?:^\S.*\n)+)(?P<recipes>(?:^ .*\n)+)", re.M)


@cache
def mistakes(name: str) -> list[tuple[str, str]]:
    """Return the advice and the edit for each way to get a function, such as "prior", wrong."""
    path = Path(__file__).with_name("mistakes") / f"{exercise_of(name)}.txt"
    found, names = [], [""]
    for entry in ENTRY.finditer(path.read_text(encoding="utf-8")):
        if entry["names"]:
            names = entry["names"].split()
        elif name in names:
            advice = " ".join(entry["advice"].split())
            recipes = re.sub(r"\n {5,}", " ", entry["recipes"])  # a deeper line continues one
            found += [(advice, recipe.strip()) for recipe in recipes.splitlines()]
    return found


@cache
def source_of(name: str) -> tuple[str, str]:
    """Return the first line of a function's definition, with no types, and its body."""
    function = package_function(name)
    signature = inspect.signature(function).parameters
    body = inspect.getsource(function).rpartition('"""\n')[2]
    return f"def wrong({', '.join(signature)}):\n", textwrap.indent(textwrap.dedent(body), "    ")


@cache
def wrong_version(name: str, *recipes: str) -> Function | None:
    """Return the package's function with mistakes put in, or None if their edits do not fit it."""
    (head, body), ours = source_of(name), package_function(name)
    for edit in (edit for recipe in recipes for edit in recipe.split(" && ")):
        old, _, new = (part.strip() for part in edit.partition("=>"))
        if old not in body:
            return None
        body = body.replace(old, new) if old else f"    return {new}\n"
    scope: dict[str, Any] = {"math": math, "re": re, "itertools": itertools, **vars(classifier)}
    scope |= ours.__globals__
    try:
        exec(compile(head + body, "<mistake>", "exec"), scope)
    except SyntaxError:  # two mistakes may edit the same words
        return None
    function: Function = scope["wrong"]
    function.__defaults__ = ours.__defaults__
    return function


def wrong_versions(name: str) -> Iterator[tuple[str, Function]]:
    """Yield the advice for each known mistake of a function, with a function that makes it.

    >>> advice, wrong_overlap = next(wrong_versions("overlap"))
    >>> advice.split(". ")[0], wrong_overlap(shared=1, source=4, target=2)
    ('It divides by the target', 0.5)
    """
    for advice, recipe in mistakes(name):
        if function := wrong_version(name, recipe):
            yield advice, function
