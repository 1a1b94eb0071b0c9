"""The plugin behind `pytest --solution=FILE`: the property tests, on a learner's functions."""

import os
import sys
import threading
import traceback
from contextlib import contextmanager

import pytest
from hypothesis import is_hypothesis_test

from teaching._apps.learners import limits, swap
from teaching._apps.learners.loading import Solution, SolutionError
from teaching._apps.learners.table import EXERCISES

LIMIT = 10  # seconds without progress; one example takes about a thousandth of a second
swap.__tracebackhide__ = True  # pytest shows only their frames


class OnASolution:
    def __init__(self, config):
        self.path = os.path.expanduser(config.getoption("solution"))
        self.terminal = os.dup(2)  # before pytest captures it
        self.watchdog = limits.Watchdog(LIMIT)
        self.ran, self.just_ran = set(), set()
        try:
            with self.watched():
                self.solution = Solution(self.path)
        except SolutionError as error:
            pytest.exit(str(error), returncode=2)
        parts = {module.split(".")[0] for module in EXERCISES[self.solution.exercise].functions}
        laws = "laws/test_laws.py", "laws/test_any_classes.py"
        places = [config.rootpath / "tests" / name for name in (*sorted(parts), *laws)]
        if config.args_source != config.ArgsSource.ARGS:
            config.args = [str(place) for place in places if place.exists()]
        config.option.tbstyle = config.option.tbstyle.replace("auto", "short")

    @contextmanager
    def watched(self):
        def give_up():
            stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident])
            lines = [f" on line {s.lineno}" for s in stack if s.filename == path]
            message = f"\n{self.path} is stuck{''.join(lines[-1:])}. Look for an endless loop.\n"
            os.write(self.terminal, message.encode(errors="replace"))
            os._exit(1)

        path = os.path.realpath(self.path)
        with self.watchdog.watching(self.terminal, give_up):
            yield

    def pytest_collection_modifyitems(self, items):
        items[:] = [
            item
            for item in items
            if (is_hypothesis_test(getattr(item, "obj", None)) or item.get_closest_marker("worked"))
            and not item.get_closest_marker("package_only")
        ]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        swapped = swap.swapped(self.solution, returned=self.watchdog.tick)
        with self.watched(), swapped as self.just_ran:
            return (yield)

    def pytest_runtest_logreport(self, report):
        if report.when == "call":
            self.ran.update(self.just_ran)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report):
        """Give no credit for a test that called none of the learner's functions."""
        if report.when == "call" and report.passed and not self.just_ran:
            return "", "", ""
        return None

    def pytest_sessionfinish(self, session):
        if self.solution.not_written and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        names = {
            "Tested": [name for name in self.solution.functions if name in self.ran],
            "Written, but not tested": [n for n in self.solution.functions if n not in self.ran],
            "Not written yet": self.solution.not_written,
        }
        terminalreporter.section(f"{self.path}: the exercise {self.solution.exercise}")
        for title, some in names.items():
            if some:
                terminalreporter.line(f"{title}: {', '.join(some)}.")
        for note in self.solution.notes:
            terminalreporter.line(note)
        if terminalreporter.stats.get("failed"):
            terminalreporter.line(f"For an explanation: python -m teaching.tutor {self.path}")
