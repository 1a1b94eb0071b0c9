"""Finding the solutions in a folder, and giving each a scratch copy of its folder to run in."""

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from teaching._apps.learners.table import EXERCISES, HOMES
from teaching._support.files import PACKAGE
from teaching.errors import UserError

# A folder with all the files of one of these groups holds no student's work. It is a virtual
# environment, or a copy of the package or of its tests, which have the answers in them.
MARKERS = ["pyvenv.cfg"], ["conda-meta"], ["classifier.py", "logarithms.py"], ["on_a_solution.py"]
NO_WORK = {"venv", "site-packages", "node_modules", "__pycache__", "__MACOSX"}
MOST_COPIED, MOST_BYTES = 300, 50 * 2**20  # a file may lie in someone's home folder


def text_of(path: Path) -> str:
    """Return what can be read of a file's text, in whatever encoding it was saved."""
    with suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace").replace("\0", "")
    return ""


def defined_in(text: str) -> tuple[str | None, list[str]]:
    """Return the exercise that a text most resembles, and the names of it that the text defines."""
    words = set(re.findall(r"(?:\bdef|\bclass) +(\w+)", text))
    words |= set(re.findall(r"^(\w+) *= *(?:lambda|[\w.]+$)", text, re.MULTILINE))
    found = {
        e: [n for n in row.names if words >= set(n.split("."))] for e, row in EXERCISES.items()
    }
    exercise = max(found, key=lambda name: len(found[name]))
    return (exercise if found[exercise] else None), found[exercise]


def holds_work(folder: Path) -> bool:
    """Say whether a folder may hold a student's own files."""
    return not any(all(os.path.exists(folder / name) for name in group) for group in MARKERS)


def walk(folder: Path) -> Iterator[Path]:
    """Yield a student's files and folders in or below a folder, the nearest first."""
    folders = [folder]
    for parent in folders:  # which grows as the loop goes
        with suppress(OSError):
            for path in sorted(parent.iterdir()):
                if path.name.startswith(".") or path.name in NO_WORK:
                    continue
                if path.is_file():
                    yield path
                elif path.is_dir() and not path.is_symlink() and holds_work(path):
                    folders.append(path)
                    yield path


def among(files: Sequence[Path]) -> list[Path]:
    """Return the files that are solutions: no copy of the package's, and no helper module."""
    homes = {
        PACKAGE.parent.joinpath(*home.split(".")).with_suffix(".py") for home in HOMES.values()
    }
    ours = set(map(text_of, homes))
    texts = {file: text for file in files if (text := text_of(file)) not in ours}
    found = {file: defined_in(text) for file, text in texts.items()}
    imported = {
        file.with_name(f"{module}.py")
        for file, (exercise, _) in found.items()
        for module in re.findall(r"^\s*(?:from|import) +(\w+)", texts[file], re.MULTILINE)
        if exercise
    }
    return [
        file
        for file, (exercise, names) in found.items()
        if exercise and (file not in imported or 2 * len(names) > len(EXERCISES[exercise].names))
    ]


def solutions(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Return the files that were named or are solutions in a folder, and the other .py files."""
    files, inside = [], []
    for path in paths:
        if not path.exists():
            raise UserError(f"there is no file or folder {path}.")
        if not path.is_dir():
            files.append(path)
        elif holds_work(path):
            python = sorted(file for file in walk(path) if file.suffix == ".py" and file.is_file())
            files += among(python)
            inside += python
    return list(dict.fromkeys(files)), [file for file in inside if file not in files]


@contextmanager
def scratch_copy(file: Path, others: Collection[Path] = ()) -> Iterator[Path]:
    """Yield a temporary folder with a copy of a file, and of what lies beside and below it.

    Of the `others` that are being marked, only those that it names are copied.
    """
    text, room, count = text_of(file), MOST_BYTES, 0
    left_out = {other for other in others if other.stem not in text}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        for path in chain([file], walk(file.parent)):
            if path in left_out and path != file:
                continue
            copy, count = Path(name, path.relative_to(file.parent)), count + 1
            if count > MOST_COPIED:
                break
            with suppress(OSError):
                if path.is_dir():
                    copy.mkdir()
                elif (size := path.stat().st_size) <= room:
                    shutil.copyfile(path, copy)
                    room -= size
        yield Path(name)
