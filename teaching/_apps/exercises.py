"""List the exercises, or write one to fill in: python -m teaching.exercises NAME mine.py"""

import io
import sys
from pathlib import Path

from teaching._apps.cli import values
from teaching._apps.cli.console import Arguments, Parser, command, tell
from teaching._apps.learners.skeleton import skeleton
from teaching._apps.learners.table import EXERCISES
from teaching.errors import UserError


def write_new(name: str, path: Path) -> None:
    """Write an exercise to a file that does not exist yet."""
    if path.suffix == ".py" and path.stem in {*sys.stdlib_module_names, "teaching"}:
        raise UserError(f"{path} would hide the module {path.stem}. Give another name.")
    text = skeleton(name).replace("mine.py", path.name if path.stem.isidentifier() else "mine.py")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UserError(f"{path} exists already, and is left as it is. Give a new name.") from None
    typed = f'"{path}"' if " " in str(path) else path
    tell(f"Wrote {path}. Fill it in, and check it with: python -m teaching.tutor {typed}")


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = Parser("teaching.exercises", __doc__)
    parser.add_argument("name", nargs="?", choices=EXERCISES, metavar="NAME", help="the exercise")
    about = "a new file to write it to (default: print it)"
    parser.add_argument("file", nargs="?", type=values.file, metavar="FILE", help=about)
    options = parser.parse_args(arguments)
    if options.name is None:
        for name, exercise in sorted(EXERCISES.items(), key=lambda row: row[1].note):
            print(f"{name:19} {exercise.about:31} {exercise.note}")
        print("\nThe notes are in docs/notes/. To write an exercise, check it and run it:\n")
        print("  python -m teaching.exercises naive_bayes mine.py")
        print("  python -m teaching.tutor mine.py")
        print("  python -m teaching.naive_bayes --solution mine.py")
    elif options.file:
        write_new(options.name, options.file)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # as Python will read the file
        sys.stdout.write(skeleton(options.name))
