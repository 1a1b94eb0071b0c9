"""--out and --save replace only what this program wrote, and leave nothing stale."""

import errno
import json
import os
import shutil
from argparse import Namespace
from pathlib import Path

import pytest

from teaching._apps.cli import out_folder
from teaching._apps.cli.output import deliver, prepare
from teaching._support.files import LIST, check_replaceable_model, write_atomically
from teaching._support.report import Report, Table
from teaching.errors import UserError
from teaching.mlp import MLP

SAVED = Path(__file__).parents[2] / "saved"
PAGES = {"report.html", "results.json"}


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.setattr(MLP, "train", lambda *_: pytest.fail("it trained"))


def report_of(tables, parts=()):
    report = Report("A report")
    report.add(*(Table(name, name, ["a", "b"], [[1, 2]]) for name in tables))
    report.parts = {name: report_of(["inner"]) for name in parts}
    return report


def write(out, *tables, parts=(), inputs=(), command="one"):
    options = Namespace(out=out, save=None, json=True, command=command)
    prepare(options, inputs, parts)
    deliver(report_of(tables, parts), options, inputs)


def names(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.name != LIST}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "text", ["ham,hi\n", '{"a": 1}', '{"mine": {"format": "teaching-model"}}', "\0"]
)
def test_save_refuses_a_users_file_before_training(run, small, out, no_training, text):
    (out / "mydata.csv").write_bytes(text.encode())
    error = run("mlp", "--data", small, "--save", out / "mydata.csv").error
    assert "--save" in error and "mydata.csv is not a saved model" in error
    assert contents(out) == {out / "mydata.csv": text.encode()}


@pytest.mark.slow
def test_save_replaces_an_empty_file_or_a_model_of_any_version(run, small, out):
    models = [path.read_bytes() for path in SAVED.glob("*.json") if "expected" not in path.stem]
    newer = b'\xef\xbb\xbf{"version":99,"format":"teaching-model"}'
    for old in *models, models[0][:100], newer, b"":
        (out / "m.json").write_bytes(old)
        assert run("naive_bayes", "--data", small, "--save", out / "m.json").status == 0
        assert (out / "m.json").read_bytes() != old
        check_replaceable_model(out / "m.json")


@pytest.mark.parametrize("after", ["nothing", "a run"])
@pytest.mark.parametrize("name", sorted(PAGES))
def test_out_refuses_a_users_page_before_training(run, small, out, no_training, name, after):
    if after == "a run":
        run("text", "hello", "--out", out)
    with (out / name).open("a") as file:
        file.write("my own work")
    before = contents(out)
    assert f"will not replace {out / name}" in run("mlp", "--data", small, "--out", out).error
    assert contents(out) == before


def test_a_users_page_in_a_parts_folder_is_refused_too(out):
    (out / "part").mkdir()
    (out / "part/report.html").write_text("mine")
    with pytest.raises(UserError, match="will not replace"):
        write(out, parts=["another", "part"])
    assert names(out) == {"part", "part/report.html"}


def test_a_private_explanation_does_not_outlive_its_run(run, small, out, tmp_path):
    options = "naive_bayes", "--data", small, "--save", out / "filter.json", "--out"
    run(*options, out, "--explain", "claim zzsecretzz")
    assert any(b"zzsecretzz" in data for data in contents(out).values())
    run(*options, out)
    run(*options, tmp_path / "fresh")
    assert not any(b"zzsecretzz" in data for data in contents(out).values())
    assert names(out) == names(tmp_path / "fresh") | {"filter.json"}


def test_stale_outputs_go_and_the_users_files_stay(out):
    write(out, "old", "edited", parts=["gone", "shared", "again"])
    write(out / "apart", "other")
    shutil.copy(out / "old.csv", out / "copy.csv")
    for name in "edited.csv", "shared/notes.txt":
        (out / name).write_text("mine")
    write(out, "new", parts=["again"])
    top = {name for name in names(out) if "/" not in name}
    assert top == PAGES | {"new.csv", "edited.csv", "copy.csv", "shared", "again", "apart"}
    assert os.listdir(out / "shared") == ["notes.txt"]
    assert names(out / "again") == PAGES | {"inner.csv"}
    assert names(out / "apart") == PAGES | {"other.csv"}


def test_a_later_run_into_a_parts_folder_is_no_longer_that_part(out):
    write(out, parts=["part"])
    write(out / "part", "later")
    write(out)
    assert names(out / "part") == PAGES | {"later.csv"}


def test_a_users_file_keeps_the_name_of_a_table(out, capsys):
    (out / "rates.csv").write_text("mine")
    for _ in range(2):
        write(out, "rates")
        assert "This run's is rates-2.csv" in capsys.readouterr().err
        assert names(out) == PAGES | {"rates.csv", "rates-2.csv"}
    write(out)
    assert names(out) == PAGES | {"rates.csv"} and (out / "rates.csv").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_link_is_the_users(out, tmp_path):
    write(out, "rates")
    (out / "rates.csv").rename(tmp_path / "kept.csv")
    (out / "rates.csv").symlink_to(tmp_path / "kept.csv")
    write(out)
    assert (out / "rates.csv").is_symlink() and (tmp_path / "kept.csv").exists()


def test_an_output_that_is_now_an_input_is_not_removed(out):
    write(out, "table")
    with pytest.raises(UserError, match="the input"):
        write(out, inputs=[out / "table.csv"])


def test_other_line_ends_do_not_make_an_output_the_users(out):
    write(out, "old")
    for path, data in contents(out).items():
        path.write_bytes(data.replace(b"\r", b"").replace(b"\n", b"\r\n"))
    write(out)
    assert names(out) == PAGES


def test_a_run_removes_nothing_that_another_command_left(out, capsys):
    write(out, "summary", parts=["part"], command="course")
    write(out, "alpha", "rates")
    write(out, "epochs", "rates", command="other")
    assert "replaces the report of one" in capsys.readouterr().err
    tables = {"summary.csv", "alpha.csv", "epochs.csv", "rates.csv"}
    assert {name for name in names(out) if "/" not in name} == PAGES | tables | {"part"}
    write(out)
    assert {path.name for path in out.glob("*.csv")} == tables - {"alpha.csv"}
    assert names(out / "part") == PAGES | {"inner.csv"}


def test_each_real_command_has_outputs_of_its_own(run, small, out):
    run("naive_bayes", "--data", small, "--out", out)
    before = names(out)
    run("text", "hello", "--out", out)
    assert "alpha_accuracy.svg" in before and names(out) > before


def test_outputs_whose_command_is_not_listed_are_replaced_but_never_removed(out):
    write(out, "old", "again")
    (out / LIST).write_bytes((out / LIST).read_bytes().replace(b"\tone", b""))
    write(out, "again")
    assert names(out) == PAGES | {"old.csv", "again.csv"}


@pytest.mark.parametrize("writes", range(5))
def test_a_run_cut_short_still_prints_and_the_next_tidies_up(out, monkeypatch, capsys, writes):
    def until_full(path, chunks):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_atomically(path, chunks)

    room = iter(range(writes))
    write(out, "first")
    capsys.readouterr()
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(out_folder, "write_atomically", until_full)
        write(out, "second")
    assert json.loads(capsys.readouterr().out) == {}
    write(out, "third")
    assert names(out) == PAGES | {"third.csv"}


def test_a_table_that_excel_has_open_is_named_before_training(
    run, small, out, no_training, monkeypatch
):
    def locked(path, mode="r", *others, **named):
        if path.name == "tokens.csv" and mode != "rb":
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, mode, *others, **named)

    run("text", "hello", "--out", out)
    usual = Path.open
    monkeypatch.setattr(Path, "open", locked)
    error = run("mlp", "--data", small, "--out", out).error
    assert str(out / "tokens.csv") in error and "Excel" in error


@pytest.mark.parametrize("number", [errno.EFBIG, errno.ENOSPC, errno.EACCES])
def test_a_failed_write_names_the_file_and_not_its_temporary_name(run, out, monkeypatch, number):
    def fail(path, _):
        raise OSError(number, os.strerror(number), str(path))

    monkeypatch.setattr(Path, "replace", fail)
    ran = run("naive_bayes", "--data", "sample", "--save", out / "m.json")
    assert (ran.status, ran.err) == (2, f"error: {out / 'm.json'}: {os.strerror(number)}.\n")
    assert names(out) == set()


def test_a_drive_that_numbers_every_file_0(run, small, out, monkeypatch):
    def unnumbered(path, **options):
        mode, _, *rest = os.stat(path, **options)
        return os.stat_result([mode, 0, *rest])

    monkeypatch.setattr(Path, "stat", unnumbered)
    assert run("naive_bayes", "--data", small, "--out", out).status == 0
    assert "the input" in run("naive_bayes", "--data", small, "--save", small).error
