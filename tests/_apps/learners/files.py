import inspect
from pathlib import Path
from tempfile import TemporaryDirectory

from teaching._apps.learners.loading import Solution


def solution(source):
    """Load a learner's file that holds this text."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "mine.py")
        path.write_text(inspect.cleandoc(source), encoding="utf-8")
        return Solution(path)
