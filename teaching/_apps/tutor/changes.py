"""Mistakes that any function can make: it misreads an argument, or alters the right answer."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, combinations
from typing import Any, NamedTuple

from teaching._apps.tutor.values import Record, is_number
from teaching.linked_list import Document

Alter = Callable[[Any], Any]


class Change(NamedTuple):
    """One way in which a wrong version differs from the package's function."""

    advice: str
    recipe: str = ""  # an edit of its source, from the catalogue
    inside: str = ""  # or of this function's, which it calls
    arguments: Alter | None = None  # from the list of arguments to another
    answer: Alter | None = None


def each(change: Callable[[float], float], value: Any) -> Any:
    """Return a plain value with every number in it changed."""
    if isinstance(value, Record):
        return Record(value.name, **{key: each(change, item) for key, item in value.items()})
    if isinstance(value, dict):
        return {key: each(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [each(change, item) for item in value]
    return change(value) if is_number(value) else value


def running_total(value: Any) -> Any:
    """Return a list or a dict of numbers, with each added to all before it."""
    if type(value) is dict:
        return dict(zip(value, accumulate(value.values())))
    return list(accumulate(map(float, value)))


ANSWERS: dict[str, Alter] = {
    "has the opposite sign to the right one": partial(each, lambda x: -x),
    "is 100 times too large: a percentage, where a share from 0 to 1 is wanted": partial(
        each, lambda x: 100 * x
    ),
    "is a logarithm to base 10, not the natural one": partial(each, lambda x: x / math.log(10)),
    "is a logarithm to base 2, not the natural one": partial(each, lambda x: x / math.log(2)),
    "is 1 minus the right one": partial(each, lambda x: 1 - x),
    "is the square root of the right one": partial(each, math.sqrt),
    "is e to the power of the right one, which is a logarithm": partial(each, math.exp),
    "is the logarithm of the right one": partial(each, math.log),
    "is a running total, as when a sum is not set back to 0 for each entry": running_total,
    "is in reverse order": lambda x: list.copy(x)[::-1],
    "is transposed: rows and columns are exchanged": lambda x: list(map(list, zip(*x))),
    "lacks its last entry, as when a loop stops one short": lambda x: list.copy(x)[:-1],
    "lacks its first entry": lambda x: list.copy(x)[1:],
}
PARTS = {
    "It answers as if {} had only its first entry. A `return` inside the loop does that, and so "
    "does an inner pointer that is never reset.": slice(1),
    "It answers as if {} had only its last entry, as when each turn of a loop overwrites the one "
    "before, where it should add to it.": slice(-1, None),
    "It answers as if {} lacked its first entry, as when a loop starts one late.": slice(1, None),
    "It answers as if {} lacked its last entry, as when a loop stops one short.": slice(-1),
}


def part_of(part: slice, value: Any) -> Any:
    """Return some of the entries of a list, a dict or a document."""
    if isinstance(value, Document):
        return Document.from_counts({term.word: term.count for term in list(value)[part]})
    return dict(list(value.items())[part]) if isinstance(value, dict) else value[part]


def without_repeats(value: list[Any]) -> list[Any]:
    """Return a message with each word once, or do so to each of several messages."""
    if value and isinstance(value[0], list):
        return list(map(without_repeats, value))
    return list(dict.fromkeys(value)) if all(isinstance(word, str) for word in value) else value


def at(places: tuple[int, ...], alter: Alter, arguments: list[Any]) -> list[Any]:
    """Return the arguments, with those in some places altered."""
    return [alter(value) if n in places else value for n, value in enumerate(arguments)]


def exchanged(i: int, j: int, arguments: list[Any]) -> list[Any]:
    """Return the arguments, with two of them exchanged."""
    return [arguments[{i: j, j: i}.get(n, n)] for n in range(len(arguments))]


def misreadings(value: Any) -> Iterator[tuple[str, Alter]]:
    """Yield the ways to misread an argument like this one. Its name goes in the {}."""
    if type(value) in (list, dict, Document):
        yield from ((advice, partial(part_of, part)) for advice, part in PARTS.items())
        yield "It answers as if a repeated word of {} came once.", without_repeats
    elif isinstance(value, bool):
        yield "It answers as if {} were the other way round.", lambda x: not x
        yield "It answers as if {} were always True.", lambda x: True
        yield "It answers as if {} were always False.", lambda x: False
    elif is_number(value):
        yield "It answers as if {} were always 1.", lambda x: 1
        yield "It answers as if {} were always 0.", lambda x: 0
        if isinstance(value, int):
            yield "It answers as if {} were one more: a count is off by one.", lambda x: x + 1
            yield "It answers as if {} were one less: a count is off by one.", lambda x: x - 1
    elif value is None:
        yield "It answers as if {} were never given.", lambda x: None


def general_changes(names: list[str], values: list[Any]) -> Iterator[Change]:
    """Yield the changes that suit a function with these parameters, and arguments like these."""
    for text, alter in ANSWERS.items():
        yield Change(f"Each answer {text}.", answer=alter)
    for i, j in combinations(range(len(names)), 2):
        if type(values[i]) is type(values[j]):
            advice = f"It answers as if `{names[i]}` and `{names[j]}` were exchanged."
            yield Change(advice, arguments=partial(exchanged, i, j))
    if all(map(is_number, values)):
        return  # in a formula, many other mistakes look like a change to one number
    groups = {f"`{name}`": (n,) for n, name in enumerate(names)}
    lists = tuple(n for n, value in enumerate(values) if type(value) is list)
    together = {"each list": lists} if len(lists) > 1 else {}
    for name, places in (together | groups).items():
        for advice, alter in misreadings(values[places[0]]):
            yield Change(advice.format(name), arguments=partial(at, places, alter))
