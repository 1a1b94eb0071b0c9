"""How a long job tells whoever is waiting how far it has got."""

from collections.abc import Callable

Progress = Callable[[str, float], None]  # told what is running, and the share of it that is done


def no_progress(task: str, done: float) -> None:
    """Ignore progress: the default when nobody is watching."""
