"""Checking a file in a child process, which is replaced whenever the learner's code is stuck."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from teaching._apps.learners.loading import SolutionError, read_source
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.verdicts import FAILED, NOT_WRITTEN, Marked, Verdict

PATIENCE = 2.0  # seconds for all the examples of one function, which need about a hundredth of it
# The child finds this package first, and not a random.py that lies in the learner's folder.
START = (
    "import runpy, sys; sys.path[0] = sys.argv.pop(); "
    "runpy.run_module('teaching._apps.tutor.child', run_name='__main__')"
)


def run_child(path: Path, seed: int, known: dict[str, str]) -> list[str]:
    """Return the lines that one child writes."""
    root = str(Path(__file__).parents[3])
    arguments = json.dumps([str(path), seed, PATIENCE, known])
    command = [sys.executable, "-B", "-c", START, arguments, root]
    environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    nothing = subprocess.DEVNULL
    done = subprocess.run(
        command, stdin=nothing, stdout=subprocess.PIPE, stderr=nothing, env=environment
    )
    return done.stdout.decode("ascii", "replace").splitlines()


def text_of(path: Path) -> str:
    """Return a file's text, or none if it cannot be read."""
    with suppress(SolutionError):
        return read_source(path)
    return ""


def why_it_stopped(path: Path, lines: list[str]) -> str:
    """Explain a child's early end, from the traceback that its timer wrote."""
    if not any(line.startswith("Timeout") for line in lines):
        return "ends the whole Python process, where it should return."
    name = re.escape(path.name.encode("ascii", "backslashreplace").decode())
    source = text_of(path).split("\n")
    found = re.search(rf'{name}", line (\d+)', "\n".join(lines))
    if not found or not 0 < int(found[1]) <= len(source):
        return "never finishes: it was still running when its time ran out."
    number = int(found[1])
    text = f"never finishes: its time ran out on line {number}, `{source[number - 1].strip()}`."
    if any("input(" in line for line in source[max(0, number - 4) : number + 3]):
        text += " Nobody answers `input()` here: all that a function needs is in its arguments."
    return text


def unusable(path: Path, error: str, printed: str = "") -> Marked:
    """Return the result for a file that does not load. Its text may still show the exercise."""
    pieces = re.split(r"\bdef (\w+)", text_of(path))
    defined = list(zip(pieces[1::2], pieces[2::2]))
    written = {name for name, text in defined if "raise NotImplementedError" not in text}
    found = {
        exercise: [name for name in row.names if name.split(".")[-1] in dict(defined)]
        for exercise, row in EXERCISES.items()
    }
    exercise = max(found, key=lambda name: len(found[name]))
    if not found[exercise]:
        return Marked(str(path), None, [], error, printed)
    verdicts = [
        Verdict(name, FAILED, diagnosis=error)
        if name.split(".")[-1] in written
        else Verdict(name, NOT_WRITTEN)
        for name in EXERCISES[exercise].names
    ]
    return Marked(str(path), exercise, verdicts, error, printed)


def check_file(path: Path, seed: int = 0) -> Marked:
    """Check every function of a learner's file."""
    verdicts: dict[str, Verdict] = {}
    while True:
        lines = run_child(path, seed, {n: v.status for n, v in verdicts.items()})
        news: dict[str, Any] = {}
        for line in lines:
            if line.startswith("{") and line.endswith("}"):
                news |= json.loads(line)
                if "verdict" in news:
                    verdict = Verdict(*news.pop("verdict"))
                    verdicts[verdict.name] = verdict
        if "finished" in news:
            ordered = [verdicts[name] for name in EXERCISES[news["exercise"]].names]
            return Marked(str(path), news["exercise"], ordered, None, news["printed"])
        if "started" not in news:
            error = news.get("error") or f"As it loads, {path} {why_it_stopped(path, lines)}"
            return unusable(path, error, news.get("printed", ""))
        stuck = Verdict(news["started"], FAILED, diagnosis=f"It {why_it_stopped(path, lines)}")
        verdicts.setdefault(stuck.name, stuck)
