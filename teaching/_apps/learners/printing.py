"""Keeping the start of what a learner's code prints. A `print` in a loop would bury the rest."""

import io
from collections.abc import Callable
from typing import Any

MOST_PRINTED = 2000  # bytes


class Capped(io.RawIOBase):
    """Hands the first bytes that are written to `keep`, as text, and drops the others."""

    def __init__(self, keep: Callable[[str], object]) -> None:
        self.keep, self.room = keep, MOST_PRINTED

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.keep(bytes(data[: self.room]).decode(errors="replace"))
            self.room -= len(data)
            if self.room <= 0:
                self.keep("\n(The rest of what your code prints is not shown.)\n")
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open, since a learner may wrap `sys.stdout.buffer` and drop the old wrapper."""


def capped_output(keep: Callable[[str], object]) -> io.TextIOWrapper:
    """Return a stand-in for `sys.stdout`. It is of the same class, so `reconfigure` works on it."""
    buffer: Any = Capped(keep)
    return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", "\n", write_through=True)
