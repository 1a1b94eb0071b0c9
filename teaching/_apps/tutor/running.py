"""Running one function on one example, and watching what it does."""

import dis
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from functools import cache
from linecache import getline
from random import Random
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple

from teaching import classifier
from teaching._apps.learners.equality import same
from teaching._apps.learners.loading import Function
from teaching._apps.learners.printing import capped_output
from teaching._apps.learners.swap import stand_in
from teaching._apps.tutor.task import Example, Task
from teaching._apps.tutor.values import Raised, Unfit, plain
from teaching.linked_list import nodes

MOST_LINES = 100_000  # the package's own functions need a tenth of this, at most
LIBRARIES = "<frozen", *(os.path.dirname(m.__file__ or "") + os.sep for m in (os, classifier))


class Endless(BaseException):
    """Too many lines have run. It is no Exception, so that `except Exception` lets it pass.

    A bare `except:` still catches it, and Python stops tracing once a tracer has raised. So when
    one is thrown away, it calls `resume`.
    """

    def __init__(self, resume: Callable[[], None]) -> None:
        self.resume = resume

    def __del__(self) -> None:
        self.resume()

    def __str__(self) -> str:
        return ""


class Borrowed(BaseException):
    """The learner's function has called the package's version of itself."""


@cache
def is_counted(file: str) -> bool:
    """Say whether a file's lines count: any of the learner's, and any walk along a linked list."""
    return file == nodes.__file__ or not (file.startswith(LIBRARIES) or "-packages" in file)


@cache
def spins(code: CodeType) -> bool:
    """Say whether code jumps to the very same step, which Python reports as no new line."""
    steps = dis.get_instructions(code) if sys.version_info < (3, 12) else ()
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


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
    def error(self) -> str | None:
        """The kind of exception that the call ended in, if it did."""
        return self.value.kind if isinstance(self.value, Raised) else None


@cache
def compiled(example: Example) -> CodeType:
    """Return code that sets up an example, and leaves its arguments in `arguments`."""
    lines = [*example.setup, f"arguments = [{', '.join(example.arguments)}]"]
    return compile("\n".join(lines), "<example>", "exec")


class Caller:
    """Calls a function. Lines are counted, not seconds, so a busy machine changes no verdict."""

    def __init__(self, task: Task, function: Function, scope: dict[str, Any]) -> None:
        self.task, self.function, self.scope = task, function, scope
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        self.file = code.co_filename if code else ""
        self.lines = self.calls = self.limit = 0
        self.in_place: Callable[[], AbstractContextManager[None]] = nullcontext

    def calling(self, function: Function) -> "Caller":
        """Return a caller of another version of the function."""
        return Caller(self.task, function, self.scope)

    def arguments(self, example: Example) -> list[Any]:
        """Make an example's arguments anew."""
        scope = dict(self.scope)
        exec(compiled(example), scope)
        return list(scope["arguments"])

    def expect(self, example: Example) -> Outcome:
        """Call the package's function, which needs no watching."""
        arguments = self.arguments(example)
        before = plain(arguments)
        result, value = self.call(arguments, MOST_LINES)
        return Outcome(value, result, before, before, "", self.lines, value)

    def run(self, example: Example, limit: int = MOST_LINES) -> Outcome:
        """Call the function, and call it again if that should change nothing."""
        pieces: list[str] = []
        output = capped_output(pieces.append)
        with redirect_stdout(output), redirect_stderr(output):
            try:
                arguments = self.arguments(example)
            except Exception as error:  # the parts of the file that were given have been changed
                failure = self.raised(error)
                failure.kind = "Unusable"
                return Outcome(failure, None, [], [], "", 0, failure)
            before = plain(arguments)
            pieces.clear()
            result, value = self.call(arguments, limit)
            lines, after, again, printed = self.lines, plain(arguments), value, "".join(pieces)
            spent = any(isinstance(argument, Iterator | Random) for argument in arguments)
            untouched = not self.task.changes and same(before, after)
            if untouched and not spent and not isinstance(value, Raised):
                again = self.call(arguments, limit)[1]
        return Outcome(value, result, before, after, printed, lines, again)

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
            if self.task.changes and isinstance(error, ValueError):
                raised.state = plain(arguments[0])
            return None, raised

    def raised(self, error: BaseException) -> Raised:
        """Describe an exception by its built-in kind, and its last line in the learner's file."""
        steps = walk_tb(error.__traceback__)
        lines = [None, *(line for frame, line in steps if frame.f_code.co_filename == self.file)]
        if isinstance(error, RecursionError):  # blame the call, and not where the stack ran out
            lines.append(max(reversed(lines), key=Counter(lines).__getitem__))
        elif len(lines) > 2 and "raise ValueError" in getline(self.file, lines[-1] or 0):
            lines.pop()  # the code that was given refuses, as an Oracle may: blame its caller
        kinds = [k.__name__ for k in type(error).__mro__ if k.__module__ in ("builtins", __name__)]
        code = getline(self.file, lines[-1] or 0).partition("  #")[0].strip()
        return Raised(kinds[0], str(error)[:200], lines[-1], code)

    @contextmanager
    def counting(self, limit: int) -> Iterator[None]:
        """Raise Endless inside the block once it has run so many lines."""
        self.lines, self.calls, self.limit, before = 0, 0, limit, sys.gettrace()
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            self.limit = 0
            sys.settrace(before)

    def resume(self) -> None:
        """Go on tracing the learner's code, which has caught Endless."""
        if self.lines > self.limit > 0:
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code is Caller.call.__code__:
                    break
                frame.f_trace = self.on_call(frame, "call", None)
            sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        """Follow the code whose lines count."""
        self.calls += 1
        file = frame.f_code.co_filename
        if file != self.file and not is_counted(file):
            return None
        frame.f_trace_opcodes = file != "<mistake>" and spins(frame.f_code)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        """Count one line."""
        self.lines += 1
        if self.lines > self.limit > 0 and event != "exception":
            raise Endless(self.resume)
        return self.on_line


class LearnerCaller(Caller):
    """Runs a learner's function, and stops it if it calls the package's version of itself.

    `lent` are the package's functions that may stand in for the learner's others, and so may call
    anything. `in_place` is to be entered while the examples run.
    """

    def __init__(
        self,
        name: str,
        reference: Caller,
        function: Function,
        lent: Iterable[Function],
        in_place: Callable[[], AbstractContextManager[None]],
    ) -> None:
        super().__init__(reference.task, function, reference.scope)
        self.name, self.in_place, self.forbidden = name, in_place, reference.function.__code__
        self.lent = [other.__code__ for other in lent]

    def call(self, arguments: list[Any], limit: int) -> tuple[Any, Any]:
        """A method is the learner's only now: an example may need it to build its arguments."""
        with ExitStack() as undo:
            if "." in self.name:
                stand_in(undo, self.name, self.function)
            return super().call(arguments, limit)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Raise Borrowed on a call that is forbidden."""
        if frame.f_code is self.forbidden and not any(
            caller.f_code in self.lent for caller, _ in walk_stack(frame)
        ):
            raise Borrowed
        return super().on_call(frame, event, argument)
