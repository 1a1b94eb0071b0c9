"""The command `python -m teaching.compare`."""

from teaching._apps.compare.command import main

if __name__ == "__main__":
    raise SystemExit(main(None))
