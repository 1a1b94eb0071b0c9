"""Check solutions to the exercises, explain what is wrong with them, and mark them."""

import json
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from teaching._apps.cli import values
from teaching._apps.cli.console import Arguments, Parser, command, progress, standard_output, tell
from teaching._apps.cli.output import check_writable, protect, show
from teaching._apps.cli.workers import cores
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor import feedback
from teaching._apps.tutor.process import check_file
from teaching._apps.tutor.verdicts import NOT_WRITTEN, Marked, Verdict
from teaching._support.files import write_atomically
from teaching._support.report.export import as_csv, as_json
from teaching.errors import UserError

# How the files that this command writes begin. It replaces no others.
STARTS = {"--out": '\ufeff"File","Exercise",'.encode(), "--gradescope": b'{\n  "score":'}


def parse(arguments: Arguments) -> Namespace:
    """Read the options."""
    parser = Parser("teaching.tutor", __doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=values.path, metavar="FILE", help="a solution, or a folder")
    add("--watch", action="store_true", help="check again on each save, until Ctrl-C")
    add("--seed", type=int, default=0, metavar="N", help="draw other examples (default: 0)")
    add("--exercise", choices=EXERCISES, metavar="NAME", help="give marks for this exercise only")
    add("--json", action="store_true", help="print the results as JSON")
    add("--out", type=values.file, metavar="FILE", help="write the marks as CSV")
    add("--gradescope", type=values.file, metavar="FILE", help="write Gradescope's results.json")
    return parser.parse_intermixed_args(arguments)


def solutions(paths: Sequence[Path], needed: bool = True) -> list[Path]:
    """Return the files that were named, and the Python files in or below each folder."""
    files = []
    for path in paths:
        if not path.exists():
            raise UserError(f"there is no file or folder {path}.")
        inside = [file for file in sorted(path.rglob("*.py")) if file.is_file()]
        inside = [f for f in inside if not any(p[0] == "." for p in f.relative_to(path).parts)]
        if needed and path.is_dir() and not inside:
            raise UserError(f"there is no .py file in {path}.")
        files += inside if path.is_dir() else [path]
    return list(dict.fromkeys(files))


def prepare(option: str, target: Path, files: Sequence[Path]) -> None:
    """Refuse an output that cannot be written, or that would replace something else."""
    protect(option, files, [target])
    check_writable(option, target)
    if target.is_file() and target.stat().st_size:
        with target.open("rb") as file:
            if not file.read(100).startswith(STARTS[option]):
                raise UserError(
                    f"{option} will not replace {target}, which the tutor did not write."
                )


def for_exercise(marked: Marked, exercise: str | None) -> Marked:
    """Give no marks to a file that answers another exercise than the one that was set."""
    if exercise is None or marked.exercise == exercise:
        return marked
    error = marked.error or f"{marked.file} answers {marked.exercise}, and {exercise} was set."
    blanks = [Verdict(name, NOT_WRITTEN) for name in EXERCISES[exercise].names]
    return Marked(marked.file, exercise, blanks, error)


def check_all(files: Sequence[Path], seed: int) -> Iterator[Marked]:
    """Check the files, as many at a time as there are cores."""
    if len(files) == 1:
        yield check_file(files[0], seed)
        return
    from concurrent.futures import ThreadPoolExecutor  # here, so that one file does not wait for it

    pool = ThreadPoolExecutor(cores())
    try:
        for done, marked in enumerate(pool.map(lambda file: check_file(file, seed), files), 1):
            progress(f"{done} of {len(files)} files", done / len(files))
            yield marked
    finally:
        pool.shutdown(cancel_futures=True)
        progress.clear()


def check_once(options: Namespace) -> bool:
    """Check the files, write and print the results, and say whether everything passed."""
    files = solutions(options.paths, needed=not options.gradescope)
    for option, target in ("--out", options.out), ("--gradescope", options.gradescope):
        if target:
            prepare(option, target, files)
    marked = [for_exercise(one, options.exercise) for one in check_all(files, options.seed)]
    if not marked:  # Gradescope needs a result even for a submission with no Python file in it
        nothing = Marked(str(options.paths[0]), None, [], "there is no .py file in it.")
        marked = [for_exercise(nothing, options.exercise)]
    if options.out:
        options.out.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(options.out, [as_csv(feedback.marks(marked, in_full=True)).encode()])
    if options.gradescope:
        text = json.dumps(feedback.gradescope(marked), indent=2) + "\n"
        write_atomically(options.gradescope, [text.encode()])
    report = feedback.report(marked, as_table=any(path.is_dir() for path in options.paths))
    if options.json:
        with standard_output():
            print(as_json(report), end="", flush=True)
    else:
        show(report)
    return all(one.passed for one in marked)


def saves(paths: Sequence[Path]) -> Iterator[None]:
    """Yield at once, and then each time that the files have changed and come to rest."""

    def look() -> object:
        return [(file, file.stat().st_mtime_ns, file.stat().st_size) for file in solutions(paths)]

    checked, before = None, look()
    while True:
        try:
            now = look()
        except (OSError, UserError):  # an editor may save by removing the file and writing anew
            now = None
        if now is not None and now == before != checked:
            checked = now
            yield
        before = now
        time.sleep(0.1)


def main(arguments: Arguments) -> int:
    """Run the command. The status is 0 if all passes, 1 if not, and 2 for a mistake in the call."""
    passed = []

    @command
    def run(arguments: Arguments) -> None:
        options = parse(arguments)
        for _ in saves(options.paths) if options.watch else [None]:
            passed.append(check_once(options))
            if options.watch:
                tell("Waiting for the next save. Ctrl-C stops.")

    return run(arguments) or int(not all(passed))
