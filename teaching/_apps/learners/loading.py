"""Running a learner's file, and finding which functions of which exercise it has written."""

import ast
import sys
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

from teaching._apps.learners.table import EXERCISES, HOMES
from teaching.errors import UserError

Function = Callable[..., Any]


class SolutionError(UserError):
    """Something is wrong with a learner's file. The message names the file."""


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
    return function_in(import_module(HOMES[name]), name)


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
        raise SolutionError(f"{path} has a syntax error{place}: {sentence}") from None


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
    the names of other exercises, which stay its private helpers.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        tree = parse(read_source(self.path), self.path)
        self.definitions = dict(definitions(tree))
        self.module = self.run_file(tree)
        own = {name: function_in(self.module, name) for name in HOMES}
        own = {n: f for n, f in own.items() if callable(f) and f is not package_function(n)}
        if not own:
            raise SolutionError(
                f"{self.path} defines nothing from any exercise. "
                "Start from: python -m teaching.exercises NAME mine.py"
            )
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

    def run_file(self, tree: ast.Module) -> ModuleType:
        """Run the file as a module. It may import the files that are beside it."""
        spec: Any = spec_from_loader("solution", SourceFileLoader("solution", str(self.path)))
        module = sys.modules["solution"] = module_from_spec(spec)
        folder = str(self.path.parent)
        sys.path.append(folder)
        try:
            exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            steps = traceback.extract_tb(error.__traceback__)
            lines = [step.lineno for step in steps if step.filename == str(self.path)]
            place = f" on line {lines[-1]}" if lines else ""
            raise SolutionError(
                f"{self.path} stops as it loads{place}: {type(error).__name__}: {error}"
            ) from None
        finally:
            sys.path.remove(folder)
        return module
