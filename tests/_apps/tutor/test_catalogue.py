"""The examples accept right solutions, and catch and tell apart the mistakes of the catalogue."""

from contextlib import suppress
from types import ModuleType

import pytest

from teaching._apps.learners.loading import package_function
from teaching._apps.learners.skeleton import skeleton
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.catalogue import mistakes, wrong_version
from teaching._apps.tutor.checking import Checker, compare
from teaching._apps.tutor.diagnosis import Diagnosis
from teaching._apps.tutor.feedback import folded
from teaching._apps.tutor.running import Caller
from teaching._apps.tutor.values import Raised, Unfit
from tests._apps.tutor.answers import SOLUTIONS, verdicts


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.slow
def test_an_independent_solution_passes(exercise, seed):
    found = verdicts(SOLUTIONS / f"{exercise}.py", seed)
    assert {name: v.example for name, v in found.items() if v.status != "passed"} == {}


@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.slow
def test_a_skeleton_has_nothing_written(exercise, tmp_path):
    (tmp_path / "mine.py").write_text(skeleton(exercise), encoding="utf-8")
    assert {v.status for v in verdicts(tmp_path / "mine.py").values()} == {"not_written"}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_mistake_fits_the_textbook_and_each_plain_example_has_an_answer(exercise):
    checker = Checker(exercise, ModuleType("empty"), {}, seed=0)
    for name, task in checker.tasks.items():
        reference = Caller(task, package_function(name), checker.scope)
        answers = [reference.run(e).value for e in task.examples() if not e.case]
        assert not any(isinstance(answer, Raised | Unfit) for answer in answers), name
        assert [edit for _, edit in mistakes(name) if not wrong_version(name, edit)] == []


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_mistake_is_caught_and_is_taken_for_no_other(exercise):
    checker = Checker(exercise, ModuleType("empty"), {}, seed=0)
    for name, task in checker.tasks.items():
        reference = Caller(task, package_function(name), checker.scope)
        for advice, recipe in mistakes(name):
            learner = reference.calling(wrong_version(name, recipe))
            trials = compare(learner, reference, checker.more_examples(name))
            text = Diagnosis(name, learner, reference, trials).text()
            assert advice[1:] in text, (name, recipe)
            assert not all(t.passes for t in compare(learner, reference, task.examples()))


@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.slow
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
