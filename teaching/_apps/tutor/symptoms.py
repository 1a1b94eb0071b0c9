"""Explaining a failure from what the function did: it crashed, did harm, or broke a rule."""

import re
from collections.abc import Iterator
from typing import Any

from teaching._apps.learners.equality import same
from teaching._apps.tutor.trials import Trials, wrong
from teaching._apps.tutor.values import Raised, Record, Unfit, kind_of
from teaching._support.report.blocks import clip

UNSTEADY = (
    "Its code gives another answer when it is run a second time. So it uses chance, or it changes "
    "something that it reads, such as a table of the model or a value kept between calls."
)
# What an exception means, by its kind and its message. Each follows the line at fault.
CRASHES = {
    r"Endless": "is in a loop that never ends. Each time round, a loop must move towards its end",
    r"RecursionError": "recurses deeper than Python allows: use a loop, or make the calls stop",
    r"NameError: .*?'(\w+)'": "uses the name `{0}`, which is not defined or imported there",
    r"UnboundLocalError: .*?'(\w+)'": "reads `{0}` before anything has been assigned to it",
    r"(?:ModuleNotFound|Import)Error: (.*)": "imports something that is not there ({0})",
    r"AttributeError: 'NoneType' .* '(\w+)'": "takes `.{0}` of a value that is None there",
    r"AttributeError: '(\w+)' .* '(\w+)'": "asks a {0} for `.{1}`, which a {0} does not have",
    r"AttributeError: module '(\w+)' .* '(\w+)'": "uses `{0}.{1}`, which does not exist",
    r"AttributeError: can't set": "assigns to a field of a named tuple, which cannot change",
    r"TypeError: .*'(?:builtin_function_or_)?method'": "uses a method without calling it with ()",
    r"TypeError: '(\w+)' object is not callable": "calls a {0} with (), as if it were a function",
    r"TypeError: .*NoneType": "works with a value that is None there",
    r"TypeError: '(\w+)' object is not subscriptable": "indexes a {0}, which has no positions",
    r"TypeError: '(\w+)' object is not iterable": "treats a single {0} as a collection",
    r"TypeError: '(\w+)' object does not support item": "assigns into a {0}, which cannot change",
    r"TypeError: object of type '(\w+)' has no len": "takes `len` of a {0}, which has no length",
    r"TypeError: cannot unpack non-iterable (\w+)": "unpacks a single {0} into several names",
    r"TypeError: unsupported .* for (\S+): '(\w+)' and '(\w+)'": "applies `{0}` to types that it "
    "cannot join: {1} and {2}",
    r"TypeError: must be real number, not (\w+)": "gives a {0} to a function that takes a number",
    r"TypeError: can't multiply sequence": "multiplies a whole list, where each entry is meant",
    r"TypeError: .*indices must be .* not '?(\w+)": "uses a {0} as a position in a sequence",
    r"TypeError: unhashable type: '(\w+)'": "uses a {0} as a key of a dict or a member of a set",
    r"TypeError: (?:\w+\.)*(\w+)\(\) (?:missing|takes|got)": "calls `{0}` with the wrong arguments",
    r"ValueError: (?:too many|not enough) values": "unpacks a value into the wrong number of names",
    r"ValueError: (?:math domain|expected a)": (
        "takes a logarithm of 0, or a logarithm or a root of a negative number"
    ),
    r"ValueError: (m..)\(\) .*empty": "takes `{0}` of nothing",
    r"ValueError: the label .* twice": "asks again for a number that it has asked for. A message "
    "keeps its number, and leaves the pool once it has a label",
    r"ValueError: the budget": "asks for more labels than the budget allows",
    r"ZeroDivisionError": "divides by a number that is 0 there",
    r"OverflowError": "makes a number that is too large for a float",
    r"IndexError": "uses a position that is past the end of its sequence",
    r"KeyError: (.*)": "looks up a key that the dict does not hold, such as {0}",
    r"RuntimeError: .*changed size": "loops over a collection while changing its size",
    r"SystemExit": "ends the whole program, where it should return",
    r"NotImplementedError": "is still the `raise NotImplementedError` of the skeleton",
    r"Unusable": "fails before this function is called: restore the code that the skeleton gave",
}


def with_articles(text: str) -> str:
    """Turn "a" into "an" before the name of a type such as int or Example."""
    return re.sub(r"\ba (?=[aeioAEIO])", "an ", text)


def crash(trials: Trials) -> str | None:
    """Explain the first exception that should not have been raised."""
    error = next((trial.got.value for trial in wrong(trials) if trial.got.error), None)
    if error is None or error.kind == "EOFError":  # clues.py finds the `input()`
        return None
    start = f"Line {error.line}" if error.line else "It"
    if error.code:  # which Python's own prompt does not keep
        start += f", `{clip(error.code, 70)}`,"
    what = f"{error.kind}: {error.message}"
    if re.search(r"\braise (?!NotImpl)", error.code) and error.kind != "Endless":
        return f"{start} raises {error.kind}, which is not what is wanted here."
    for pattern, meaning in CRASHES.items():
        if found := re.match(pattern, what):
            return f"{start} {with_articles(meaning.format(*found.groups()))}."
    return f"{start} raises {what.rstrip(':. ')}."


def answers_for_nothing(trials: Trials, plain: Trials) -> bool:
    """Say whether a case that calls for None or an exception gets an answer like any other."""
    if any(trial.expected.value is None or trial.got.error for trial in plain):
        return False
    refused = [t for t in wrong(trials) if t.expected.value is None or t.expected.error]
    return any(not trial.got.error for trial in refused)


def harm(trials: Trials) -> str | None:
    """Say what the function does besides answering."""
    changed = next((name for trial in trials for name in trial.changed), None)
    if changed == "self":
        return "It changes the data in `self`, which this method should only read."
    if changed:
        return f"It changes its argument `{changed}`, which the caller still needs."
    if not all(trial.steady for trial in trials):
        return UNSTEADY
    if any(trial.slow and not trial.got.error for trial in trials):
        return "It walks along the list, which takes O(n). `head` and `tail` allow O(1)."
    return None


def wrong_type(trials: Trials) -> str | None:
    """Explain answers that are missing, or are all of one wrong type."""
    failed = wrong(trials)
    first = failed[0]
    if any(trial.got.error for trial in failed):
        return None
    if first.task.changes and first.expected.result is None:
        idle = all(same(trial.got.arguments, trial.got.afterwards) for trial in trials)
        return (
            f"All that the package reads in `{first.names[0]}` stays as it was." if idle else None
        )
    if all(trial.got.result is None for trial in trials):
        if first.got.printed:
            return "It prints, but returns nothing. The caller gets only what `return` gives."
        return "It always returns None: no `return` of a value is ever reached."
    (got, wanted), *others = {(kind_of(t.got.result), kind_of(t.expected.result)) for t in failed}
    if others or got == wanted:
        return None
    if "a list" in (got, wanted) and got[:6] == wanted[:6]:
        return None  # an empty list is a list of anything
    start = "It" if len(failed) == len(trials) else "Where it goes wrong, it"
    forgot = got == "None" and all(trial.expected.result is not None for trial in trials)
    hint = " A path that ends without `return` gives None." if forgot else ""
    return with_articles(f"{start} returns {got}, and {wanted} is wanted.{hint}")


def broken_invariants(value: Any) -> Iterator[str]:
    """Yield each rule of a linked list that a value breaks."""
    value = value.state if isinstance(value, Raised) else value
    if isinstance(value, Record) and value.name == "LinkedList":
        count = len(value["items"])
        if value["end"] != "None":
            yield "the last node's `next` must be None"
        if value["tail"] != (f"node {count}" if count else "None"):
            yield "`tail` must be the last node that `head` leads to, or None if there is none"
        words = [item.get("word") for item in value["items"] if isinstance(item, Record)]
        if len(set(map(repr, words))) < len(words):
            yield "a word must have only one node"
        if value["size"] != count:
            yield "`size` must be the number of nodes that `head` leads to"


def broken_forms(trials: Trials) -> Iterator[str]:
    """Name the rules that the wrong answers break, whatever the right ones are."""
    values = [trial.got.value for trial in wrong(trials)]
    yield from list(dict.fromkeys(v.reason for v in values if isinstance(v, Unfit) and v.reason))[
        :2
    ]
    for rule in dict.fromkeys(rule for value in values for rule in broken_invariants(value)):
        yield f"It leaves the list broken: {rule}."
