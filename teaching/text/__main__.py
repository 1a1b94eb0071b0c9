"""The command `python -m teaching.text`."""

from teaching._apps.cli.messages import text_command as main

if __name__ == "__main__":
    raise SystemExit(main(None))
