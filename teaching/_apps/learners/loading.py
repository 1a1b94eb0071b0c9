"""Running a learner's file, and finding which functions of which exercise it has written."""

import __future__

import ast
import os
import sys
import traceback
from collections.abc import Callable, Collection, Iterator
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

from teaching._apps.learners.table import EXERCISES, HOMES, home_of
from teaching._support.report.blocks import clip
from teaching.errors import UserError

Function = Callable[..., Any]
MOVE_IT = 'Delete it, or put it under `if __name__ == "__main__":`.'


class SolutionError(UserError):
    """Something is wrong with a learner's file. The message names the file."""

    def __init__(self, message: str, file: Path | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.file, self.line = file, line


def function_in(module: ModuleType, name: str) -> Any:
    """Return what a module has under a name such as "prior" or "Layer.sums", or None.

    A method or a property comes as the plain function inside it, which takes `self` first.
    """
    holder, _, attribute = name.rpartition(".")
    if not holder:
        return vars(module).get(name)
    found = getattr(vars(module).get(holder), "__dict__", {}).get(attribute)
    for inside in "__func__", "func", "fget":
        found = getattr(found, inside, found)
    return found


def package_function(name: str) -> Any:
    """Return the package's function of this name. During a swap, it runs the learner's."""
    return function_in(home_of(name), name)


def read_source(path: Path) -> str:
    """Return the text of a learner's file."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SolutionError(f"cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise SolutionError(
            f"{path} is not UTF-8 (Windows PowerShell's > writes UTF-16). "
            "Save it as UTF-8 from your editor."
        ) from None


def parse(source: str, path: Path) -> ast.Module:
    """Return the syntax tree of a learner's file. This runs none of it."""
    try:
        compile(source, path, "exec", dont_inherit=True)  # finds a `return` outside a function, too
        return ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None), getattr(error, "msg", error)
        place = f" on line {line}" if line else ""  # a NUL byte has none
        sentence = problem if str(problem).endswith("?") else f"{problem}."
        raise SolutionError(f"{path} has a syntax error{place}: {sentence}", path, line) from None


def definitions(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Yield each function and method of a file, with its name."""
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            yield statement.name, statement
        elif isinstance(statement, ast.ClassDef):
            for node in statement.body:
                if isinstance(node, ast.FunctionDef):
                    yield f"{statement.name}.{node.name}", node


def is_blank(function: ast.FunctionDef) -> bool:
    """Say whether a function can only end by raising NotImplementedError."""
    return ast.unparse(function.body[-1]).startswith("raise NotImplementedError") and not any(
        isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) for node in ast.walk(function)
    )


class Solution:
    """A learner's file, run once in this process, with no time limit. This is no sandbox.

    `exercise` is the one that it most resembles. Of that exercise's names, `functions` holds those
    that it has written, and `not_written` lists the rest. `strays` lists what it has written under
    the names of other exercises, which stay its private helpers. `notes` tells of the statements
    that failed as it loaded. Those that hold a line in `skipped` are not run.
    """

    def __init__(self, path: str | Path, skipped: Collection[int] = ()) -> None:
        self.path = Path(path).expanduser()
        self.filename = os.path.realpath(self.path)  # as tracebacks have it
        self.notes: list[str] = []
        tree = parse(read_source(self.path), self.path)
        self.definitions = dict(definitions(tree))
        self.module = self.run_file(tree, skipped)
        own = {name: function_in(self.module, name) for name in HOMES}
        own = {n: f for n, f in own.items() if callable(f) and f is not package_function(n)}
        if not own:
            advice = "Start from: python -m teaching.exercises NAME mine.py"
            cause = self.notes[0] if self.notes else advice
            raise SolutionError(f"{self.path} defines nothing from any exercise. {cause}")
        self.exercise = max(EXERCISES, key=lambda e: len(own.keys() & EXERCISES[e].names))
        written = [name for name in own if not self.still_blank(name, own[name])]
        names = EXERCISES[self.exercise].names
        self.functions: dict[str, Function] = {n: own[n] for n in written if n in names}
        self.not_written = [name for name in names if name not in written]
        self.strays = [name for name in written if name not in names]

    def still_blank(self, name: str, function: Function) -> bool:
        """Say whether this is the skeleton's blank, and not something assigned over it later."""
        node = self.definitions.get(name)
        return bool(node and is_blank(node)) and getattr(function, "__qualname__", "") == name

    def line_of(self, name: str) -> int:
        """Return the line on which a function starts."""
        code = getattr(self.functions[name], "__code__", None)
        node = self.definitions.get(name)
        return node.lineno if node else getattr(code, "co_firstlineno", 1)

    def run_file(self, tree: ast.Module, skipped: Collection[int]) -> ModuleType:
        """Run the file as a module, a statement at a time, so that one that fails loses no others.

        It may import the files that are beside it.
        """
        loader = SourceFileLoader("solution", self.filename)
        spec: Any = spec_from_loader("solution", loader)
        module = sys.modules["solution"] = module_from_spec(spec)
        whole = compile(tree, self.filename, "exec", dont_inherit=True)
        flags = whole.co_flags & __future__.annotations.compiler_flag
        folder = os.path.dirname(self.filename)
        sys.path.append(folder)
        for statement in tree.body:
            if any(statement.lineno <= n <= (statement.end_lineno or 0) for n in skipped):
                continue
            try:
                code = compile(ast.Module([statement], []), self.filename, "exec", flags, True)
                exec(code, vars(module))
            except (Exception, SystemExit) as error:
                if not (self.notes and isinstance(error, NameError)):  # which follows from those
                    self.notes.append(self.note_on(statement, error))
        if folder in sys.path:
            sys.path.remove(folder)
        return module

    def note_on(self, statement: ast.stmt, error: BaseException) -> str:
        """Say what to do about a statement that failed."""
        steps = traceback.extract_tb(error.__traceback__)
        own = [step for step in steps if step.filename == self.filename]
        line, text = (own[0].lineno, own[0].line) if own else (statement.lineno, "")
        what = f"raises {clip(f'{type(error).__name__}: {error}'.rstrip(':. '))}"
        if isinstance(error, EOFError):
            what = "waits for `input()`, which nobody answers"
        elif isinstance(error, NotImplementedError):
            what = "calls a function that is not written yet"
        defines = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
        advice = "Correct it, or delete it." if isinstance(statement, defines) else MOVE_IT
        return (
            f"Line {line} of {self.path}, `{clip(text or '', 60)}`, was passed over: as the file "
            f"loads, it {what}. {advice}"
        )
