"""The command: its list, its dialogue, its JSON and its paper."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from teaching._apps.practice.command import NOTES, TOPICS

ROOT = Path(__file__).parents[3]
SCORES = ["11", "2", "51/64", "10/21", "10/12", "20/33"]  # of `scores --seed 1`


def typing(monkeypatch, lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


@pytest.fixture
def failing(run, monkeypatch, capsys):
    """Return a function that answers `scores --seed 1`, expects status 1, and gives the output."""

    def answer(*lines):
        typing(monkeypatch, lines)
        with pytest.raises(SystemExit) as ended:
            run("practice", "scores", "--seed", 1)
        assert ended.value.code == 1
        return " ".join(capsys.readouterr().out.split())

    return answer


def test_the_topics_are_listed_and_documented_with_notes_that_exist(run):
    assert run("practice", "--json").json == {"topics": list(TOPICS)}
    listed, page = run("practice").text, (ROOT / "README.md").read_text(encoding="utf-8")
    for topic, note in NOTES.items():
        assert f"{topic} {note}" in listed and f"`{topic}`" in page and (ROOT / note).is_file()


@pytest.mark.parametrize("topic", TOPICS)
def test_the_answers_in_the_json_get_full_marks(run, monkeypatch, topic):
    given = run("practice", topic, "--json", "--seed", 99).json
    assert list(given) == ["topic", "seed", "question", "steps"] and given["seed"] == 99
    assert all(list(step) == ["ask", "answer", "working"] for step in given["steps"])
    typing(monkeypatch, [step["answer"] for step in given["steps"]])
    text = run("practice", topic, "--seed", 99).text
    assert " ".join(given["question"].split()) in text and text.endswith(NOTES[topic])


def test_a_question_with_no_seed_gives_the_seed_that_repeats_it(run):
    given = run("practice", "neuron", "--json").json
    assert run("practice", "neuron", "--json", "--seed", given["seed"]).json == given


def test_what_cannot_be_read_is_asked_again_and_costs_nothing(run, monkeypatch):
    typing(monkeypatch, ["", "eleven", *SCORES])
    text = run("practice", "scores", "--seed", 1).text
    assert text.count("Type one number") == 2 and "6 of 6 steps" in text


def test_a_slip_is_named_then_worked_and_what_follows_from_it_gets_credit(failing):
    text = failing(*SCORES[:3], "10/12", "10/12", "10/12")
    assert re.search(r"the answer is 0.476\. .*That is recall.* 10 / 21 = 0.476", text)
    assert text.count("follows from your own") == 1 and "5 of 6 steps" in text


def test_a_skipped_step_shows_its_working_and_gets_no_credit(failing):
    text = failing("Skip", *SCORES[1:])
    assert "21 − 10 = 11" in text and "5 of 6 steps" in text


def test_input_that_ends_early_is_no_pass_and_gives_no_answer_away(failing):
    text = failing(*SCORES[:2])
    assert "2 of 6 steps" in text and "0.797" not in text


@pytest.mark.parametrize(
    "arguments",
    ["bayes", "scores neuron", "scores --seed x", "--json --paper a.html", "--paper a.pdf"],
)
def test_a_mistake_in_the_call_gets_one_line(run, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("practice", *arguments.split()).error and not os.listdir()


def test_the_paper_has_the_chosen_questions_and_only_then_their_answers(run, tmp_path):
    path = tmp_path / "paper.html"
    assert run("practice", "scores", "--paper", path, "neuron", "--seed", 1).status == 0
    questions, answers = path.read_text(encoding="utf-8").split('<section id="answers">')
    assert re.findall(r"Question \d: (\w+)", questions) == ["scores", "neuron"]
    assert "tested on 64 messages" in questions and "0.476" not in questions
    assert "10 / 21 = 0.476" in answers


def test_a_paper_replaces_only_a_paper_that_is_as_it_was_written(run, tmp_path):
    path = tmp_path / "paper.html"
    assert run("practice", "scores", "--paper", path, "--seed", 1).status == 0
    assert run("practice", "scores", "--paper", path, "--seed", 2).status == 0
    assert b"Practice paper 2" in path.read_bytes()
    for own in path.read_bytes().replace(b"Practice", b"Mock"), b"my notes":
        path.write_bytes(own)
        assert "give another name" in run("practice", "--paper", path).error
        assert path.read_bytes() == own
    assert run("practice", "scores", "--paper", tmp_path).error
    assert run("practice", "scores", "--paper", tmp_path / "absent" / "paper.html").error


def practise(*arguments, typed=b"", **variables):
    command = [sys.executable, "-m", "teaching.practice", *map(str, arguments)]
    environment = os.environ | variables
    return subprocess.run(command, input=typed, capture_output=True, cwd=ROOT, env=environment)


def test_the_same_seed_gives_the_same_paper_in_another_process(run, tmp_path):
    run("practice", "--paper", tmp_path / "a.html", "--seed", 3)
    practise("--paper", tmp_path / "b.html", "--seed", 3, PYTHONHASHSEED="1")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_a_console_of_ascii_gets_plain_symbols_and_may_send_any_bytes():
    ran = practise("smoothing", typed=b"\xff\r\n" + b"skip\r\n" * 8, PYTHONIOENCODING="ascii")
    assert (ran.returncode, ran.stderr) == (1, b"")
    assert b"alpha" in ran.stdout and b"\\" not in ran.stdout and b"0 of 8 steps" in ran.stdout
