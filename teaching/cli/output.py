"""Delivering a report: to the terminal or as JSON, and to files that never replace an input."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from teaching.cli.console import is_terminal, progress, tell
from teaching.errors import UserError
from teaching.files import write_atomically
from teaching.report import LineChart, Report
from teaching.report.export import as_files, as_json
from teaching.report.terminal import Terminal


def protect(inputs: Sequence[Path], outputs: Iterable[Path]) -> None:
    """Refuse an output that is one of the inputs, or is inside one, by whatever name."""

    def identity(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_dev, status.st_ino

    read = {identity(path): path for path in inputs if path.exists()}
    for output in outputs:
        real = Path(os.path.realpath(output))
        for place in filter(Path.exists, (real, *real.parents)):
            if identity(place) in read:
                raise UserError(
                    f"writing {output} would change the input {read[identity(place)]}. "
                    "Choose another --out or --save."
                )


def prepare(options: Namespace, inputs: Sequence[Path], parts: Iterable[str] = ()) -> None:
    """Make sure before training, not after, that everything asked for can be written."""
    folders = [options.out / part for part in ("", *parts)] if options.out else []
    targets = {f / name: "--out" for f in folders for name in ("report.html", "results.json")}
    if options.save:
        saved = os.path.realpath(options.save)
        if any(saved in (os.path.realpath(t), os.path.realpath(t.parent)) for t in targets):
            raise UserError(f"--out needs {options.save} for itself. Choose another --save.")
        targets[options.save] = "--save"
    if targets:
        protect(inputs, targets)
    for target, option in targets.items():
        try:
            if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
                raise OSError("it is a folder, a device or a read-only file")
            if option == "--out":
                target.parent.mkdir(parents=True, exist_ok=True)
            probe = Path(os.path.realpath(target)).with_name(f".probe-{os.urandom(6).hex()}")
            probe.touch()
            probe.unlink()
        except OSError as error:
            problem = error.strerror or error
            raise UserError(
                f"{option}: cannot write {target}: {problem}. Choose another."
            ) from None


def show(report: Report) -> None:
    """Print a report for a person."""
    progress.clear()
    colour = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    colour &= os.name != "nt" or "WT_SESSION" in os.environ  # the old Windows console has none
    print(Terminal(sys.stdout.encoding or "utf-8", colour).render(report), flush=True)


def deliver(report: Report, options: Namespace, inputs: Sequence[Path] = ()) -> None:
    """Write the files first, so that a closed pipe does not lose them; then print."""
    progress.clear()
    if options.out:
        files = as_files(report, options.out)
        protect([*inputs, *filter(None, [options.save])], files)
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, [text.encode()])
    if options.json:
        sys.stdout.write(as_json(report))
    else:
        show(report)
    if options.out:
        tell(f"Wrote {options.out / 'report.html'}, with its plots and tables beside it.")
    elif not options.json and is_terminal(sys.stderr):
        blocks = [block for part in (report, *report.parts.values()) for block in part.blocks]
        if any(isinstance(block, LineChart) for block in blocks):
            tell("To see the plots, add --out results and open results/report.html.")
