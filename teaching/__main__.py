"""The command `python -m teaching`, which runs the whole course."""

from teaching._apps.course import main

if __name__ == "__main__":
    raise SystemExit(main(None))
