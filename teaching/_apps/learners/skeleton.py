"""An exercise's file, made from the package's own source so that the two cannot drift apart."""

import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping

from teaching._apps.learners.table import EXERCISES, HOMES
from teaching._support.files import PACKAGE

HEAD = """Exercise: {about}.

Start after docs/notes/{note}, whose end says if any function is for later.
Replace each `raise NotImplementedError`, in any order, and leave the rest as it is.
Check as you go: python -m teaching.tutor mine.py
Run it for real: python -m teaching.{command} --solution mine.py
"""


def defined_by(statement: ast.stmt) -> set[str]:
    """Return the names that a top-level definition or assignment makes."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Store)}


def without_answers(lines: list[str], statement: ast.stmt, wanted: list[str]) -> str:
    """Return a statement's source, with each wanted function cut off after its docstring."""
    kept = dict(list(enumerate(lines, 1))[statement.lineno - 1 : statement.end_lineno])
    prefix = f"{statement.name}." if isinstance(statement, ast.ClassDef) else ""
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef) and prefix + node.name in wanted:
            docstring = node.body[0]
            first, last = (docstring.end_lineno or 0) + 1, node.end_lineno or 0
            kept = {number: line for number, line in kept.items() if not first < number <= last}
            kept[first] = " " * docstring.col_offset + "raise NotImplementedError"
    return "\n".join(kept.values())


def needed_by(statements: list[ast.stmt], wanted: list[str], closed: set[str]) -> set[str]:
    """Return the names of the wanted functions, of all that they use, and of all that those use.

    What a `closed` name uses is not followed.
    """
    needed = {name.split(".")[0] for name in wanted}
    for _ in statements:  # no chain of uses is longer than this
        for statement in statements:
            if defined_by(statement) & (needed - closed):
                needed.update(node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
                for example in re.findall(r">>> (.*)", ast.unparse(statement)):
                    needed.update(re.findall(r"\w+", example))
    return needed


def import_lines(imports: Mapping[str | None, set[str]], defined: set[str]) -> list[str]:
    """Write the imports from each module, but for names that the file defines. None is `import`."""
    lines = [f"import {module}" for module in sorted(imports.get(None, ()))]
    for origin in sorted(filter(None, imports)):
        if names := sorted(imports[origin] - defined):
            lines.append(f"from {origin} import {', '.join(names)}")
    return lines


def skeleton(name: str) -> str:
    """Return the text of an exercise. The answers to other exercises are imported, not shown."""
    exercise, pieces, defined = EXERCISES[name], [], set()
    withheld = set(exercise.withheld.split())
    others = {n.split(".")[0] for n in HOMES} - {n.split(".")[0] for n in exercise.names}
    others |= set(exercise.imported.split())
    imports: dict[str | None, set[str]] = defaultdict(set)
    for module, names in exercise.functions.items():
        path = PACKAGE.joinpath(*module.split(".")).with_suffix(".py")
        source, wanted = path.read_text(encoding="utf-8"), names.split()
        tree = ast.parse(source)
        needed = needed_by(tree.body, wanted, others | withheld) - withheld
        pieces.append(
            textwrap.indent(ast.get_docstring(tree) or "", "# ", bool).replace(" \n", "\n")
        )
        for statement in tree.body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                origin = getattr(statement, "module", None)
                imports[origin] |= {alias.name for alias in statement.names} & needed
            elif defined_by(statement) & needed & others:
                imports[f"teaching.{module}"] |= defined_by(statement)
            elif defined_by(statement) & needed:
                defined |= defined_by(statement)
                pieces.append(without_answers(source.split("\n"), statement, wanted))
    head = f'"""{HEAD.format(**exercise._asdict())}"""\n\n'
    return (
        "\n\n\n".join([(head + "\n".join(import_lines(imports, defined))).rstrip(), *pieces]) + "\n"
    )
