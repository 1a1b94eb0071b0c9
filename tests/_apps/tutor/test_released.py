"""A solution that was written in a released skeleton still passes, and still runs.

Each file is a whole skeleton, with its old imports and given code, and the blanks filled in.
"""

import pytest

from teaching._apps.learners.table import EXERCISES
from tests._apps.learners.files import QUICK
from tests._apps.tutor.answers import SOLUTIONS, verdicts

RELEASED = sorted(SOLUTIONS.glob("released/*.txt"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
@pytest.mark.slow
def test_it_passes_in_the_tutor(path):
    assert {name: v.example for name, v in verdicts(path).items() if v.status != "passed"} == {}


@pytest.mark.parametrize(
    "command",
    [
        "nearest_neighbour",
        "naive_bayes",
        "logistic_regression",
        *(pytest.param(slow, marks=pytest.mark.slow) for slow in ("mlp", "semi_supervised")),
    ],
)
@pytest.mark.slow
def test_it_gives_the_packages_results_under_solution(run, small, command):
    options = ["--data", small, *QUICK.get(command, "").split()]
    for path in RELEASED:
        options += ["--solution", path] * (EXERCISES[path.stem].command == command)
    assert "and so is every other result" in run(command, *options).text
