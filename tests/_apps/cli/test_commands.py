"""What every command promises: its output, its errors, and the files that it writes."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from teaching._apps.cli.console import progress
from teaching.mlp import MLP
from teaching.naive_bayes import NaiveBayes

ROOT = Path(__file__).parents[3]
PARTS = [
    "nearest_neighbour",
    "naive_bayes",
    "semi_supervised",
    "logistic_regression",
    "mlp",
    "deep_mlp",
]
SCORE = ["tp", "fp", "fn", "tn", "undecided", "accuracy", "precision", "recall", "f_score"]


def start(*arguments, folder=ROOT, **environment):
    command = [sys.executable, "-m", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        command, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)} | environment, **pipes
    )


@pytest.fixture
def tiny(small, tmp_path):
    path = tmp_path / "tiny.tsv"
    path.write_bytes(b"".join(small.read_bytes().splitlines(keepends=True)[:61]))
    return path


@pytest.mark.slow
def test_the_course_is_the_same_under_any_hash_seed_and_writes_a_folder_for_each_part(
    tiny, tmp_path
):
    command = "teaching", "--data", tiny.name  # a long path would add lines to the report
    one = start(*command, "--json", folder=tmp_path, PYTHONHASHSEED="1")
    other = start(
        *command, "--out", "out", folder=tmp_path, PYTHONHASHSEED="2", PYTHONIOENCODING="ascii"
    )
    (printed, _), (text, _) = one.communicate(), other.communicate()
    found = json.loads(printed)
    assert found == json.loads((tmp_path / "out/results.json").read_bytes())
    assert [row["part"] for row in found["summary"]] == PARTS
    for part in PARTS:
        assert found[part]["data"]["messages"] == 60
        assert list(found[part].get("self_training", found[part])["test"]) == SCORE
        assert (tmp_path / "out" / part / "confusion_matrix.csv").is_file()
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == len(list(tmp_path.glob("out/*/*.svg"))) >= 9
    lines = text.decode("ascii").strip().splitlines()
    assert len(lines) <= 80 and max(map(len, lines)) <= 80
    assert b"\x1b" not in text and b"\\u" not in text.split(b"Summary")[1]


def test_the_json_in_the_reference_is_real(run):
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    shown = json.loads(page.partition("```json")[2].partition("```")[0])
    printed = run("naive_bayes", "--data", "sample", "--json").out
    found = json.loads(printed, parse_float=lambda text: round(float(text), 3))
    assert {key: found[key] for key in shown} == shown


def test_without_its_corpus_a_part_uses_the_sample_and_says_so_first(run):
    top = run("naive_bayes").text[:450]
    assert "Data: sample" in top and "model-written" in top and "teaching.download sms" in top


@pytest.mark.parametrize(
    ("part", "option", "zero_is_fine"),
    [
        ("", "--seed", True),
        ("naive_bayes", "--alpha", True),
        ("naive_bayes", "--dictionary-size", False),
        ("nearest_neighbour", "--k", False),
        ("semi_supervised", "--budget", False),
        ("mlp", "--hidden", False),
        ("mlp", "--threshold", True),
        ("mlp", "--learning-rate", False),
        ("mlp", "--batch-size", False),
        ("deep_mlp", "--epochs", False),
        ("deep_mlp", "--target-error", True),
        ("deep_mlp", "--vocabulary-size", False),
        ("compare", "--repeats", False),
        ("compare", "--jobs", False),
    ],
)
def test_every_numeric_option_refuses_nonsense_by_name(run, part, option, zero_is_fine):
    for value in ["-1", "nan", "inf", "1e400", "9" * 400, "x", "", *["0"] * (not zero_is_fine)]:
        assert option in run(part, f"{option}={value}").error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["deep_mlp", 5, 0], "argument H"),
        (["mlp", "--threshold", 1.5], "from 0 to 1"),
        (["mlp", "--hidden", 10**9], "50 million"),
        (["mlp", "--encoding", "rot13"], "--encoding"),
        (["mlp", "--spam-labels", ","], "--spam-labels"),
        (["mlp", "--out", ""], "--out"),
        (["mlp", "--save", "new/"], "is a folder"),
        (["classify", "absent.json", "hi"], "no model file"),
        (["exercises", "nothing"], "naive_bayes"),
    ],
)
def test_other_mistakes_get_one_line(run, arguments, message):
    assert message in run(*arguments).error


def test_an_alpha_of_zero_gives_a_whole_report(run, small, tmp_path):
    options = "--data", small, "--alpha", 0, "--explain", "claim your lunch", "--out", tmp_path
    assert run("naive_bayes", *options, "--json").json["test"]["undecided"] > 0


@pytest.mark.parametrize("where", ["tiny.tsv/x", "absent/x", "."])
@pytest.mark.parametrize("option", ["--out", "--save"])
def test_an_unwritable_output_fails_before_training(run, tiny, monkeypatch, option, where):
    monkeypatch.setattr(MLP, "start", lambda *_: pytest.fail("it trained"))
    (tiny.parent / "report.html").mkdir()
    path = tiny if (option, where) == ("--out", "absent/x") else tiny.parent / where
    assert option in run("mlp", "--data", tiny, option, path).error


def test_an_output_never_replaces_an_input(run, tiny):
    before, folder = tiny.read_bytes(), tiny.parent
    os.link(tiny, folder / "other-name")
    for name in "tiny.tsv", "other-name":
        assert "the input" in run("naive_bayes", "--data", tiny, "--save", folder / name).error
    data = tiny.rename(folder / "rates.csv")
    assert "the input" in run("naive_bayes", "--data", data, "--out", folder).error
    assert data.read_bytes() == before and not (folder / "report.html").exists()
    options = "--out", folder / "out", "--save", folder / "out/results.json"
    assert "another --save" in run("naive_bayes", "--data", data, *options).error


def test_an_output_never_lands_among_the_e_mails(run, tmp_path):
    for name in "spam/a", "spam/b", "ham/a", "ham/b":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert (
        "the input" in run("naive_bayes", "--data", tmp_path, "--out", tmp_path / "spam/out").error
    )


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_and_progress_appear_only_on_a_terminal(run, tiny, monkeypatch, no_colour):
    for name, value in ("NO_COLOR", no_colour), ("TERM", "xterm"), ("WT_SESSION", "1"):
        monkeypatch.setenv(name, value)
    options = "mlp", "--data", tiny, "--epochs", 1
    progress.drawn_at = 0
    piped = run(*options)
    assert "\x1b" not in piped.out and piped.err == ""
    progress.drawn_at = 0
    with monkeypatch.context() as screens:
        screens.setattr(sys, "stdout", out := Screen())
        screens.setattr(sys, "stderr", err := Screen())
        run(*options)
    assert ("\x1b[" in out.getvalue()) == (not no_colour) and "epoch 1" in err.getvalue()


def test_a_closed_pipe_is_quiet_and_loses_no_file(tiny, tmp_path):
    with start("teaching.naive_bayes", "--data", tiny, "--out", tmp_path / "out") as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert (tmp_path / "out/report.html").is_file()


def test_ctrl_c_gives_no_traceback(run, monkeypatch):
    monkeypatch.setattr(
        NaiveBayes, "fit", lambda *_: signal.default_int_handler(signal.SIGINT, None)
    )
    assert run("naive_bayes") == (130, "", "Interrupted.\n")


@pytest.mark.parametrize("part", ["nearest_neighbour", "naive_bayes", "mlp"])
@pytest.mark.slow
def test_a_message_of_1_mb_and_a_word_of_100_000_letters(run, tmp_path, part):
    long = " ".join(f"w{n % 5000}" for n in range(180_000))
    (tmp_path / "long.tsv").write_text(f"spam\t{long}\nham\t{'ay' * 50_000}ing\n")
    options = "--train", tmp_path / "long.tsv", "--test", tmp_path / "long.tsv"
    assert "2/2" in run(part, *options, *["--hidden", 8] * (part == "mlp")).text
