"""Check solutions to the exercises, explain what is wrong with them, and mark them."""

import threading
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from teaching._apps.cli import values
from teaching._apps.cli.console import Arguments, Parser, command, progress, standard_output, tell
from teaching._apps.cli.out_folder import check_replaceable, write_output
from teaching._apps.cli.output import check_writable, protect, show
from teaching._apps.cli.workers import cores
from teaching._apps.learners.runner import POLL
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor import feedback, marking
from teaching._apps.tutor.process import check_file
from teaching._apps.tutor.submissions import solutions, walk
from teaching._apps.tutor.verdicts import NOT_WRITTEN, Marked, Verdict
from teaching._support.report.blocks import clip
from teaching._support.report.export import as_json
from teaching.errors import UserError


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


def for_exercise(marked: Marked, exercise: str | None) -> Marked:
    """Give no marks to a file that answers another exercise than the one that was set."""
    if exercise is None or marked.exercise == exercise:
        return marked
    error = marked.error or f"{marked.file} answers {marked.exercise}, and {exercise} was set."
    blanks = [Verdict(name, NOT_WRITTEN) for name in EXERCISES[exercise].names]
    return Marked(marked.file, exercise, blanks, error)


def check_all(files: Sequence[Path], seed: int, at_once: int) -> list[Marked]:
    """Check the files, several at a time."""
    if len(files) == 1:
        return [check_file(files[0], seed)]
    from concurrent.futures import ThreadPoolExecutor, wait  # here, so that one file does not wait

    def go_on() -> None:
        if stopped.is_set():
            raise KeyboardInterrupt

    stopped, pool = threading.Event(), ThreadPoolExecutor(at_once)
    try:
        futures = [pool.submit(check_file, file, seed, files, go_on) for file in files]
        while waiting := wait(futures, POLL).not_done:
            done = len(files) - len(waiting)
            progress(f"{done} of {len(files)} files", done / len(files))
        return [future.result() for future in futures]
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
        progress.clear()


def check_once(options: Namespace) -> bool:
    """Check the files, write and print the results, and say whether everything passed."""
    files, others = solutions(options.paths)
    nothing = "there is no .py file that answers an exercise in"
    if not files and not options.gradescope:  # which needs a result, whatever was handed in
        raise UserError(f"{nothing} {options.paths[0]}.")
    if others:
        tell(f"note: these answer no exercise: {clip(', '.join(map(str, others)), 400)}")
    outputs = {"--out": options.out, "--gradescope": options.gradescope}
    for option, target in outputs.items():
        if target:
            protect(option, files, [target])
            check_writable(option, target)
            check_replaceable(option, target)
    at_once = 1 if options.gradescope else cores()  # its machines have memory for only one
    marked = check_all(files, options.seed, at_once)
    marked = marked or [Marked(str(options.paths[0]), None, [], f"{nothing} it.")]
    marked = [for_exercise(one, options.exercise) for one in marked]
    if options.out:
        options.out.parent.mkdir(parents=True, exist_ok=True)
        write_output("--out", options.out, marking.as_marks(marked))
    if options.gradescope:
        write_output("--gradescope", options.gradescope, marking.as_gradescope(marked))
    folder = any(path.is_dir() for path in options.paths)
    report = feedback.report(marked, folder, any([options.exercise, *outputs.values()]))
    if options.json:
        with standard_output():
            print(as_json(report), end="", flush=True)
    else:
        show(report)
    return all(one.passed for one in marked)


def saves(paths: Sequence[Path]) -> Iterator[None]:
    """Yield at once, and then each time that the files have changed and come to rest."""

    def look() -> object:
        inside = [file for path in paths for file in walk(path) if file.suffix == ".py"]
        files = [path for path in paths if not path.is_dir()] + inside
        return [(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files]

    checked, before = None, look()
    while True:
        try:
            now = look()
        except OSError:  # an editor may save by removing the file and writing anew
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
        solutions(options.paths if options.watch else [])  # a wrong path is refused, not awaited
        for _ in saves(options.paths) if options.watch else [None]:
            passed.append(check_once(options))
            if options.watch:
                tell("Waiting for the next save. Ctrl-C stops.")

    return run(arguments) or int(not all(passed))
