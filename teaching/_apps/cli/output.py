"""Delivering a report: to the terminal or as JSON, and to files that replace none of the user's."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from teaching._apps.cli.console import is_terminal, progress, standard_output, tell
from teaching._support.files import check_replaceable_model, writing
from teaching._support.report import LineChart, Report
from teaching._support.report.export import as_files, as_json
from teaching._support.report.terminal import Terminal
from teaching.errors import UserError


def identity(path: Path) -> object:
    """Return what all names of one file share. Some drives give every file the number 0."""
    status = path.stat()
    return (status.st_dev, status.st_ino or os.path.normcase(os.path.realpath(path)))


def protect(option: str, inputs: Sequence[Path], outputs: Iterable[Path]) -> None:
    """Refuse an output that is one of the inputs, or is inside one, by whatever name."""
    read = {identity(path): path for path in inputs if path.exists()}
    for output in outputs:
        real = Path(os.path.realpath(output))
        for place in filter(Path.exists, (real, *real.parents)):
            if identity(place) in read:
                raise UserError(
                    f"writing {output} would change the input {read[identity(place)]}. "
                    f"Choose another {option}."
                )


def check_writable(option: str, target: Path) -> None:
    """Refuse a file that could not be written, and leave it as it is."""
    try:
        with writing(target):
            if target.exists():
                if not (target.is_file() and os.access(target, os.W_OK)):
                    raise OSError("it is a folder, a device or a read-only file")
                target.open("r+b").close()  # Windows refuses this while Excel has the file
            folder = Path(os.path.realpath(target)).parent
            while option == "--out" and not os.path.lexists(folder) and folder != folder.parent:
                folder = folder.parent  # --out makes its folders
            probe = folder / f".probe-{os.urandom(6).hex()}"
            probe.touch()
            probe.unlink()
    except OSError as error:
        raise UserError(f"{option}: cannot write {target}: {error.strerror}.") from None


def prepare(options: Namespace, inputs: Sequence[Path], parts: Iterable[str] = ()) -> None:
    """Make sure before training, not after, that everything asked for can be written."""
    folders = [options.out / part for part in ("", *parts)] if options.out else []
    pages = [folder / name for folder in folders for name in ("report.html", "results.json")]
    if options.save:
        needed = {os.path.realpath(place) for page in pages for place in (page, *page.parents)}
        if os.path.realpath(options.save) in needed:
            raise UserError(f"--out needs {options.save} for itself. Choose another --save.")
        protect("--save", inputs, [options.save])
    if options.out:
        from teaching._apps.cli import out_folder  # here, since most runs write nothing

        folders += out_folder.parts_in(options.out, options.command)
        old = {path for folder in folders for path in out_folder.written_in(folder)}
        protect("--out", inputs, [*pages, *old])
        for path in *pages, *sorted(old):
            check_writable("--out", path)
            if path not in old:
                out_folder.check_replaceable("--out", path)
        options.out.mkdir(parents=True, exist_ok=True)  # --save may be inside it
    if options.save:
        check_writable("--save", options.save)
        try:
            check_replaceable_model(options.save)
        except UserError as error:
            raise UserError(f"--save: {error}") from None


def show(report: Report) -> None:
    """Print a report for a person."""
    progress.clear()
    colour = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    colour &= os.name != "nt" or "WT_SESSION" in os.environ  # the old Windows console has none
    with standard_output():
        print(Terminal(sys.stdout.encoding or "utf-8", colour).render(report), flush=True)


def deliver(report: Report, options: Namespace, inputs: Sequence[Path] = ()) -> None:
    """Write the files first, so that a closed pipe does not lose them; then print."""
    progress.clear()
    files = as_files(report, options.out) if options.out else {}
    if files:
        protect("--out", inputs, files)
    try:
        if files:
            from teaching._apps.cli.out_folder import replace_outputs

            replace_outputs(options.out, files, options.command)
    finally:  # a full disk does not lose the results of a long run
        if options.json:
            with standard_output():
                sys.stdout.write(as_json(report))
        else:
            show(report)
    if options.out:
        tell(f"Wrote {options.out / 'report.html'}, with its plots and tables beside it.")
    elif not options.json and is_terminal(sys.stderr):
        blocks = [block for part in (report, *report.parts.values()) for block in part.blocks]
        if any(isinstance(block, LineChart) for block in blocks):
            folder = f"results/{options.command.removeprefix('teaching.')}"
            tell(f"To see the plots, add --out {folder} and open {folder}/report.html.")
