"""The examples accept right solutions, and catch and tell apart the mistakes of the catalogue."""

from contextlib import suppress
from importlib.util import find_spec
from types import ModuleType

import pytest

from teaching._apps.learners.loading import package_function
from teaching._apps.learners.skeleton import skeleton
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.catalogue import Catalogue
from teaching._apps.tutor.checking import Checker
from teaching._apps.tutor.feedback import folded
from teaching._apps.tutor.running import Runner
from teaching._apps.tutor.trials import Trial
from teaching._apps.tutor.values import Raised, Unfit
from tests._apps.tutor.answers import SOLUTIONS, verdicts


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize("exercise", EXERCISES)
def test_an_independent_solution_passes(exercise, seed):
    found = verdicts(SOLUTIONS / f"{exercise}.py", seed)
    assert {name: v.example for name, v in found.items() if v.status != "passed"} == {}


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("released/*.py")), ids=lambda p: p.stem)
def test_a_solution_from_a_released_skeleton_passes(path):
    if "numpy" in path.read_text(encoding="utf-8") and not find_spec("numpy"):
        pytest.skip("NumPy is not installed")
    assert {verdict.status for verdict in verdicts(path).values()} == {"passed"}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_skeleton_has_nothing_written(exercise, tmp_path):
    (tmp_path / "mine.py").write_text(skeleton(exercise), encoding="utf-8")
    assert {v.status for v in verdicts(tmp_path / "mine.py").values()} == {"not_written"}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_mistake_is_caught_and_is_taken_for_no_other(exercise):
    checker = Checker(exercise, ModuleType("empty"), {}, seed=0)
    for name in checker.names:
        task = checker.tasks[name]
        reference = Runner(task, package_function(name), checker.ours)
        expected = {example: reference.run(example) for example in task.examples()}
        ordinary = [outcome.value for example, outcome in expected.items() if not example.case]
        assert task.edges and not any(isinstance(v, Raised | Unfit) for v in ordinary), name
        catalogue = Catalogue(reference)
        for advice, recipe in catalogue.recipes:
            mistaken = catalogue.mistaken(recipe)
            assert mistaken, f"{recipe!r} no longer fits the source of {name}"
            trials = [
                Trial(task, [], e, right, mistaken.run(e, 20_000)) for e, right in expected.items()
            ]
            assert catalogue.one_mistake(trials) == advice, (name, recipe)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_every_example_can_be_pasted_below_the_skeleton(exercise):
    names = {}
    exec(skeleton(exercise), names)
    for task in Checker(exercise, ModuleType("empty"), {}, seed=0).tasks.values():
        for example in task.examples():
            lines = list(folded("\n".join([*example.setup, f"[{', '.join(example.arguments)}]"])))
            assert max(map(len, lines)) <= 78
            with suppress(NotImplementedError):
                exec("\n".join(lines), dict(names))


def test_another_seed_gives_other_examples():
    def examples(seed):
        return list(Checker("scores", ModuleType("empty"), {}, seed).tasks["mcc"].examples())

    assert examples(1) == examples(1) != examples(2)
