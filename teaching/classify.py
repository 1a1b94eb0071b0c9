"""The command `python -m teaching.classify`, and `load_filter` for a program."""

from teaching._apps.classify import load_filter, main

__all__ = ["load_filter", "main"]

if __name__ == "__main__":
    raise SystemExit(main(None))
