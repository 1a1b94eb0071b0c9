"""The command `python -m teaching.mlp`."""

from teaching._apps.cli.experiment import part_command

main = part_command("mlp")

if __name__ == "__main__":
    raise SystemExit(main(None))
