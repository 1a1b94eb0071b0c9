"""Older Pythons, and standard output that fails as it does on other systems."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PYENV = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
MODEL = ROOT / "tests/saved/naive_bayes.json"
NEEDED = "error: teaching needs Python 3.10 or later, but this is "


def python(*arguments, program=sys.executable, stdout=subprocess.PIPE):
    command = [program, "-B", *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=stdout, stderr=subprocess.PIPE, text=True)


def test_an_old_python_is_told_which_version_is_needed():
    ran = python("-c", "import sys; sys.version_info = 3, 9, 6; import teaching.classify")
    assert (ran.returncode, ran.stderr) == (2, NEEDED + "3.9.\n")


@pytest.mark.skipif(os.name == "nt", reason="these are Unix programs, which Wine can see")
@pytest.mark.parametrize("program", sorted(PYENV.glob("versions/[23].[6-9].*/bin/python")), ids=str)
@pytest.mark.slow
def test_so_is_each_old_python_that_pyenv_has(program):
    for module in "teaching", "teaching.mlp", "teaching.classify":
        ran = python("-m", module, program=program)
        assert ran.returncode == 2 and ran.stderr[: -len("3.9.\n")] == NEEDED


class ClosedOnWindows(io.StringIO):
    def write(self, _):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(
    "arguments", [["text", "hi"], ["text", "hi", "--json"], ["classify", MODEL, "hi"]]
)
def test_a_closed_pipe_is_quiet_on_windows_too(run, monkeypatch, arguments):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", ClosedOnWindows())
        assert run(*arguments) == (141, "", "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_is_named_once():
    with Path("/dev/full").open("w") as full:
        ran = python("-m", "teaching.text", "hi", stdout=full)
    assert ran.returncode == 2
    assert ran.stderr == "error: standard output: No space left on device.\n"
