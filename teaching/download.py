"""The command `python -m teaching.download`."""

from teaching._apps.download import main

if __name__ == "__main__":
    raise SystemExit(main(None))
