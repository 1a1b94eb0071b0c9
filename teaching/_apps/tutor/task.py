"""How one function is checked: its examples, and what of an answer counts."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Code:
    """An argument that is given as source code, after any lines that set it up."""

    def __init__(self, expression: str, *setup: str) -> None:
        self.expression, self.setup = expression, setup

    def __repr__(self) -> str:
        return self.expression


def named(name: str, expression: str, *setup: str) -> Code:
    """Return an argument that is made on a line of its own."""
    return Code(name, *setup, f"{name} = {expression}")


class Example(NamedTuple):
    """One call, as source code. So it can be pasted, and every run gets arguments of its own."""

    setup: tuple[str, ...]
    arguments: tuple[str, ...]
    case: str  # the named case that it belongs to, or "" if it is plain

    @classmethod
    def of(cls, arguments: Any, case: str) -> "Example":
        """Make an example from a tuple of arguments, or from the only argument."""
        arguments = arguments if type(arguments) is tuple else (arguments,)
        setup = dict.fromkeys(line for a in arguments for line in getattr(a, "setup", ()))
        sources = [re.sub(r"(?<![\w'])-?inf\b", r"float('\g<0>')", repr(a)) for a in arguments]
        return cls(tuple(setup), tuple(sources), case)


def the_result(result: Any, *arguments: Any) -> Any:
    """The usual view: all of what a function returns counts."""
    return result


def the_object(result: Any, changed: Any, *arguments: Any) -> Any:
    """The view of a method that changes its object: all of that object counts."""
    return changed


@dataclass
class Task:
    """The examples for one function, and how its answers are read.

    A case is named "when it happens: what should be done then". Each call is a tuple of
    arguments, or the only argument.
    """

    plain: Sequence[Any]  # the arguments of each call, the plainest first
    edges: dict[str, Any] = field(default_factory=dict)
    usual_cases: dict[str, Any] = field(default_factory=dict)
    view: Callable[..., Any] = the_result  # from the result and the arguments, what is compared
    changes: bool = False  # is it meant to change its first argument?
    most_lines: int | None = None  # for a function that must take O(1)
    locate: Callable[[Any, Any], str] | None = None  # says where two answers first differ

    def usual(self, case: str, *calls: Any) -> None:
        """Add a case that any real use meets. It is marked as the plain examples are."""
        self.usual_cases[case] = calls

    def edge(self, case: str, *calls: Any) -> None:
        """Add an edge case, which costs less of the mark."""
        self.edges[case] = calls

    def examples(self) -> Iterator[Example]:
        """Yield the plain examples, the usual cases and then the edge cases."""
        for case, calls in {"": self.plain, **self.usual_cases, **self.edges}.items():
            yield from dict.fromkeys(Example.of(arguments, case) for arguments in calls)
