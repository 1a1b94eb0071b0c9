"""Experiments and property tests on a learner's functions."""

import inspect
import json
import re
import subprocess
import sys
from collections import defaultdict
from unittest.mock import patch

import pytest

from teaching._apps.cli import experiment
from teaching._apps.learners import skeleton
from teaching._apps.learners.loading import SolutionError
from teaching._apps.learners.swap import swapped
from teaching._apps.learners.table import EXERCISES, HOMES, run_by
from teaching.linked_list import LinkedList
from tests._apps.learners.files import QUICK, solution


@pytest.fixture
def write(tmp_path):
    def write_file(source, name="mine.py"):
        (tmp_path / name).write_text(inspect.cleandoc(source), encoding="utf-8")
        return tmp_path / name

    return write_file


def filled_in(name):
    """Return a skeleton with the package's own answers left in it."""
    cut = skeleton.without_answers
    with patch.object(skeleton, "without_answers", lambda lines, node, _: cut(lines, node, [])):
        source = skeleton.skeleton(name)
    withheld = EXERCISES[name].withheld.split()
    home = HOMES[EXERCISES[name].names[0]]
    return source + "".join(f"from {home} import {helper}\n" for helper in withheld)


BY_COMMAND = defaultdict(list)
for function in HOMES:
    BY_COMMAND[run_by(function)].append(function)


@pytest.mark.slow
@pytest.mark.parametrize("command", [command for command in BY_COMMAND if command])
def test_each_function_runs_where_the_table_says_and_right_ones_change_nothing(
    run, small, write, command
):
    part, *options = command.split()
    options += [*QUICK.get(part, "").split(), *(["--data", small] * ("--data" not in options))]
    for name, exercise in EXERCISES.items():
        if set(exercise.names) & set(BY_COMMAND[command]):
            options += ["--solution", write(filled_in(name), f"{name}.py")]
    text = run(part, *options).text
    ran = text.split("Ran from ")[1].split(".py: ")[1].split(". ")[0]
    assert set(BY_COMMAND[command]) <= set(ran.split(", "))
    assert "and so is every other result" in text


def test_a_mistake_changes_the_score_and_print_does_not_spoil_the_json(capfd, small, write):
    mine = write("""
        print("loading")
        def prior(counts, label):
            print("in prior", "." * 500)
            return 1.0 if label == "spam" else 1e-300
        def log_coefficient(counts): raise NotImplementedError
    """)
    other = write("def softmax(sums): return sums", "other.py")
    main = experiment.part_command("naive_bayes")
    options = ["--data", str(small), "--json"]
    assert main(options) == 0
    package = json.loads(capfd.readouterr().out)
    assert main([*options, "--solution", str(mine), "--solution", str(other)]) == 0
    out, err = capfd.readouterr()
    found = json.loads(out)
    assert found["test"]["tn"] == 0 < package["test"]["tn"]
    assert found["solution"]["reference"] == package["test"]
    assert (found["solution"]["used"], found["solution"]["unused"]) == (["prior"], ["softmax"])
    assert "log_coefficient" in found["solution"]["not_written"]
    assert err.startswith("loading\nin prior") and len(err) < 2200


def test_a_function_that_never_ran_is_named_with_a_command_that_runs_it(run, small, write):
    mine = write("def dot_product(source, target): return 0\ndef relu(z): return z\npass")
    text = run("nearest_neighbour", "--data", small, "--solution", mine).text
    assert "None of your functions ran" in text and "not put in the package's place: relu." in text
    assert "Never ran: dot_product." in text and "--search lists --similarity cosine" in text


def test_with_many_classes_both_scores_are_shown(run, write):
    mine = write("def winner(scores): return min(scores, key=scores.get)")
    text = run("naive_bayes", "--data", "sample_topics", "--solution", mine).text
    assert re.search(r"yours \d+ .* package \d+ .* Your score differs", text)


def test_a_solution_may_put_words_in_a_set(run, small, write):
    mine = write("def shared_terms(a, b): return len({t.word for t in a} & {t.word for t in b})")
    text = run("nearest_neighbour", "--data", small, "--solution", mine).text
    assert "Only the number of steps differs" in text


def test_a_mistake_that_the_test_score_hides_is_still_pointed_out(run, small, write):
    mine = write("def jaccard(shared, source, target): return 0")
    text = run("nearest_neighbour", "--data", small, "--solution", mine).text
    assert "other results differ: similarities." in text


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "line 2, in prior: `return 1 / 0` raised ZeroDivisionError"),
        ("raise SystemExit", "line 2, in prior: `raise SystemExit` raised SystemExit"),
        ("pass", "line 1: your prior returned None. Is a `return`"),
        ("return -1", "Your prior (line 1) last returned -1."),
        ("return [0.5]", "Your prior (line 1) last returned [0.5]."),
        ("import os; os._exit(0)", "your code ended its own process"),
        pytest.param("while 1: 1", "line 2, in prior: your code is stuck", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_crash_or_a_hang_is_shown_as_theirs(run, small, write, body, message):
    mine = write(f"\ndef prior(counts, label):\n    {body}")
    limit = 1 if "stuck" in message else 60
    error = run("naive_bayes", "--data", small, "--solution", mine, "--time-limit", limit).error
    assert error.startswith(f"error: {mine}") and message in error


@pytest.mark.parametrize(
    ("body", "message"),
    [("1 / 0", "raised Zero"), pytest.param("while 1: 1", "stuck", marks=pytest.mark.slow)],
)
@pytest.mark.slow
def test_so_is_one_in_a_worker(run, small, write, body, message):
    mine = write(f"\ndef prior(counts, label):\n    {body}")
    options = "--models", "naive_bayes", "--jobs", 2, "--time-limit", 1, "--solution", mine
    error = run("compare", "--data", small, *options).error
    assert f"{mine}, line 2, in prior" in error and message in error


def test_a_file_that_runs_under_python_runs_here_and_a_line_that_fails_is_named(run, small, write):
    mine = write("""
        import sys
        sys.stdout.reconfigure(encoding="utf-8")
        def overlap(shared, source, target): return shared / source if shared else 0
        print(overlap(int(input()), 2, 3))
    """)
    ran = run("nearest_neighbour", "--data", small, "--solution", mine)
    assert "and so is every other result" in ran.text and "Line 4 of" in ran.err


def test_a_fault_in_the_settings_is_not_put_down_to_the_learner(run, small, write):
    mine = write("def prior(counts, label): return 0.5")
    error = run("naive_bayes", "--data", small, "--dictionary-size", 2, "--solution", mine).error
    assert error.startswith("error: --dictionary-size 2 is below")


def test_a_model_is_not_saved_from_functions_that_would_not_be_there_to_run_it(run, write):
    mine = write("def split_words(text): return list(text)")
    saved = mine.with_name("model.json")
    assert "--save cannot" in run("naive_bayes", "--solution", mine, "--save", saved).error
    assert not saved.exists()


def test_a_generator_that_never_ends_is_stopped():
    mine = solution("class LinkedList:\n def __iter__(self):\n  while 1: yield 1\npass")
    with pytest.raises(SolutionError, match=r"line 2: .* never stops"), swapped(mine):
        list(LinkedList("ab"))


def test_a_command_with_no_solution_imports_nothing_for_one(request, small):
    code = "import sys; from teaching.naive_bayes.__main__ import main; main(sys.argv[1:]); "
    code += "import teaching.compare; print(*sys.modules)"
    command = [sys.executable, "-c", code, "--data", small, "--json"]
    modules = subprocess.check_output(command, cwd=request.config.rootpath).split(b"}")[-1]
    assert b"teaching._apps.cli.options" in modules
    assert b"solution" not in modules and b"multiprocessing" not in modules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "status", "shown"),
    [
        (
            filled_in("scores"),
            0,
            "Tested: count_outcomes, accuracy, precision, recall, f_score, mcc",
        ),
        (filled_in("scores").replace("2 * score.tp,", "score.tp,"), 1, "1 failed"),
        (skeleton.skeleton("scores"), 1, "Not written yet: count_outcomes"),
        ("def recall(", 2, "syntax error on line 1"),
    ],
    ids=["right", "wrong", "blank", "unreadable"],
)
def test_pytest_runs_the_properties_on_a_solution(request, write, source, status, shown):
    ran = properties_on(write(source), request)
    assert ran.returncode == status and shown in ran.stdout + ran.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_the_properties_reach_every_function_of_every_exercise(request, write, name):
    ran = properties_on(write(filled_in(name)), request)
    assert ran.returncode == 0 and f"Tested: {', '.join(EXERCISES[name].names)}." in ran.stdout


def properties_on(path, request):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", f"--solution={path}"]
    return subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
