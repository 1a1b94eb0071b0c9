"""What the lab needs until it uses the runner."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from teaching._apps.learners.limits import confine
from teaching._apps.learners.loading import Solution
from teaching._apps.learners.swap import swapped


@contextmanager
def learners_code(paths: Any, watchdog: Any, stack_file: Path, memory: int) -> Iterator[Any]:
    """Run the block with the learner's functions."""
    confine(memory)
    with stack_file.open("wb", 0) as file, watchdog.watching(file.fileno()):
        file.write(b"Timeout\n")
        solutions = [Solution(path) for path in paths]
        with swapped(*solutions, returned=watchdog.tick) as ran:
            yield solutions, ran
