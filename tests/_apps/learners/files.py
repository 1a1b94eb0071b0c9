import inspect
from pathlib import Path
from tempfile import TemporaryDirectory

from teaching._apps.learners.loading import Solution

QUICK = {
    "mlp": "--hidden 4 --target-error 0 --learning-rate 0.3 --epochs 8",
    "deep_mlp": "3 3 --epochs 1",
    "compare": "--models naive_bayes --repeats 2 --jobs 2",
    "semi_supervised": "--budget 6",
}


def solution(source):
    """Load a learner's file that holds this text."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "mine.py")
        path.write_text(inspect.cleandoc(source), encoding="utf-8")
        return Solution(path)
