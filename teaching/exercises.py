"""The command `python -m teaching.exercises`."""

from teaching._apps.exercises import main

if __name__ == "__main__":
    raise SystemExit(main(None))
