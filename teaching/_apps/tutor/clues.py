"""Lines of a failing function that hardly ever do what their writer meant, whatever the answers."""

import ast
import inspect
import linecache
import re
from collections.abc import Iterator
from typing import Any

from teaching._apps.learners.loading import definitions

# What is said of an expression or a simple statement, as `ast.unparse` writes it.
SLIPS = {
    r".* \^ (2|0\.5)": "uses `^`, which is exclusive or. A power is `**`",
    r"\S+ (==|in) \S+ or ('\w+'|[A-Z_]+)": (
        "has a test of the form `x == a or b`, which is always true. Write `x in (a, b)`"
    ),
    r"\S+ = \+.*": "has `=+`, which assigns. To add, write `+=`",
    r"(\S+ =|return) [\w.]+\.(sort|reverse|append|extend|shuffle)\(.*\)": (
        "keeps what `{1}` returns, which is None: it changes the list in place"
    ),
    r"\[(\[.*\] \* .*|\[\]|\{\})\] \* .*": (
        "repeats one and the same row, so a change to one is a change to all. Make each row anew"
    ),
    r"(\w+\.)?(log10\(.*|log2\(.*|log\(.*, (2|10))\)": "takes a logarithm to base 10 or 2",
    r"input\(.*\)": "waits for `input()`. All that a function needs is in its arguments",
}
ANYWHERE = {  # what goes wrong when one of these is given a suffix
    "strip": "strips every one of those letters from both ends, and not one suffix",
    "rstrip": "strips every one of those letters from the end, and not one suffix",
    "replace": "changes those letters wherever they come, and not only at the end",
}
NEW_VALUE = "lower strip replace split removesuffix union plus refitted _replace sorted reversed"
LOOPS = ast.For, ast.While


def called(node: ast.AST) -> str:
    """Return the last name of the function that a node calls, or "" if it is no call."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def first_argument(call: Any) -> str:
    """Return the text of a call's first argument."""
    return ast.unparse(call.args[0]) if call.args else ""


def names_in(node: ast.AST, use: type = ast.Load) -> set[str]:
    """Return the variables that some code reads, or with `ast.Store` assigns to."""
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def always_leaves(body: list[ast.stmt]) -> bool:
    """Say whether every way through a loop's body ends in `return` or `break`."""
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return always_leaves(last.body) and always_leaves(last.orelse)
    return isinstance(last, ast.Return | ast.Break)


def in_loop(loop: ast.For | ast.While) -> Iterator[str]:
    """Yield what is amiss in a loop."""
    inside, last = [n for step in loop.body for n in ast.walk(step)], loop.body[-1]
    if always_leaves(loop.body) and not any(isinstance(n, ast.Continue) for n in inside):
        yield "starts a loop that never has a second turn: every way through it leaves the loop"
    if isinstance(loop, ast.For):
        target = ast.unparse(last.target) if isinstance(last, ast.AugAssign) else ""
        if target in names_in(loop.target, ast.Store):
            yield f"starts a loop that changes only its own variable `{target}`, and not the list"
        shrinks = [f"{ast.unparse(loop.iter)}.{method}" for method in ("remove", "pop")]
        stops = any(isinstance(n, ast.Break | ast.Return) for n in inside)
        if not stops and any(called(n) and ast.unparse(n).split("(")[0] in shrinks for n in inside):
            yield "loops over a list while taking entries out of it, so others are skipped"
    inner = [step for step in loop.body if isinstance(step, LOOPS)]
    outer = ast.Module([step for step in loop.body if step not in inner], [])
    for step in (n for nested in inner for n in ast.walk(nested) if isinstance(n, ast.AugAssign)):
        total = ast.unparse(step.target)
        assigned = sum(total in names_in(n, ast.Store) for n in inside if isinstance(n, ast.Assign))
        kept = any(called(n) == "append" and total in names_in(n) for n in ast.walk(outer))
        if (
            kept
            and not assigned
            and total not in names_in(getattr(loop, "target", outer), ast.Store)
        ):
            yield f"starts a loop that never sets `{total}` back to 0, so each sum holds the last"


def in_function(function: ast.FunctionDef) -> Iterator[tuple[int, str]]:
    """Yield each doubtful line of a function, with what is amiss there."""
    answers = any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))
    suffixes = {first_argument(node) for node in ast.walk(function) if called(node) == "endswith"}
    for node in ast.walk(function):
        if isinstance(node, LOOPS):
            yield from ((node.lineno, text) for text in in_loop(node))
        elif isinstance(node, ast.Expr):
            name = called(node.value)
            if name in NEW_VALUE.split() or (
                answers and ast.unparse(node).startswith(f"{function.name}(")
            ):
                yield node.lineno, f"calls `{name}`, and throws away what it returns"
            elif isinstance(node.value, ast.Compare | ast.BinOp):
                yield node.lineno, "works out a value, and does nothing with it. Is `=` meant?"
        elif isinstance(node, ast.Call) and called(node) in ANYWHERE:
            if first_argument(node) in suffixes:
                yield node.lineno, f"uses `{called(node)}`, which {ANYWHERE[called(node)]}"
        elif isinstance(node, ast.Assign | ast.Return | ast.BinOp | ast.BoolOp | ast.Call):
            for pattern, text in SLIPS.items():
                if found := re.fullmatch(pattern, ast.unparse(node)):
                    yield node.lineno, text.format(*found.groups())


def tree_of(function: Any) -> tuple[ast.FunctionDef | None, dict[str, ast.FunctionDef]]:
    """Return a function's syntax tree, if it has source, and those of the others in its file."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    try:
        source = "".join(linecache.getlines(code.co_filename)) if code else ""
        others = dict(definitions(ast.parse(source)))
    except SyntaxError:  # a notebook's cell may hold more than Python
        others = {}
    return others.get(getattr(function, "__qualname__", "")), others


def in_code(theirs: Any, ours: Any) -> list[str]:
    """Return the clues in a learner's function and its helpers, given the package's function."""
    (own, others), (right, _) = tree_of(theirs), tree_of(ours)
    if own is None or right is None:
        return []
    used = set(map(called, ast.walk(own))) - set(map(called, ast.walk(right)))
    helpers = [node for node in others.values() if node.name in used and node is not own]
    found = sorted(clue for node in (own, *helpers) for clue in in_function(node))
    first_lines = {text: line for line, text in reversed(found)}
    said = [f"Line {line} {text}." for text, line in first_lines.items()][::-1]
    unused = [
        f"`{their.arg}`"
        for our, their in zip(right.args.args, own.args.args)
        if our.arg != "self" and our.arg in names_in(right) and their.arg not in names_in(own)
    ]
    return said + [f"It never uses {' or '.join(unused)}, which the answer depends on."] * bool(
        unused
    )
