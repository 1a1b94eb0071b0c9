"""The command `python -m teaching.linked_list`."""

from teaching._apps.cli.messages import linked_list_command as main

if __name__ == "__main__":
    raise SystemExit(main(None))
