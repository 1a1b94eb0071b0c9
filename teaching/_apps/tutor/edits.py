"""Every version of a function that is one small edit away. slips.py lists the kinds of edit.

The tutor tries them on the learner's function, to find one that puts it right, and on the
package's, to find one that makes it go wrong in just the same way.
"""

import ast
import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from teaching._apps.learners.swap import put
from teaching._apps.tutor.running import Runner
from teaching._apps.tutor.slips import additions, altered, rearranged, slips, variables
from teaching._apps.tutor.trials import Trial, Trials, wrong_first

MOST_EDITS = 2500
NOT_EDITED = "annotation", "returns", "decorator_list"
Ideas = Callable[[ast.expr, list[str]], Iterator[str]]


class Edit(NamedTuple):
    """What was done to a function."""

    line: int
    words: str  # to follow "if", as in "`x` were `-x`"
    adds: bool = False  # does it put something round an expression?


def definition(source: str, line: int = 2) -> ast.Module:
    """Parse a function that starts on this line. A method is put in a class, for `super()`."""
    if source[0].isspace():
        return ast.parse("class _:" + "\n" * (line - 1) + source)
    return ast.parse("\n" * (line - 1) + source)


def code_of(tree: ast.Module, like: CodeType) -> CodeType:
    """Compile a parsed function, as if it were in the same file as another."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        found = [compile(tree, like.co_filename, "exec", dont_inherit=True)]
    while found[0].co_name != like.co_name:
        found += [inner for inner in found.pop(0).co_consts if isinstance(inner, CodeType)]
    return found[0]


def children(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Yield each child of a node that may be edited, with the name of the field that holds it."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    for field, value in ast.iter_fields(node):
        if not (is_docstring or field in NOT_EDITED or isinstance(node, ast.Raise)):
            values = value if isinstance(value, list) else [value]
            yield from ((field, child) for child in values if isinstance(child, ast.AST))


def replaced(node: ast.AST, field: str, child: ast.AST, new: ast.AST) -> Any:
    """Return a copy of a node, with something new in the place of one child."""
    value = getattr(node, field)
    if isinstance(value, list):
        return altered(node, field, [new if item is child else item for item in value])
    return altered(node, field, new)


def alternatives(node: ast.expr, texts: Iterator[str]) -> Iterator[Any]:
    """Parse those of some texts that can stand in the place of an expression."""
    for text in dict.fromkeys(texts):
        try:
            new: Any = ast.parse(text, mode="eval").body
        except SyntaxError:
            continue
        if isinstance(getattr(node, "ctx", None), ast.Store):
            new.ctx = ast.Store()
        if ast.unparse(new) != ast.unparse(node):
            yield new


def changed_expressions(
    node: ast.AST, ideas: Ideas, names: list[str]
) -> Iterator[tuple[Any, Edit]]:
    """Yield copies of a node, each with one expression below it changed."""
    for field, child in children(node):
        if isinstance(child, ast.expr) and field != "func":
            # A name or a number alone is hard to find on its line, so what holds it is quoted.
            small = isinstance(child, ast.Name | ast.Constant | ast.Attribute)
            simple = isinstance(node, ast.expr | ast.Assign | ast.AugAssign | ast.Return)
            in_context = small and simple and len(ast.unparse(node)) < 60
            for new in alternatives(child, ideas(child, names)):
                if isinstance(node, ast.Expr) and type(new) is not type(child):
                    continue  # that is a way to leave the statement out, which is tried as such
                changed = replaced(node, field, child, new)
                before, after = map(ast.unparse, (node, changed) if in_context else (child, new))
                yield changed, Edit(child.lineno, f"`{before}` were `{after}`", ideas is additions)
        for new, edit in changed_expressions(child, ideas, names):
            yield replaced(node, field, child, new), edit


def changed_blocks(node: ast.AST) -> Iterator[tuple[Any, Edit]]:
    """Yield copies of a node, each with one statement below it changed, moved or left out."""
    for field in "body", "orelse":
        block = getattr(node, field, None)
        if isinstance(block, list) and not isinstance(node, ast.Module | ast.ClassDef):
            for new_block, statement, how in rearranged(block):
                words = f"`{ast.unparse(statement).splitlines()[0]}` {how}"
                yield altered(node, field, new_block), Edit(statement.lineno, words)
    for field, child in children(node):
        for new, edit in changed_blocks(child):
            yield replaced(node, field, child, new), edit


def edits(code: CodeType, adding: bool = False) -> Iterator[tuple[CodeType, Edit]]:
    """Yield a function's code after each edit, the smallest kinds first."""
    try:
        lines, first = inspect.getsourcelines(code)
        tree = definition("".join(lines), first)
        function = next(node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    except (OSError, SyntaxError, StopIteration):  # a lambda, or code that has no source
        return
    names = variables(function)
    versions = chain(
        changed_expressions(tree, slips, names),
        changed_blocks(tree),
        changed_expressions(tree, additions, names) if adding else (),
    )
    for version, edit in islice(versions, MOST_EDITS):
        try:
            edited = code_of(version, code)
        except (SyntaxError, ValueError, TypeError, IndexError):  # as with `break` outside a loop
            continue
        # A function can take new code only of its own kind: a generator must keep a `yield`.
        same_kind = not (edited.co_flags ^ code.co_flags) & inspect.CO_GENERATOR
        if same_kind and edited.co_freevars == code.co_freevars:
            yield edited, edit


def repair(learner: Runner, needed: Trials, others: Trials) -> str | None:
    """Look for one edit to the learner's function after which every trial passes.

    Failing that, settle for one that mends the `needed` trials, and spoils none of the `others`.
    """
    function = learner.function
    if not isinstance(function, FunctionType):
        return None

    def passes(trial: Trial) -> bool:
        """Try one call first, since that is enough to rule out most edits."""
        runs = (learner.run(trial.example, trial.allowance, once) for once in (True, False))
        return all(trial._replace(got=got).passes for got in runs)

    needed, partly = wrong_first(needed), None
    ordinary = not needed[0].example.case  # a few edge examples can be passed by a fluke
    for code, edit in edits(function.__code__, adding=ordinary):
        with ExitStack() as undo:
            put(undo, function, "__code__", code)
            if not all(map(passes, needed)):
                continue
            if all(map(passes, others)):
                return f"On line {edit.line}, every example would pass if {edit.words}."
            no_worse = all(passes(trial) for trial in others if trial.passes)
            if ordinary and no_worse and not (edit.adds or partly):
                partly = f"On line {edit.line}, the ordinary examples would pass if {edit.words}."
    return partly
