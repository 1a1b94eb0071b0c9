"""Seeded hypothesis settings, the shared fixtures, and the --solution option."""

import json
import os
from importlib import import_module
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

from teaching._support.corpus.sources import data_folder

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
if "MUTANT_UNDER_TEST" in os.environ:  # mutmut needs a failure, but not the smallest one
    settings.register_profile("mutants", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("mutants")
DATA = data_folder().resolve()


def pytest_addoption(parser):
    parser.addoption("--solution", metavar="FILE", help="test your answer to an exercise")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes many seconds; run it with -m slow")
    config.addinivalue_line("markers", "worked: not a property, but --solution runs it too")
    config.addinivalue_line("markers", "package_only: asks more than an exercise does")
    config.option.markexpr = config.option.markexpr or "not slow"
    if config.getoption("solution") is not None:
        config.pluginmanager.register(import_module("tests.on_a_solution").OnASolution(config))


@pytest.fixture(scope="session")
def real():
    """Return a function that gives a real corpus's folder, or skips the test if it is absent."""

    def folder(name):
        if not (DATA / name).exists():
            pytest.skip(f"the corpus '{name}' is not in the data folder: see docs/data.md")
        return DATA / name

    return folder


@pytest.fixture(autouse=True)
def empty_data_folder(monkeypatch, tmp_path_factory):
    """Keep a command from finding the real corpora unless its test names them."""
    monkeypatch.setenv("TEACHING_DATA", str(tmp_path_factory.getbasetemp() / "no-data"))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=lambda name: pytest.fail(f"{name} in the JSON"))

    @property
    def text(self):
        """The output, with its line breaks undone."""
        assert self.status == 0, self.err
        return " ".join(self.out.split())

    @property
    def error(self):
        """The one line that a user's mistake should give."""
        assert (self.status, self.out) == (2, "")
        assert self.err.startswith("error: ") and self.err.count("\n") == 1
        return self.err


@pytest.fixture
def run(capsys):
    """Return a function that runs `python -m teaching.<part>` in this process."""

    def run_command(part, *arguments):
        module = import_module(f"teaching.{part}".rstrip("."))
        if hasattr(module, "__path__"):
            module = import_module(f"{module.__name__}.__main__")
        status = module.main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run_command


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """Return a file with the sample's first 100 messages, for tests that only need some data."""
    from teaching._support.files import shipped

    path = tmp_path_factory.mktemp("small") / "small.tsv"
    lines = (shipped("data") / "sample.tsv").read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:101]))
    return path
