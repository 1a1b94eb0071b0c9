"""The command `python -m teaching.semi_supervised`."""

from teaching._apps.cli.experiment import part_command

main = part_command("semi_supervised")

if __name__ == "__main__":
    raise SystemExit(main(None))
