"""The command `python -m teaching.nearest_neighbour`."""

from teaching._apps.cli.experiment import part_command

main = part_command("nearest_neighbour")

if __name__ == "__main__":
    raise SystemExit(main(None))
