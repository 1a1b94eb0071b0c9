"""Imports point down the layout of docs/architecture.md, and stay in the standard library."""

import ast
import configparser
import graphlib
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LEVELS = [
    {"__main__"},
    {"compare", "classify", "exercises", "download"},
    {"semi_supervised"},
    {"naive_bayes", "mlp", "deep_mlp", "nearest_neighbour"},
    {"cli"},
    {"text", "linked_list", "evaluation", "corpus", "report", "spam_filter"},
    {"classifier", "logarithms", "files", "errors", "__init__"},
]
LEVEL = {name: number for number, names in enumerate(LEVELS) for name in names}
ALGORITHMS = {
    "": "classifier logarithms",
    "text": "tokenisers stop_words porter vectors",
    "linked_list": "nodes document",
    "nearest_neighbour": "similarity search model",
    "evaluation": "scores statistics",
    "naive_bayes": "counts formulas model",
    "semi_supervised": "self_training active_learning",
    "mlp": "algebra activations losses layers network model gradient_check",
    "deep_mlp": "model",
}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in sorted((ROOT / "teaching").rglob("*.py"))
}


def imports(module):
    """Return the modules that a file imports. `from package import file` counts as that file."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names = {f"{node.module}.{alias.name}" for alias in node.names}
            found |= {name if name in FILES else node.module for name in names}
    return {f"{name}.__init__" if f"{name}.__init__" in FILES else name for name in found}


IMPORTS = {module: imports(module) for module in FILES}


def test_imports_stay_in_the_standard_library_and_point_down():
    for module, names in IMPORTS.items():
        for name in names:
            if name in FILES:
                here, there = module.split(".")[1], name.split(".")[1]
                reaches_up_to_cli = there == "cli" and module.endswith("__main__")
                assert LEVEL[there] >= LEVEL[here] or reaches_up_to_cli, (module, name)
            else:
                assert name.split(".")[0] in sys.stdlib_module_names, (module, name)


def test_imports_make_no_circle():
    assert set(graphlib.TopologicalSorter(IMPORTS).static_order()) >= set(FILES)


@pytest.mark.parametrize("folder", ALGORITHMS)
def test_algorithm_files_know_nothing_of_reports_options_or_files(folder):
    plumbing = "teaching.report", "teaching.cli", "teaching.files", "teaching.corpus", "pathlib"
    for name in ALGORITHMS[folder].split():
        module = ".".join(filter(None, ["teaching", folder, name]))
        assert not [other for other in IMPORTS[module] if other.startswith(plumbing)]


def test_every_folder_is_in_the_wheel():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    folders = {module.removesuffix(".__init__") for module in FILES if module.endswith("__init__")}
    assert set(settings["options"]["packages"].split()) == folders | {"teaching.data"}
