"""Answers as plain data, so that they can be compared and shown however they were made."""

import inspect
from collections import deque
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

from teaching._support.report.terminal import chain_lines

# The attributes that say what an object is. A learner is free to keep others beside them.
STATE = {
    "Term": ("word", "count"),
    "Node": ("item",),
    "Document": ("terms",),
    "Layer": ("weights", "biases"),
    "Network": ("layers",),
    "NaiveBayes": ("alpha", "dictionary_size", "counts"),
    "NearestNeighbour": ("labels",),
    "ListSearch": ("documents",),
    "Vocabulary": ("words", "position"),
}


class Record(dict[str, Any]):
    """An object, as the name of its class and its fields."""

    def __init__(self, name: str, /, **fields: Any) -> None:
        super().__init__(fields)
        self.name = name


@dataclass
class Raised:
    """An exception in the place of an answer. Two of one kind are equal, whatever they say."""

    kind: str
    message: str = field(compare=False)
    line: int | None = field(compare=False)  # in the file of the function that was called
    code: str = field(default="", compare=False)  # the text of that line
    state: Any = None  # what a method that changes its object left behind


class Unfit(NamedTuple):
    """An answer that is not of the form that was asked for. It may come with the reason."""

    value: Any
    reason: str = ""


def bare(value: Any) -> Any:
    """Return an answer, even if it is not of the form that was asked for."""
    return value.value if isinstance(value, Unfit) else value


def plain(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """Return a deep copy in which tuples and NumPy arrays are lists, and objects are Records.

    `inside` has the ids of the values that hold this one, since a list may hold itself.
    """
    if value is None or type(value) in (str, int, float, bool) or isinstance(value, Unfit):
        return value
    if id(value) in inside or len(inside) > 10:
        return Record("…")
    inside = (*inside, id(value))
    if isinstance(value, list | tuple | range | deque) and not hasattr(value, "_fields"):
        return [plain(item, inside) for item in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist(), inside)
    if isinstance(value, Record):
        return Record(value.name, **{key: plain(item, inside) for key, item in value.items()})
    if isinstance(value, Mapping):
        return {key: plain(item, inside) for key, item in value.items()}
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, Set):
        return set(value)
    names = [kind.__name__ for kind in type(value).__mro__]
    if "LinkedList" in names:
        return chain(value, inside)
    fields = next((STATE[name] for name in names if name in STATE), getattr(value, "_fields", ()))
    return Record(names[0], **{f: plain(getattr(value, f, None), inside) for f in fields})


def chain(linked: Any, inside: tuple[int, ...]) -> Record:
    """Return a linked list as it really is, by following its links and calling no method."""
    nodes: dict[int, Any] = {}
    node: Any = getattr(linked, "head", None)
    while hasattr(node, "next") and id(node) not in nodes:
        nodes[id(node)], node = node, node.next
    places = {key: f"node {number}" for number, key in enumerate(nodes, 1)}

    def place(target: Any) -> str:
        stray = "a node outside the list" if hasattr(target, "next") else "not a node"
        return "None" if target is None else places.get(id(target), stray)

    return Record(
        "LinkedList",
        items=[plain(getattr(node, "item", None), inside) for node in nodes.values()],
        end=place(node),
        tail=place(getattr(linked, "tail", None)),
        size=plain(getattr(linked, "size", None)),
    )


def is_number(value: Any) -> bool:
    """Say whether a plain value is a number. True and False do for 1 and 0."""
    return isinstance(value, int | float)


def numbers(value: Any, place: tuple[Any, ...] = ()) -> dict[Any, float]:
    """Return every finite number in a plain value, under the keys and positions that lead to it.

    >>> numbers({"spam": [0.5, 2]})
    {('spam', 0): 0.5, ('spam', 1): 2}
    """
    if isinstance(value, dict | list):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: x for key, entry in entries for k, x in numbers(entry, (*place, key)).items()}
    return {place: value} if is_number(value) and abs(value) < 1e300 else {}


def kind_of(value: Any) -> str:
    """Name the type of a value as a learner would.

    >>> kind_of([[1.0]]), kind_of(z for z in "ab")
    ('a list of lists of numbers', 'a generator')
    """
    if isinstance(value, Iterator):
        name = type(value).__name__
        return "a generator" if name == "generator" else f"an iterator ({name})"
    if inspect.isroutine(value):
        return "a function that it never calls with ()"
    if type(value) is tuple and len(set(map(type, value))) > 1:
        return "a plain tuple"
    value = plain(value)
    if isinstance(value, list) and value:
        inner = kind_of(value[0]).removeprefix("a ")
        first, space, rest = inner.partition(" of ")
        return f"a list of {first}s{space}{rest}"
    if value is None or is_number(value):
        return "None" if value is None else "a number"
    name = value.name if isinstance(value, Record) else type(value).__name__
    return "a string" if name == "str" else f"a {name}"


def show(value: Any, digits: int = 6) -> str:
    """Write a plain value. A linked list is drawn.

    >>> show({"p": [1 / 3, 2.0]})
    "{'p': [0.333333, 2.0]}"
    """

    def listed(items: Sequence[str]) -> str:
        return ", ".join([*items[:10], "…", *items[-2:]] if len(items) > 24 else items)

    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, Raised):
        after = f", leaving {show(value.state, digits)}" if value.state else ""
        return f"raises {value.kind}: {value.message}".removesuffix(": ") + after
    if isinstance(value, Unfit):
        return show(value.value, digits)
    if isinstance(value, Record) and value.name == "LinkedList":
        items = [show(item, digits) for item in value["items"]]
        items = [*items[:3], "…", *items[-2:]] if len(items) > 12 else items
        lines = chain_lines(items, value["end"].replace("node ", "back to node "))
        return f"{' '.join(map(str.strip, lines))} (tail: {value['tail']}, size: {value['size']})"
    if isinstance(value, Record) and not value:
        return f"<{value.name}>"
    if isinstance(value, Record):
        return f"{value.name}({listed([f'{k}={show(v, digits)}' for k, v in value.items()])})"
    if isinstance(value, dict):
        keys = sorted(value, key=repr)
        return f"{{{listed([f'{key!r}: {show(value[key], digits)}' for key in keys])}}}"
    if isinstance(value, set) and value:
        return f"{{{listed(sorted(map(repr, value)))}}}"
    if isinstance(value, list):
        return f"[{listed([show(item, digits) for item in value])}]"
    return "a huge number" if isinstance(value, int) and abs(value) > 1e300 else repr(value)
