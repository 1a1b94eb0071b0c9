"""The command `python -m teaching.tutor`, and `check` for a notebook."""

from teaching._apps.tutor.cell import check
from teaching._apps.tutor.command import main

__all__ = ["check", "main"]

if __name__ == "__main__":
    raise SystemExit(main(None))
