"""The slips that people make in code, each as the source of what might have been meant."""

import ast
import copy
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

OPERATORS = {
    ast.Add: "- *", ast.Sub: "+ /", ast.Mult: "+ /", ast.Div: "* // -", ast.FloorDiv: "/ %",
    ast.Pow: "*", ast.BitXor: "**", ast.BitAnd: "| -", ast.BitOr: "&", ast.Mod: "//",
}  # fmt: skip
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Pow: "**"}
ORDERS = ["==", "!=", "<", "<=", ">", ">="]
# A name in one of these families is easily written for another.
FAMILIES = [
    "tp fp fn tn", "undecided_spam undecided_ham", "head tail", "SPAM HAM UNDECIDED", "spam ham",
    "min max", "sum len", "any all", "log log10 log2", "floor ceil", "append extend prepend",
    "startswith endswith", "removesuffix rstrip strip", "keys values items", "lower upper",
    "weights biases", "word count", "inputs target", "nlargest nsmallest", "list set sorted",
    "remaining budget", "refitted fit_counts", "get setdefault", "logs probabilities",
    "STEP_2 STEP_3", "SUFFIXES_2 SUFFIXES_3", "precision recall", "sample choices",
]  # fmt: skip
# What may have been forgotten round an expression X.
WRAPPINGS = [
    "-X", "X + 1", "X - 1", "abs(X)", "list(X)", "set(X)", "len(X)", "X[::-1]", "X.lower()",
    "X.values()", "X.item", "X.next", "X.count", "X.word", "X[:-1]", "math.log(X)", "math.exp(X)",
    "math.sqrt(X)", "2 * X", "X ** 2",
]  # fmt: skip
Block = list[ast.stmt]
Rearranged = Iterator[tuple[Block, ast.stmt, str]]


def source(node: ast.AST) -> str:
    """Return an expression's source, in brackets."""
    return f"({ast.unparse(node)})"


def relatives(name: str) -> list[str]:
    """Return the names that are easily confused with one."""
    return [n for family in map(str.split, FAMILIES) if name in family for n in family if n != name]


def variables(function: ast.FunctionDef) -> list[str]:
    """Return the names of a function's arguments and local variables."""
    nodes = list(ast.walk(function))
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return list(dict.fromkeys([n.arg for n in nodes if isinstance(n, ast.arg)] + stored))


def operands(node: ast.expr, operator: type) -> list[ast.expr]:
    """Return what a run of one operator joins, such as a, b and c in a + b + c."""
    if isinstance(node, ast.BinOp) and type(node.op) is operator:
        return [*operands(node.left, operator), node.right]
    return [node]


def slips(node: ast.expr, names: list[str]) -> Iterator[str]:
    """Yield the expression with one operator, name, bracket or term changed.

    `names` are the function's variables.
    """
    match node:
        case ast.BinOp():
            yield from miscalculated(node)
        case ast.Compare(left, [operator], [right]):
            others = ["in", "not in"] if isinstance(operator, ast.In | ast.NotIn) else ORDERS
            yield from (f"{source(left)} {other} {source(right)}" for other in others)
        case ast.BoolOp(operator, values):
            word, other = (" and ", " or ") if isinstance(operator, ast.And) else (" or ", " and ")
            yield other.join(map(source, values))
            yield from (word.join(source(v) for v in values if v is not out) for out in values)
        case ast.UnaryOp(_, operand):
            yield source(operand)
        case ast.IfExp(test, body, otherwise):
            yield f"{source(otherwise)} if {source(test)} else {source(body)}"
            yield from (source(body), source(otherwise))
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(str, (value + 1, value - 1, 0, 1, None))
        case ast.Constant(None):
            yield "0"
        case ast.Name(name, ast.Load()):
            yield from names if name in names else relatives(name)
        case ast.Attribute(holder, name):
            yield from (f"{source(holder)}.{other}" for other in relatives(name))
            if isinstance(node.ctx, ast.Load):
                yield source(holder)
        case ast.Subscript(ast.Subscript(matrix, row), column):
            yield f"{source(matrix)}[{ast.unparse(column)}][{ast.unparse(row)}]"
        case ast.Subscript(holder, index, ast.Load()):
            yield source(holder)
            yield f"{source(holder)}.get({ast.unparse(index)}, 0)"
        case ast.Call():
            yield from miscalled(node)
        case ast.Tuple([first, second]):
            yield f"{source(second)}, {source(first)}"
        case ast.GeneratorExp() | ast.SetComp():
            yield f"[{ast.unparse(node)[1:-1]}]"
    if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.DictComp) and node.generators[-1].ifs:
        unfiltered = copy.deepcopy(node)
        unfiltered.generators[-1].ifs = []
        yield source(unfiltered)


def miscalculated(node: ast.BinOp) -> Iterator[str]:
    """Yield some arithmetic with a term left out, another operator, or its brackets moved."""
    left, right, operator = node.left, node.right, type(node.op)
    a, b, sign = source(left), source(right), SIGNS.get(operator)
    yield from (a, b)
    yield from (f"{a} {other} {b}" for other in OPERATORS.get(operator, "").split())
    if operator is ast.BitXor and isinstance(left, ast.BinOp):  # x / y ^ 2, for x / y**2
        yield f"{source(left.left)} {SIGNS.get(type(left.op))} {source(left.right)} ** {b}"
    if not sign:
        return
    yield f"{b} {sign} {a}"
    if isinstance(left, ast.BinOp) and (inner := SIGNS.get(type(left.op))):
        yield f"{source(left.left)} {inner} ({source(left.right)} {sign} {b})"
    if isinstance(right, ast.BinOp) and (inner := SIGNS.get(type(right.op))):
        yield f"({a} {sign} {source(right.left)}) {inner} {source(right.right)}"
    if len(terms := operands(node, operator)) > 2:
        yield from (other.join(map(source, terms)) for other in "+*")


def miscalled(call: ast.Call) -> Iterator[str]:
    """Yield a call with another function, with its arguments exchanged, or left out."""
    called, arguments = ast.unparse(call.func), [ast.unparse(a) for a in call.args]
    keywords = [ast.unparse(keyword) for keyword in call.keywords]
    holder, dot, name = called.rpartition(".")
    for other in relatives(name):
        yield f"{holder}{dot}{other}({', '.join(arguments + keywords)})"
    for i, j in combinations(range(len(arguments)), 2):
        exchanged = list(arguments)
        exchanged[i], exchanged[j] = arguments[j], arguments[i]
        yield f"{called}({', '.join(exchanged + keywords)})"
    if name in ("sorted", "sort"):
        kept = [keyword for keyword in keywords if keyword != "reverse=True"]
        yield f"{called}({', '.join(arguments + kept + ['reverse=True'] * (kept == keywords))})"
    if name == "append" and arguments:
        yield f"{holder}.insert(0, {arguments[0]})"
    if len(arguments) > 1:
        yield from (f"{called}({', '.join(a + keywords)})" for a in (arguments[1:], arguments[:-1]))
    yield from [*arguments[:1], holder]


def additions(node: ast.expr, names: list[str]) -> Iterator[str]:
    """Yield the expression with something put round it that may have been forgotten."""
    if isinstance(getattr(node, "ctx", None), ast.Store) or isinstance(node, ast.Constant):
        return
    x = source(node)
    if isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript | ast.BinOp):
        yield from (wrapping.replace("X", x) for wrapping in WRAPPINGS)
    if isinstance(node, ast.Call | ast.Name):
        yield f"not {x}"
    if isinstance(node, ast.Call | ast.Subscript | ast.BinOp):
        yield from (f"{x} {sign} {name}" for sign in "*/+-" for name in names)


def restated(statement: ast.stmt) -> Iterator[str]:
    """Yield what a simple statement may have been meant to be."""
    match statement:
        case ast.AugAssign(target, _, value):
            yield from (f"{ast.unparse(target)} {s}= {source(value)}" for s in ("", *"+-*"))
        case ast.Assign([target], value):
            yield from (f"{ast.unparse(target)} {sign}= {source(value)}" for sign in "+-")
        case ast.Return(ast.expr() as value):
            yield from (f"{word} {source(value)}" for word in ("raise", "yield"))
        case ast.Break() | ast.Continue() | ast.Return() | ast.Pass():
            yield from ("break", "continue")
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield f"return {source(value)}"
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield f"return {source(value)}"
            names = dict.fromkeys(n.id for n in ast.walk(value) if isinstance(n, ast.Name))
            yield from (f"{name} = {source(value)}" for name in names)


def altered(node: ast.AST, field: str, value: Any) -> Any:
    """Return a copy of a node with one field changed. An empty body becomes `pass`."""
    changed = copy.copy(node)
    setattr(changed, field, ast.parse("pass").body if field == "body" and not value else value)
    return changed


def reindented(before: Block, outer: ast.For | ast.While | ast.If, after: Block) -> Rearranged:
    """Yield a block with one line moved into a loop or an `if` that it holds, or out of that."""
    place = "`if`" if isinstance(outer, ast.If) else "loop"
    inside, first, last = outer.body, outer.body[0], outer.body[-1]
    holding = partial(altered, outer, "body")
    how = f"were moved out of the {place}, to come"
    yield [*before, holding(inside[:-1]), last, *after], last, f"{how} after it"
    yield [*before, first, holding(inside[1:]), *after], first, f"{how} before it"
    how = f"were moved into the {place}"
    if after:
        yield [*before, holding([*inside, after[0]]), *after[1:]], after[0], f"{how} above it"
    if before:
        yield [*before[:-1], holding([before[-1], *inside]), *after], before[-1], f"{how} below it"
    if isinstance(outer, ast.If):
        for word in "break", "return":
            ended = holding([*inside, *ast.parse(word).body])
            yield [*before, ended, *after], last, f"were followed by `{word}`"
        if outer.orelse:
            shorter, last = altered(outer, "orelse", outer.orelse[:-1]), outer.orelse[-1]
            yield [*before, shorter, last, *after], last, "were moved out of the `else`"


def rearranged(block: Block) -> Rearranged:
    """Yield a block with one statement changed, moved or dropped; that statement; and how."""
    for n, statement in enumerate(block):
        before, after = block[:n], block[n + 1 :]
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue  # the docstring
        for text in restated(statement):
            with suppress(SyntaxError):
                new = ast.parse(text).body[0]
                yield [*before, new, *after], statement, f"were `{ast.unparse(new)}`"
        if isinstance(statement, ast.For | ast.While | ast.If):
            yield from reindented(before, statement, after)
        for gap, later in enumerate(after[:2], 1):
            how = f"were moved to after `{ast.unparse(later).splitlines()[0]}`"
            yield [*before, *after[:gap], statement, *after[gap:]], statement, how
        yield [*before, *after], statement, "were left out"
