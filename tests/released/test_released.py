"""A program that follows version 2.0's docs keeps working."""

import doctest
import json
import re
from pathlib import Path

import pytest

from teaching.corpus import load
from teaching.experiments.parts import PARTS

HERE = Path(__file__).parent
KEYS = json.loads((HERE / "json_keys.json").read_bytes())  # each command's, as 2.0 gave them
OPTIONS = json.loads((HERE / "options.json").read_bytes())
REMOVED = {"classify": {"--jobs"}}  # each has an upgrade step in docs/changelog.md
NAMED_BY_THE_DATA = {"terms", "active_inputs"}


def keys_of(value, path=""):
    """Return the path to every key, such as "test.tp", whichever item of a list has it."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    if not isinstance(value, dict) or path.rstrip(".").split(".")[-1] in NAMED_BY_THE_DATA:
        return set()
    return {
        key
        for k, item in value.items()
        for key in {path + k.replace(" ", "_"), *keys_of(item, f"{path}{k}.")}
    }


@pytest.mark.slow
def test_every_example_still_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(HERE / "examples.txt"), False, encoding="utf-8")
    assert attempted == 199 and not failed


@pytest.mark.parametrize("command", KEYS)
def test_every_json_key_is_still_there(run, small, command):
    found = run(*command.split(), "--data", small, "--json").json
    assert set(KEYS[command].split()) <= keys_of(found)


@pytest.mark.parametrize("command", OPTIONS)
def test_every_option_is_still_there(run, capsys, command):
    with pytest.raises(SystemExit):
        run(command, "--help")
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out.split("\n\n")[0]))
    assert set(OPTIONS[command].split()) - options == REMOVED.get(command, set())


def test_an_experiment_can_still_be_run_from_python(small):
    score = PARTS["naive_bayes"](0).run(load(small).split(0)).score
    assert 0 < score.right <= score.messages == 20
