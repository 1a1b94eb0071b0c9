"""Imports point down the layout of docs/architecture.md, and the textbook stands alone."""

import ast
import configparser
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from teaching._apps.learners.table import HOMES

ROOT = Path(__file__).parents[2]
ABOVE_THE_LINE = [
    {"__main__", "classify", "compare", "download", "exercises", "lab", "practice", "tutor"},
    {"_apps"},
    {"experiments"},
    {"corpus", "spam_filter"},
    {"_support"},
]
TEXTBOOK = [
    {"semi_supervised", "deep_mlp"},
    "every other folder is a model",
    {"text", "linked_list", "evaluation"},
    {"classifier", "logarithms", "errors", "__init__"},
]
LEVELS = [*ABOVE_THE_LINE, *TEXTBOOK]
# All that the textbook may take from the standard library: nothing here reads, writes or parses.
MATHEMATICS = {"abc", "collections", "copy", "functools", "heapq", "itertools", "math", "numbers"}
MATHEMATICS |= {"operator", "random", "re", "typing", "unicodedata"}
FORBIDDEN = {"print", "open", "input", "exec", "eval", "__import__", "__builtins__"}
BY_STRING = r"import_module$|__import__$|run_module$"
BY_TABLE = "teaching._apps.learners.table"  # imports only the modules that its exercises name
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "teaching").rglob("*.py"))
}


def level(module):
    name = module.split(".")[1]
    named = (n for n, names in enumerate(LEVELS) if isinstance(names, set) and name in names)
    return next(named, len(ABOVE_THE_LINE) + 1)


def is_door(module):
    """Say whether this is one of the few files in the textbook's folders that may look up."""
    return module.endswith(".__main__") or module in (
        "teaching.__init__",
        "teaching.linked_list.reading",
    )


def in_textbook(module):
    return level(module) >= len(ABOVE_THE_LINE) and not is_door(module)


def named_by(argument):
    """Return every module that an expression could name. A part that is not fixed may be any."""
    pieces = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
    pattern = "".join(re.escape(p.value) if isinstance(p, ast.Constant) else ".*" for p in pieces)
    return {name for name in FILES if re.fullmatch(pattern, name.removesuffix(".__init__"))}


def imports(module, source):
    """Return the modules that a file imports, at its top, in a function, or by a string.

    `from package import file` counts as that file.
    """
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            above = module.split(".")[: -node.level] if node.level else []
            package = ".".join(filter(None, [*above, node.module]))
            for name in (f"{package}.{alias.name}" for alias in node.names):
                found.add(name if name in FILES or f"{name}.__init__" in FILES else package)
        elif isinstance(node, ast.Call) and re.search(BY_STRING, ast.unparse(node.func)):
            found |= set(HOMES.values()) if module == BY_TABLE else named_by(node.args[0])
    return {f"{name}.__init__" if f"{name}.__init__" in FILES else name for name in found}


def faults(module, source):
    """Yield each way in which a file breaks the layout."""
    for name in imports(module, source):
        if name in FILES:
            if not is_door(module) and level(name) < level(module):
                yield f"imports {name}, which is above it"
            if in_textbook(module) and is_door(name):
                yield f"imports {name}, which looks up"
        elif name.split(".")[0] not in sys.stdlib_module_names:
            yield f"imports {name}, which is not in the standard library"
        elif in_textbook(module) and name.split(".")[0] not in MATHEMATICS:
            yield f"imports {name}, which the textbook has no use for"
    if in_textbook(module):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Name) and node.id in FORBIDDEN:
                yield f"uses {node.id}"
        yield from (f"knows of {word}" for word in re.findall(r"(?i)json|--[a-z]+", source))


@pytest.mark.parametrize("module", FILES)
def test_each_file_keeps_to_its_place(module):
    assert not list(faults(module, FILES[module]))


@pytest.mark.parametrize(
    "planted",
    [
        "print('hi')",
        "def f(): return open('x').read()",
        "from pathlib import Path",
        "import sys",
        "import numpy",
        "from teaching._support.report import Table",
        "from teaching import spam_filter",
        "from ..corpus import load",
        "def f():\n    import teaching.experiments.base",
        "from teaching.linked_list.reading import read_document",
        "from teaching.semi_supervised import self_training",
        "ADVICE = 'Raise --alpha.'",
        "def to_json(): ...",
    ],
)
def test_a_planted_fault_is_found(planted):
    module = "teaching.naive_bayes.model"
    assert list(faults(module, f"{FILES[module]}\n{planted}\n"))


def circle(files):
    """Return some modules that import one another in a ring, or None."""
    graph = {module: imports(module, source) for module, source in files.items()}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_imports_make_no_circle():
    assert circle(FILES) is None


@pytest.mark.parametrize(
    "planted",
    [
        "from teaching._support.filter import SpamFilter",
        "def f():\n    from teaching._support import filter",
        "def f(): return import_module('teaching._support.filter')",
        "def f(name): return importlib.import_module(f'teaching._support.{name}')",
        "def f(name): return __import__(name)",
    ],
)
def test_a_planted_circle_is_found(planted):
    below, above = "teaching._support.limits", "teaching._support.filter"
    pair = {module: FILES[module] for module in (below, above)}
    assert circle(pair) is None
    assert circle(pair | {below: f"{pair[below]}\n{planted}\n"})


def test_importing_the_textbook_loads_nothing_else():
    textbook = [module.removesuffix(".__init__") for module in FILES if in_textbook(module)]
    code = f"import sys, {', '.join(textbook)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {name for name in loaded if name.startswith("teaching.")} == {
        *textbook,
        "teaching._support",
        "teaching._support.showing",
    }


def test_a_parts_command_is_a_few_lines():
    doors = [m for m in FILES if m.endswith("__main__") and level(m) >= len(ABOVE_THE_LINE)]
    doors += [m for m in FILES if level(m) == 0]
    assert doors and all(FILES[module].count("\n") < 12 for module in doors)


def test_every_folder_is_in_the_wheel():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    folders = {module.removesuffix(".__init__") for module in FILES if module.endswith("__init__")}
    packages = set(settings["options"]["packages"].split())
    assert packages - {"teaching.data", "teaching.docs"} == folders
