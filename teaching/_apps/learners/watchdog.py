"""What the lab needs until it uses the runner."""

from collections.abc import Iterator
from contextlib import contextmanager

from teaching._apps.learners import limits


class Watchdog(limits.Watchdog):
    """A watchdog that can be told to rest."""

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Let the block take as long as it likes."""
        self.rests = True
        try:
            yield
        finally:
            self.rests = False
