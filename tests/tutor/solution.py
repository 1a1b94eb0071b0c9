"""A learner's file, and putting one of its functions in the place of the package's own."""

import _thread
import signal
import sys
import threading
import types
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from teaching.exercises import EXERCISES

PATIENCE = 1.0  # seconds; a law's examples are tiny, and take about a thousandth of that


class Endless(BaseException):
    """Not an Exception, so that neither a learner's `except` nor hypothesis swallows it."""


class Unreadable(Exception):
    """The file cannot be checked at all."""


@contextmanager
def time_limit(times=1):
    """Raise Endless inside the block if it takes too long. No real signal is sent."""

    def stop(*_):
        if armed:
            raise Endless

    armed, before = True, signal.signal(signal.SIGABRT, stop)
    timer = threading.Timer(times * PATIENCE, _thread.interrupt_main, [signal.SIGABRT])
    try:
        timer.start()
        yield
    finally:
        armed = False
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGABRT, before or signal.SIG_DFL)


# Every function that can be written, such as "prior" or "Layer.sums" → its exercise and module.
HOMES = {
    name: (exercise, import_module(f"teaching.{module}"))
    for exercise in EXERCISES
    for module, names in EXERCISES[exercise].functions.items()
    for name in names.split()
}


def functions_of(exercise):
    return [name for name, (home, _) in HOMES.items() if home == exercise]


def place(module, name):
    """Return the module or class that holds the function, and the function's name there."""
    holder, _, attribute = name.rpartition(".")
    return (getattr(module, holder, None) if holder else module), attribute


def replaced(name, function):
    """Put a function in the package's place, for the length of a `with` block."""
    return patch.object(*place(HOMES[name][1], name), function)


def where(error, path):
    """Return the last line of the learner's file that an error passed through, as words."""
    line, step = None, error.__traceback__
    while step:
        line = step.tb_lineno if step.tb_frame.f_code.co_filename == str(path) else line
        step = step.tb_next
    return f" on line {line}" if line else ""


class Solution:
    """The file, run once. `functions` holds what it defines of the `exercise` it most resembles."""

    def __init__(self, path):
        self.path = Path(path).expanduser()
        self.module = self.run_file()
        found = {}
        for name, (_, home) in HOMES.items():
            holder, attribute = place(self.module, name)
            function = getattr(holder, "__dict__", {}).get(attribute)
            if function is not None and function is not getattr(*place(home, name)):
                found[name] = function
        if not found:
            raise Unreadable(
                f"{self.path} defines nothing from any exercise. "
                "Start from: python -m teaching.exercises NAME > mine.py"
            )
        self.exercise = max(EXERCISES, key=lambda e: len(found.keys() & functions_of(e)))
        self.functions = {n: found[n] for n in functions_of(self.exercise) if n in found}

    def run_file(self):
        try:
            source = self.path.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise Unreadable(f"Cannot read {self.path}: {error.strerror}.") from None
        except UnicodeError:
            raise Unreadable(
                f"{self.path} is not UTF-8 (Windows PowerShell's > writes UTF-16). "
                "Save it as UTF-8 from your editor."
            ) from None
        module = sys.modules["solution"] = types.ModuleType("solution")
        module.__file__ = str(self.path)
        try:
            with time_limit(times=3), patch.object(sys, "path", [*sys.path, str(self.path.parent)]):
                exec(compile(source, self.path, "exec"), vars(module))
        except SyntaxError as error:
            problem = f"has a syntax error on line {error.lineno}: {error.msg}"
        except Endless as error:
            problem = f"never finishes loading: there is an endless loop{where(error, self.path)}"
        except (Exception, SystemExit) as error:
            problem = f"stops as it loads{where(error, self.path)}: {type(error).__name__}: {error}"
        else:
            return module
        raise Unreadable(f"{self.path} {problem}.")

    @contextmanager
    def only(self, name):
        """Use the learner's `name`, and the package's version of every other part of the exercise.

        So a function that is wrong, or not yet written, does not spoil those that call it.
        """
        with ExitStack() as stack:
            for top, home in {
                n.split(".")[0]: HOMES[n][1] for n in functions_of(self.exercise)
            }.items():
                theirs, ours = getattr(self.module, top, None), getattr(home, top)
                if isinstance(theirs, type) and theirs is not ours:
                    for key, value in vars(theirs).items():
                        rebind_super(value, ours)
                        if key == "__init__" or not (key.startswith("__") or hasattr(ours, key)):
                            stack.enter_context(patch.object(ours, key, value, create=True))
                if top != name:
                    stack.enter_context(patch.object(self.module, top, ours, create=True))
            stack.enter_context(replaced(name, self.functions[name]))
            yield


def rebind_super(method, new_class):
    """Let `super()` work in a method that is about to be moved to another class."""
    if isinstance(method, types.FunctionType) and "__class__" in method.__code__.co_freevars:
        method.__closure__[method.__code__.co_freevars.index("__class__")].cell_contents = new_class
