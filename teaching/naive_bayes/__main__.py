"""The command `python -m teaching.naive_bayes`."""

from teaching._apps.cli.experiment import part_command

main = part_command("naive_bayes")

if __name__ == "__main__":
    raise SystemExit(main(None))
