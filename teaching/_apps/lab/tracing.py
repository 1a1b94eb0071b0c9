"""Watching the real linked-list methods run, one line at a time, with `sys.settrace`."""

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from teaching._apps.lab.workers import Failure
from teaching._support.report.blocks import ListDrawing, clip
from teaching._support.report.drawings import list_drawing, nodes_from
from teaching.linked_list.document import Term
from teaching.linked_list.nodes import LinkedList, Node

MOST_STEPS = 1000
DEEPEST = 3  # calls to show, of those that are running


class Word(str):
    """A word that counts how often any Word is compared."""

    comparisons = 0
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        Word.comparisons += 1
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class TooLong(BaseException):
    """Ends a trace. It is no Exception, so that a learner's `except Exception` lets it pass."""


class Call(NamedTuple):
    """A function that is running, the line that it is on, and its simple variables."""

    name: str
    code: CodeType
    line: int
    values: list[str]

    @classmethod
    def of(cls, frame: FrameType) -> "Call":
        """Copy a frame as it is now."""
        variables = frame.f_locals
        owner = type(variables["self"]).__name__ + "." if "self" in variables else ""
        values = [
            f"{name} = {clip(repr(value), 40)}"
            for name, value in variables.items()
            if value is None or isinstance(value, str | int | float | Term)
        ]
        return cls(owner + frame.f_code.co_name, frame.f_code, frame.f_lineno, values)


class Step(NamedTuple):
    """The moment before a line runs, or at which a function gives something back."""

    calls: list[Call]  # the outermost first
    returned: str | None
    drawings: list[ListDrawing]
    comparisons: int


@cache
def source_of(code: CodeType) -> dict[int, str]:
    """Return a function's lines by their numbers, without its docstring."""
    lines, first = inspect.getsourcelines(code)
    indent = len(lines[0]) - len(lines[0].lstrip())
    numbered = {number: line[indent:].rstrip() for number, line in enumerate(lines, first)}
    for node in ast.walk(ast.parse(Path(code.co_filename).read_bytes())):
        if (
            isinstance(node, ast.FunctionDef)
            and node.lineno in numbered
            and ast.get_docstring(node)
        ):
            for number in range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1):
                numbered.pop(number, None)
    return numbered


class Trace:
    """The steps that some work takes in these files, with a drawing of these lists at each."""

    def __init__(self, lists: Mapping[str, LinkedList[Any]], files: Collection[str]) -> None:
        self.lists, self.files = lists, files
        self.nodes = {title: nodes_from([linked.head]) for title, linked in lists.items()}
        self.linked_once = {node for nodes in self.nodes.values() for node in nodes}
        self.steps: list[Step] = []
        self.stack: list[FrameType] = []
        self.visits: Counter[tuple[FrameType, int]] = Counter()
        self.raising = False  # Python reports a "return" from a call that an exception ends, too

    def run(self, work: Callable[[], Any]) -> Any:
        """Do the work, and return its result or a Failure. The last step shows how it ended."""
        Word.comparisons, before = 0, sys.gettrace()
        sys.settrace(self.enter)
        try:
            return work()
        except TooLong:
            return Failure(f"{self.loop()}: this loop is still going after {MOST_STEPS:,} steps.")
        finally:
            sys.settrace(before)
            self.stack.clear()
            for last in self.steps[-1:]:
                self.steps.append(Step(last.calls, None, self.drawings(), Word.comparisons))

    def enter(self, frame: FrameType, event: str, value: Any) -> Any:
        """Follow a call, unless it is to a constructor, a lambda or the like."""
        name = frame.f_code.co_name
        minor = name.startswith(("<", "__")) and name != "__iter__"
        if minor or frame.f_code.co_filename not in self.files:
            return None
        self.stack.append(frame)
        self.raising = False
        return self.record

    def record(self, frame: FrameType, event: str, value: Any) -> Any:
        """Note one step."""
        self.visits[frame, frame.f_lineno] += event == "line"
        if len(self.steps) >= MOST_STEPS:
            raise TooLong
        if event == "line" or (event == "return" and not self.raising):
            calls = list(map(Call.of, self.stack[-DEEPEST:]))
            shown = "an iterator" if isinstance(value, Iterator) else clip(repr(value), 60)
            returned = shown if event == "return" else None
            self.steps.append(Step(calls, returned, self.drawings(), Word.comparisons))
        self.raising = event == "exception"
        if event == "return":
            self.stack.pop()
        return self.record

    def loop(self) -> str:
        """Name the first line of the loop that has gone round most often.

        A loop over an endless iterator goes round with it, but then the iterator is at fault.
        """
        most = max(self.visits.values())
        busy = [place for place, visits in self.visits.items() if visits >= most - 1]
        frame, line = min(busy, key=lambda place: (place[0].f_code.co_name != "__iter__", place[1]))
        return f"{Path(frame.f_code.co_filename).name}, line {line}, in {Call.of(frame).name}"

    def pointers(self, title: str) -> dict[str, Node[Any] | None]:
        """Return the variables that hold one of a list's nodes, or the Term in one."""
        pointers = {}
        for frame in self.stack[-DEEPEST:]:
            own = frame.f_locals.get("self") is self.lists[title]
            for name, value in frame.f_locals.items():
                if name in ("head", "tail"):  # which must not be taken for the list's own
                    name += " (local)"
                if own and (value is None or isinstance(value, Node)):
                    pointers[name] = value
                for node in self.nodes[title]:
                    if value is node or (isinstance(value, Term) and value is node.item):
                        pointers[name] = node
        return pointers

    def drawings(self) -> list[ListDrawing]:
        """Draw each list as it is now. A node keeps its place, so that only the arrows move."""
        drawings = []
        for title, linked in self.lists.items():
            pointers, known = self.pointers(title), self.nodes[title]
            for node in nodes_from([linked.head, linked.tail, *pointers.values()]):
                if node not in known:
                    known.insert(0 if node.next in known[:1] else len(known), node)
            self.linked_once.update(nodes_from([linked.head]))
            drawing = list_drawing("", f"{title}, of size {linked.size}", linked, pointers, known)
            fresh = [n for n, node in enumerate(known) if node not in self.linked_once]
            drawings.append(drawing._replace(fresh=fresh if self.stack else []))
        return drawings
