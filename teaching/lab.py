"""The command `python -m teaching.lab`."""

from teaching._apps.lab.command import main

if __name__ == "__main__":
    raise SystemExit(main(None))
