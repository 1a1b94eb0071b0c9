"""Talking to the user: errors without tracebacks, and progress on a terminal."""

import argparse
import errno
import functools
import io
import os
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NoReturn, TextIO

from teaching._apps.cli.workers import collect_rarely
from teaching._support.report.blocks import visible
from teaching.errors import SettingError, UserError

Arguments = Sequence[str] | None
STANDARD_OUTPUT = "standard output"


class Parser(argparse.ArgumentParser):
    """An option parser whose complaints are one line long."""

    def __init__(self, command: str, description: str | None) -> None:
        super().__init__(f"python -m {command}", description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        """Raise the complaint, for `command` to show."""
        raise UserError(f"{message}. See --help.")


def command(main: Callable[[Arguments], None]) -> Callable[[Arguments], int]:
    """Turn a function into a command, which returns its exit status and never a traceback."""

    @functools.wraps(main)
    def run(arguments: Arguments) -> int:
        collect_rarely()
        for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
            if getattr(sys, name) is None:  # the caller closed it
                setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace", write_through=False)
        try:
            with warnings.catch_warnings(), tidy_exit():
                warnings.simplefilter("always", UserWarning)
                warnings.showwarning = lambda message, *_, **__: tell(f"note: {message}")
                try:
                    main(arguments)
                finally:
                    with standard_output():
                        sys.stdout.flush()
        except KeyboardInterrupt:
            tell("Interrupted.")
            return 130
        except SettingError as error:
            tell(f"error: {with_options(str(error))}")
        except UserError as error:
            tell(f"error: {error}")
        except OSError as error:
            if isinstance(error, BrokenPipeError) or error.filename == STANDARD_OUTPUT:
                with suppress(OSError):  # or Python would try to flush again as it exits
                    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):  # as with `| head`
                return 141
            place = f"{error.filename}: " if error.filename else ""
            tell(f"error: {place}{error.strerror or error}.")
        except MemoryError:
            tell("error: out of memory. Use less data, or a smaller model.")
        else:
            return 0
        return 2

    return run


@contextmanager
def standard_output() -> Iterator[None]:
    """Say what failed in a write to standard output. To Windows, a closed pipe is "invalid"."""
    try:
        yield
    except OSError as error:
        if error.filename:
            raise
        number = errno.EPIPE if error.errno == errno.EINVAL else error.errno
        raise OSError(number, error.strerror, STANDARD_OUTPUT) from None


@contextmanager
def tidy_exit() -> Iterator[None]:
    """Make `kill` or a closed terminal end the command as Ctrl-C does: tidying up on the way."""
    with ExitStack() as undo:
        for number in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
            if signal.getsignal(number) == signal.SIG_DFL:  # under nohup, it stays ignored
                with suppress(ValueError):  # only the main thread may handle signals
                    signal.signal(number, lambda received, _: sys.exit(128 + received))
                    undo.callback(signal.signal, number, signal.SIG_DFL)
        yield


def with_options(message: str) -> str:
    """Name each argument in a SettingError's message as its option.

    >>> with_options("Lower `learning_rate`.")
    'Lower --learning-rate.'
    """
    return re.sub(r"`(\w+)`", lambda name: "--" + name[1].replace("_", "-"), message)


def tell(message: str) -> None:
    """Write one line to standard error."""
    progress.clear()
    print(visible(message), file=sys.stderr, flush=True)


def is_terminal(stream: TextIO) -> bool:
    """Say whether a person is watching the stream."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


class ProgressBar:
    """A bar on standard error, drawn only on a terminal, and at most ten times a second."""

    def __init__(self) -> None:
        self.drawn_at = 0.0
        self.length = 0

    def __call__(self, task: str, done: float) -> None:
        if time.monotonic() - self.drawn_at < 0.1:
            return
        self.drawn_at = time.monotonic()
        if is_terminal(sys.stderr):
            line = f"[{'#' * round(24 * done):.<24}] {done:4.0%} {task}".ljust(self.length)
            self.length = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Rub the bar out."""
        if self.length:
            print(f"\r{' ' * self.length}\r", end="", file=sys.stderr, flush=True)
            self.length = 0


progress = ProgressBar()
