"""What the command that lists and writes the exercises tells a learner to do next."""

import re

from teaching._apps.learners.table import EXERCISES, exercise_of
from teaching._apps.tutor.course import LATER
from tests.quotations import ROOT


def test_the_exercises_are_listed_in_order_each_with_the_note_that_first_sets_it(run):
    first = {}
    for note in sorted((ROOT / "docs" / "notes").glob("*.md")):
        for line in re.findall(r"^- \[Exercises?\].*", note.read_text(encoding="utf-8"), re.M):
            for name in EXERCISES.keys() & re.findall(r"`(\w+)`", line):
                first.setdefault(name, note.name)
    rows = [line.split() for line in run("exercises").out.splitlines()[: len(EXERCISES)]]
    assert {row[0]: row[-1] for row in rows} == first
    assert [row[-1] for row in rows] == sorted(first.values())


def test_the_command_that_checks_a_new_file_can_be_pasted(run, tmp_path):
    path = tmp_path / "week 5.py"
    assert f'teaching.tutor "{path}"' in run("exercises", "scores", path).err


def test_a_file_that_would_hide_a_module_is_not_written(run, tmp_path):
    for name in "random.py", "tokenize.py", "teaching.py":
        assert "would hide the module" in run("exercises", "scores", tmp_path / name).error
    assert not list(tmp_path.iterdir())


def test_note_2s_exercise_needs_nothing_of_the_file_that_the_note_skips(run):
    assert not re.search("scripts|add_spaces|marks_for", run("exercises", "tokeniser").out)


def test_a_function_for_later_is_quoted_or_named_in_the_note_that_it_waits_for():
    for note, names in LATER.items():
        text = (ROOT / "docs" / "notes" / note).read_text(encoding="utf-8")
        for name in names.split():
            assert note > EXERCISES[exercise_of(name)].note
            assert name.split(".")[-1].split("_")[0] in text.lower(), (note, name)
