"""Running one function on one example, and watching what it does."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from linecache import getline
from random import Random
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple

from teaching._apps.learners.loading import Function
from teaching._apps.tutor.task import Example, Task
from teaching._apps.tutor.values import Raised, Unfit, kind_of, plain, same
from teaching.linked_list import nodes

MOST_LINES = 100_000  # the package's own functions need a tenth of this, at most


class Endless(BaseException):
    """Too many lines have run. It is no Exception, so that `except Exception` lets it pass."""


class Borrowed(BaseException):
    """The learner's function has called the package's version of itself."""


class Printed(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        """Keep the text, if there is room."""
        super().write(text[: max(0, 2000 - self.tell())])
        return len(text)


class Outcome(NamedTuple):
    """What came of one call."""

    value: Any  # the task's view of the answer as plain data, or a Raised
    result: Any  # just as it was returned
    arguments: list[Any]  # as plain data, from before the call
    afterwards: list[Any]
    printed: str
    lines: int
    again: Any  # the value from a second call on the same objects

    @property
    def kind(self) -> str:
        """The type of the result, in words."""
        return kind_of(self.result)

    @property
    def error(self) -> str | None:
        """The kind of exception that the call ended in, if it did."""
        return self.value.kind if isinstance(self.value, Raised) else None


@cache
def compiled(example: Example) -> CodeType:
    """Return code that sets up an example, and leaves its arguments in `arguments`."""
    lines = [*example.setup, f"arguments = [{', '.join(example.arguments)}]"]
    return compile("\n".join(lines), "<example>", "exec")


class Runner:
    """Calls a function. Lines are counted, not seconds, so a busy machine changes no verdict."""

    def __init__(self, task: Task, function: Function, scope: dict[str, Any]) -> None:
        self.task, self.function, self.scope = task, function, scope
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        self.file = code.co_filename if code else ""
        self.lines = self.limit = 0

    def arguments(self, example: Example) -> list[Any]:
        """Make an example's arguments anew."""
        scope = dict(self.scope)
        exec(compiled(example), scope)
        return list(scope["arguments"])

    def run(self, example: Example, limit: int = MOST_LINES, once: bool = False) -> Outcome:
        """Call the function, and call it again if that should change nothing."""
        printed = Printed()
        with redirect_stdout(Printed()), redirect_stderr(Printed()):
            try:
                arguments = self.arguments(example)
            except Exception as error:  # the parts of the file that were given have been changed
                failure = self.raised(error)._replace(kind="Unusable")
                return Outcome(failure, None, [], [], "", 0, failure)
            before = plain(arguments)
            with redirect_stdout(printed), redirect_stderr(printed):
                result, value = self.call(arguments, limit)
            lines, after, again = self.lines, plain(arguments), value
            spent = once or any(isinstance(a, Iterator | Random) for a in arguments)
            untouched = not self.task.changes and same(before, after)
            if untouched and not spent and not isinstance(value, Raised):
                again = self.call(arguments, limit)[1]
        return Outcome(value, result, before, after, printed.getvalue(), lines, again)

    def call(self, arguments: list[Any], limit: int) -> tuple[Any, Any]:
        """Return the function's result, and the value that is compared."""
        result, returned = None, False
        try:
            with self.counting(limit):
                result, returned = self.function(*arguments), True
                seen = self.task.view(result, *arguments)  # a generator's lines run only now
            return result, plain(seen)
        except (Exception, SystemExit, Endless, Borrowed) as error:
            raised = self.raised(error)
            if returned and raised.line is None and isinstance(error, Exception):
                return result, Unfit(plain(result))  # it is the view that could not read it
            # A method that refuses, as `remove` may, must leave its object as it was.
            keep = self.task.changes and isinstance(error, ValueError)
            return None, raised._replace(state=plain(arguments[0]) if keep else None)

    def raised(self, error: BaseException) -> Raised:
        """Describe an exception by its built-in kind, and its last line in the learner's file."""
        steps = list(walk_tb(error.__traceback__))
        lines = [line for frame, line in steps if frame.f_code.co_filename == self.file]
        kinds = [k.__name__ for k in type(error).__mro__ if k.__module__ in ("builtins", __name__)]
        frame, line = steps[-1]
        own = frame.f_code.co_filename == self.file
        deliberate = own and re.search(r"\braise\b", getline(self.file, line)) is not None
        return Raised(kinds[0], str(error)[:200], lines[-1] if lines else None, deliberate)

    @contextmanager
    def counting(self, limit: int) -> Iterator[None]:
        """Raise Endless inside the block once it has run so many lines."""
        self.lines, self.limit, before = 0, limit, sys.gettrace()
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        """Follow the function's own file, and any walk along a list, which may go in a circle."""
        return self.on_line if frame.f_code.co_filename in (self.file, nodes.__file__) else None

    def on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        """Count one line."""
        self.lines += 1
        if self.lines > self.limit:
            raise Endless
        return self.on_line


class LearnerRunner(Runner):
    """Runs a learner's function, and stops it if it calls the package's version of itself.

    `lent` are the package's functions that stand in for the learner's others, and may call
    anything. `building` is entered while the arguments are made.
    """

    def __init__(
        self,
        reference: Runner,
        function: Function,
        scope: dict[str, Any],
        lent: Iterable[Function],
        building: Callable[[], AbstractContextManager[None]],
    ) -> None:
        super().__init__(reference.task, function, scope)
        self.forbidden, self.building = reference.function.__code__, building
        self.lent = [other.__code__ for other in lent]

    def arguments(self, example: Example) -> list[Any]:
        """Make an example's arguments anew."""
        with self.building():
            return super().arguments(example)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Raise Borrowed on a call that is forbidden."""
        if frame.f_code is self.forbidden and not any(
            caller.f_code in self.lent for caller, _ in walk_stack(frame)
        ):
            raise Borrowed
        return super().on_call(frame, event, argument)
