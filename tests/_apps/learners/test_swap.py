"""Loading a learner's file, and the swap."""

import inspect
import re
from importlib import import_module

import pytest

from teaching._apps.learners.loading import Solution, SolutionError, package_function
from teaching._apps.learners.skeleton import skeleton
from teaching._apps.learners.swap import plain, swapped
from teaching._apps.learners.table import EXERCISES, HOMES
from teaching.evaluation import Score, count_outcomes
from teaching.linked_list import Document, LinkedList
from teaching.mlp.activations import relu, relu_backward
from teaching.mlp.layers import Layer, SparseLayer
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour.similarity import SIMILARITIES
from teaching.text.tokenisers import TOKENISERS, preprocess
from tests._apps.learners.files import solution


@pytest.mark.parametrize("name", EXERCISES)
def test_a_skeleton_loads_as_its_exercise_with_nothing_written_and_no_answer_shown(name):
    blank = solution(skeleton(name))
    assert (blank.exercise, blank.functions, blank.strays) == (name, {}, [])
    assert blank.not_written == EXERCISES[name].names


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_names_a_note_that_exists(request, name):
    assert (request.config.rootpath / "docs/notes" / EXERCISES[name].note).is_file()


def test_no_name_is_in_two_exercises_and_each_is_a_documented_function_of_the_package():
    assert len(HOMES) == sum(len(exercise.names) for exercise in EXERCISES.values())
    assert all(package_function(name).__doc__ for name in HOMES)


def test_the_swap_reaches_imports_classes_tables_and_caches_and_is_undone():
    def answers():
        formula = SIMILARITIES["overlap"].formula
        return relu(-1), formula(1, 2, 3), TOKENISERS["spaces"]("A b"), preprocess("cats")

    files = [
        solution("def relu(z): return 7"),
        solution("def overlap(shared, source, target): return 8"),
        solution("def split_on_spaces(text): return ['nine']"),
        solution("def step_5b(word): return word + '!'"),
    ]
    before = answers()
    with swapped(*files) as ran:
        assert answers() == (7, 8, ["nine"], ["cat!"])
    assert set(ran) == {"relu", "overlap", "split_on_spaces", "step_5b"}
    assert answers() == before == (0, 0.5, ["a", "b"], ["cat"])


def test_a_cached_property_can_be_written():
    mine = solution("""
        from functools import cached_property
        class NaiveBayes:
            @cached_property
            def logs(self): return "mine"
    """)
    with swapped(mine):
        assert NaiveBayes().logs == "mine"


def test_a_learners_function_calls_their_others():
    mine = solution("""
        def relu_slope(a): return 100
        def relu_backward(activations, incoming): return [2 * relu_slope(a) for a in activations]
    """)
    with swapped(mine) as ran:
        assert relu_backward([1], [1]) == [200] and set(ran) == {"relu_slope", "relu_backward"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("body", ["return iter('ab')", "yield from 'ab'"])
@pytest.mark.slow
def test_every_function_stays_a_generator_or_not_whichever_the_learner_wrote(body):
    for name in HOMES:
        holder, _, short = name.rpartition(".")
        ours = package_function(name)
        yields = inspect.isgeneratorfunction(ours)
        with swapped(
            solution(f"class {holder}:\n  " * bool(holder) + f"def {short}(): {body}\npass")
        ):
            assert list(ours()) == ["a", "b"] and inspect.isgeneratorfunction(ours) == yields


def test_a_function_that_is_still_blank_is_left_out_even_where_the_learner_calls_it():
    mine = solution("""
        def relu_slope(a):
            print(a)
            raise NotImplementedError("later")
        def relu_backward(activations, incoming):
            return [relu_slope(a) for a in activations]
            raise NotImplementedError
        def relu(z): raise NotImplementedError
        relu = abs
    """)
    assert list(mine.functions) == ["relu", "relu_backward"]
    with swapped(mine):
        assert relu_backward([3], [5]) == [1]


def test_the_files_copy_of_a_class_gives_way_to_the_packages():
    mine = solution("""
        class Score(tuple): pass
        def count_outcomes(actual, predicted): return Score(1, 2, 3, 4)
    """)
    with swapped(mine):
        assert type(count_outcomes([], [])) is Score
    assert mine.module.Score is not Score


def test_a_learners_own_helpers_attributes_and_super_work_and_leave_no_trace():
    mine = solution("""
        class Layer:
            def __init__(self, weights, biases, activation):
                self.units = len(biases)
            def dense(self, ones):
                return [float(i in ones) for i in range(len(self.weights))]
        class SparseLayer(Layer):
            def sums(self, inputs):
                return super().sums([self.dense(ones) for ones in inputs]) * self.units
    """)
    with swapped(mine):
        assert SparseLayer([[1], [2]], [10], "relu").forward([[1]]) == [[12]]
    assert not hasattr(Layer, "dense") and not hasattr(Layer([[1]], [0], "relu"), "units")


def test_the_swap_is_undone_after_an_error():
    mine = solution("class LinkedList:\n    def append(self, item): 1 / 0\npass")
    with pytest.raises(ZeroDivisionError), swapped(mine):
        Document(["win"])
    assert list(LinkedList("ab")) == ["a", "b"]


def test_a_file_may_import_one_beside_it(tmp_path):
    (tmp_path / "early_helper.py").write_text("ONE = 1")
    (tmp_path / "late_helper.py").write_text("TWO = 2")
    source = "import early_helper as a\ndef relu(z): import late_helper as b; return a.ONE + b.TWO"
    (tmp_path / "mine.py").write_text(source)
    with swapped(Solution(tmp_path / "mine.py")):
        assert relu(0) == 3


def test_two_files_may_not_write_one_function():
    files = solution("def relu(z): return 1"), solution("def relu(z): return 2")
    with pytest.raises(SolutionError, match="both written relu"), swapped(*files):
        pass
    assert relu(5) == 5


def test_arrays_become_lists_and_anything_else_stays_the_same_object():
    array = import_module("array").array
    assert plain({"a": [array("d", [1]), 2]}) == {"a": [[1.0], 2]}
    assert plain(Score(array("i", [1]), 0, 0, 0)).tp == [1]
    rows = {0: [[0.0]] * 2}
    assert plain(rows) is rows


@pytest.mark.filterwarnings("error")  # Python 3.15 warns of a module that has no loader
@pytest.mark.parametrize(
    "content, message",
    [
        (b"def relu(z):\nreturn z", "syntax error on line 2"),
        (b"x = 1\nreturn x", "syntax error on line 2"),
        (b"x = [1\n2]", "syntax error on line 1: invalid syntax. Perhaps you forgot a comma?"),
        (b"x = 1\nimport nowhere", "`import nowhere`, was passed over"),
        (b"raise SystemExit(3)", "raises SystemExit: 3"),
        (b"from teaching.mlp.activations import relu", "defines nothing"),
        (b"x = 1\0", "syntax error"),
        ("def relu(z): return z".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_used_gets_a_clear_error(tmp_path, content, message):
    (tmp_path / "mine.py").write_bytes(content)
    with pytest.raises(SolutionError, match=rf"mine\.py.*{re.escape(message)}") as raised:
        Solution(tmp_path / "mine.py")
    assert "?." not in str(raised.value)


def test_an_exercise_is_written_as_utf_8_and_never_over_a_file(run, tmp_path):
    path = tmp_path / "mine.py"
    assert run("exercises", "activations", path).status == 0
    assert path.read_text(encoding="utf-8") == skeleton("activations")
    assert "exists already" in run("exercises", "scores", path).error
    assert path.read_text(encoding="utf-8") == skeleton("activations")
    assert "no/mine.py" in run("exercises", "scores", tmp_path / "no/mine.py").error.replace(
        "\\", "/"
    )
