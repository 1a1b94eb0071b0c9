"""The tutor as a command: child processes, its output, and marking."""

import _thread
import csv
import json
import shutil
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

from teaching._apps.learners.skeleton import skeleton
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.command import saves
from teaching._apps.tutor.process import check_file
from teaching.evaluation import scores
from tests._apps.tutor.answers import SOLUTIONS, filled

RIGHT = SOLUTIONS / "logistic_regression.py"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_right_file_exits_with_0(run):
    (file,) = run("tutor", RIGHT, "--json", "--seed", 5).json["files"]
    assert (file["exercise"], file["mark"]) == ("logistic_regression", 1)
    assert [(f["status"], f["example"], f["diagnosis"]) for f in file["functions"]] == [
        ("passed", None, None)
    ] * 3


def test_feedback_fits_the_terminal_and_shows_printing_as_text(run, tmp_path):
    body = "print('\\x1b[31m' + 'wide ' * 40)\nreturn []"
    status, out, _ = run("tutor", write(tmp_path / "mine.py", filled("Network.backward", body)))
    assert status == 1 and max(map(len, out.splitlines())) <= 80
    assert "\\x1b[31mwide wide" in out and "\x1b" not in out and "7 not written" in out


@pytest.mark.parametrize(
    ("body", "words"),
    [
        pytest.param(
            "import itertools; return sum(itertools.count())",
            "stuck on line 2",
            marks=[pytest.mark.slow] * (sys.platform == "win32"),
        ),
        ("import os; os._exit(3)", "ended its own process"),
    ],
)
@pytest.mark.slow
def test_a_stuck_function_is_ended_and_the_rest_are_checked(tmp_path, monkeypatch, body, words):
    monkeypatch.setattr("teaching._apps.tutor.process.PATIENCE", 0.5)
    text = f"def relu(z):\n    {body}\ndef relu_slope(a):\n    return a > 0\n"
    stuck, after, *_ = check_file(write(tmp_path / "mine.py", text)).functions
    assert words in stuck.diagnosis and (stuck.status, after.status) == ("failed", "passed")


@pytest.mark.parametrize(
    ("ending", "note"),
    [
        ("import sys; sys.stdout.reconfigure(encoding='utf-8'); print('é')", ""),
        ("import concurrent.futures as f; pool = f.ProcessPoolExecutor(1); pool.submit(id, 1)", ""),
        ("z = float(input())\nprint(z)", "waits for `input()`"),
        ("def later(): raise NotImplementedError\nlater()", "not written yet"),
        ("while True: pass", "takes too long"),
    ],
)
@pytest.mark.slow
def test_right_functions_get_their_mark_whatever_follows_them(tmp_path, monkeypatch, ending, note):
    monkeypatch.setattr("teaching._apps.tutor.process.PATIENCE", 0.5)
    marked = check_file(write(tmp_path / "mine.py", f"{RIGHT.read_text()}\n{ending}"))
    assert marked.mark == 1 and len(marked.notes) == bool(note)
    assert all(note in said and "Delete it" in said for said in marked.notes)


def test_each_file_runs_in_a_scratch_copy_of_its_folder(run, tmp_path, monkeypatch):
    start = "import os, pathlib\nos.mkdir('plots')\npathlib.Path('results.txt').write_text('x')\n"
    start += "pathlib.Path(__file__).with_name('results.txt').write_text(open('data/one').read())\n"
    for name in "ann.py", "bob.py":
        write(tmp_path / name, start + RIGHT.read_text())
    write(tmp_path / "data" / "one", "1")
    results = write(tmp_path / "results.txt", "the lecturer's")
    monkeypatch.chdir(tmp_path)
    files = run("tutor", ".", "--json").json["files"]
    assert [(file["mark"], file["notes"]) for file in files] == [(1, [])] * 2
    assert results.read_text() == "the lecturer's" and not (tmp_path / "plots").exists()


def test_copies_of_the_project_and_helpers_are_no_submissions(run, tmp_path):
    upload = tmp_path / "submission"
    for name in "teaching/classifier.py", "teaching/logarithms.py", "tests/on_a_solution.py":
        write(upload / "clone" / name, "")
    write(upload / "env" / "pyvenv.cfg", "")
    for place in "clone/teaching/evaluation", "clone/tests/solutions", "env/lib", "venv":
        write(upload / place / "scores.py", (SOLUTIONS / "scores.py").read_text())
    write(upload / "copied.py", Path(scores.__file__).read_text(encoding="utf-8"))
    write(upload / "mine.py", "import shared\n" + skeleton("scores"))
    write(upload / "shared.py", "def precision(tp, fp): return tp / (tp + fp)")
    write(upload / "plot.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    options = "--exercise", "scores", "--gradescope", tmp_path / "r.json", "--json"
    _, out, err = run("tutor", upload, *options)
    assert [Path(file["file"]).name for file in json.loads(out)["files"]] == ["mine.py"]
    assert json.loads((tmp_path / "r.json").read_text())["score"] == 0
    assert "plot.py" in err and not (tmp_path / "ran").exists()


def test_marks_that_have_been_edited_are_not_replaced(run, tmp_path):
    out = tmp_path / "marks.csv"
    assert run("tutor", RIGHT, "--out", out).status == 0
    out.write_bytes(edited := out.read_bytes().replace(b",3,", b",2,"))
    assert "changed since" in run("tutor", RIGHT, "--out", out).error
    assert out.read_bytes() == edited


def test_the_marks_may_replace_an_empty_file_and_leave_other_outputs_alone(run, tmp_path):
    marks = write(tmp_path / "marks.csv", "")
    assert run("text", "hi", "--out", tmp_path).status == 0
    assert run("tutor", RIGHT, "--out", marks).status == 0
    assert run("text", "ho", "--out", tmp_path).status == 0
    assert marks.read_text(encoding="utf-8").splitlines()[0].endswith('"Mark","Comments"')
    assert run("tutor", RIGHT, "--out", marks).status == 0


def test_a_students_folder_shows_the_whole_course_and_what_comes_next(run, tmp_path):
    source = (SOLUTIONS / "tokeniser.py").read_text(encoding="utf-8")
    mine = write(tmp_path / "mine.py", source + "\ndel split_pieces, preprocess, Vocabulary")
    alone = " ".join(run("tutor", mine).out.split())
    assert "3 passed, 3 for later notes" in alone and "preprocess after note 9" in alone
    assert "not written" not in alone and "teaching.exercises linked_list" in alone
    shutil.copy(RIGHT, tmp_path / "week12.py")
    lines = run("tutor", tmp_path).out.splitlines()
    rows = [line.split() for line in lines if line.strip()[:1].isdigit()]
    assert {row[1] for row in rows} == set(EXERCISES)
    assert [int(row[0]) for row in rows] == sorted(int(row[0]) for row in rows)
    assert sum(row[2:] == ["not", "begun"] for row in rows) == len(EXERCISES) - 2
    assert "teaching.exercises linked_list" in " ".join(" ".join(lines).split())


def test_a_folder_is_marked(run, tmp_path):
    folder, out, results = tmp_path / "class", tmp_path / "marks.csv", tmp_path / "results.json"
    write(folder / "=1+1.py", "def weighted_sum(weights, bias, inputs)\n")
    write(folder / "other.py", filled("relu", "return max(z, 0)"))
    shutil.copy(RIGHT, folder / "right.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        options = "--exercise", "logistic_regression", "--out", out, "--gradescope", results
        status, text, _ = run("tutor", ".", *options)
    assert status == 1 and "100%" in text
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["File"], float(row["Mark"])) for row in rows] == [
        ("'=1+1.py", 0),
        ("other.py", 0),
        ("right.py", 1),
    ]
    assert "syntax error on line 1" in rows[0]["Comments"]
    written = json.loads(results.read_text())
    assert written["score"] == sum(test["score"] for test in written["tests"]) == 3
    assert [test["status"] for test in written["tests"]] == ["passed"] * 3
    assert all({"name", "max_score", "output"} <= set(test) for test in written["tests"])
    assert run("tutor", RIGHT, "--out", out, "--gradescope", results).status == 0


@pytest.mark.parametrize(("copies", "score"), [(0, 0), (2, 3)])
def test_gradescope_gets_one_test_for_each_function_whatever_is_handed_in(
    run, tmp_path, copies, score
):
    (folder := tmp_path / "submission").mkdir()
    for number in range(copies):
        shutil.copy(RIGHT, folder / f"copy{number}.py")
    run("tutor", folder, "--exercise", "logistic_regression", "--gradescope", tmp_path / "r.json")
    written = json.loads((tmp_path / "r.json").read_text())
    assert (written["score"], len(written["tests"])) == (score, 3)


def test_a_mistake_in_the_call_exits_with_2_and_loses_nothing(run, tmp_path):
    register = write(tmp_path / "register.csv", "name,mark\n")
    assert "no file or folder" in run("tutor", tmp_path / "absent.py").error
    assert "no .py file" in run("tutor", tmp_path).error
    assert "will not replace" in run("tutor", RIGHT, "--out", register).error
    assert "would change the input" in run("tutor", RIGHT, "--gradescope", RIGHT).error
    assert register.read_text() == "name,mark\n"


def test_an_empty_path_does_not_run_every_file_of_the_current_folder(run, tmp_path, monkeypatch):
    write(tmp_path / "other.py", "open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    assert "the path is empty" in run("tutor", "").error
    assert not (tmp_path / "ran").exists()


def test_the_marks_can_be_written_to_the_home_folder(run, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert run("tutor", RIGHT, "--out=~/marks.csv", "--gradescope=~/results.json").status == 0
    assert (tmp_path / "marks.csv").is_file() and (tmp_path / "results.json").is_file()


def test_watching_checks_once_for_each_save(tmp_path, monkeypatch):
    path = write(tmp_path / "mine.py", "1")
    steps = [lambda: None, lambda: None, path.unlink, lambda: write(path, "22"), lambda: None]
    monkeypatch.setattr("time.sleep", lambda _: steps.pop(0)())
    watch = saves([path])
    next(watch)
    assert len(steps) == 5
    next(watch)
    assert not steps and path.read_text() == "22"


@pytest.mark.parametrize("files", [1, 2])
def test_ctrl_c_does_not_wait_for_the_learners_code(run, tmp_path, files):
    """Like Ctrl-C on Windows, `interrupt_main` is noticed only when the present wait is over."""
    begun, ended = tmp_path / "begun", tmp_path / "ended"
    slow = f"import time\nopen({str(begun)!r}, 'w')\ntime.sleep(10)\nopen({str(ended)!r}, 'w')\n"
    for number in range(files):
        write(tmp_path / "work" / f"mine{number}.py", slow + "def relu(z): return z")

    def interrupt():
        while not begun.exists():
            time.sleep(0.02)
        _thread.interrupt_main()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        assert run("tutor", tmp_path / "work", "--watch") == (130, "", "Interrupted.\n")
    finally:
        signal.signal(signal.SIGINT, before)
    assert not ended.exists()
