"""The command `python -m teaching.logistic_regression`."""

from teaching._apps.cli.experiment import part_command

main = part_command("logistic_regression")

if __name__ == "__main__":
    raise SystemExit(main(None))
