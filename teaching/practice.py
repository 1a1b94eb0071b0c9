"""The command `python -m teaching.practice`."""

from teaching._apps.practice.command import main

if __name__ == "__main__":
    raise SystemExit(main(None))
