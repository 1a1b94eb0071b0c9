"""The command `python -m teaching.deep_mlp`."""

from teaching._apps.cli.experiment import part_command

main = part_command("deep_mlp")

if __name__ == "__main__":
    raise SystemExit(main(None))
