"""Writing outputs. A run replaces only outputs, and removes only those of its own command.

A hidden file in each folder lists every output's checksum and name, and the command that wrote it.
Anything else is the user's, and so is an output that the user has changed since.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from teaching._apps.cli.console import tell
from teaching._support.files import LIST, Output, listed_outputs, write_atomically, writing
from teaching.errors import UserError


def checksum(contents: bytes) -> str:
    """Return a file's SHA-256. Line ends do not count, since git may change them."""
    return hashlib.sha256(contents.replace(b"\r", b"")).hexdigest()


def written_in(folder: Path) -> dict[Path, Output]:
    """Return the files in a folder that are as this program left them."""
    listed = [(folder / output.name, output) for output in listed_outputs(folder)]
    return {
        path: output
        for path, output in listed
        if path.name == output.name and path.is_file() and not path.is_symlink()
        if checksum(path.read_bytes()) == output.checksum
    }


def parts_in(folder: Path, command: str) -> set[Path]:
    """Return the subfolders in which this command has written the report of a part."""
    inner = [path.parent for path in folder.glob(f"*/{LIST}") if not path.parent.is_symlink()]
    return {
        part
        for part in inner
        if any(output.command == f"{command}/{part.name}" for output in listed_outputs(part))
    }


def is_taken(path: Path) -> bool:
    """Say whether anything but an empty file has this name, be it a link that leads nowhere."""
    return path.is_symlink() or (path.stat().st_size > 0 if path.is_file() else path.exists())


def check_replaceable(option: str, path: Path) -> None:
    """Refuse to write where there is a file of the user's."""
    if is_taken(path) and path not in written_in(path.parent):
        raise UserError(
            f"{option} will not replace {path}, which this program did not write, or which has "
            "been changed since. Move it, or give another name."
        )


def free_name(path: Path, ours: Collection[Path]) -> Path:
    """Return the path or, if a file of the user's has it, the like of rates-2.csv."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    free = next(name for name in names if name in ours or not is_taken(name))
    if free != path:
        tell(f"note: {path} is yours, so it is left as it is. This run's is {free.name}.")
    return free


def write_list(folder: Path, outputs: Iterable[Output]) -> None:
    """Write a folder's list. With nothing to list, remove it, and the folder if that is empty."""
    if lines := sorted(map(Output.line, outputs)):
        write_atomically(folder / LIST, lines)
    else:
        (folder / LIST).unlink()
        with suppress(OSError):
            folder.rmdir()


def write_output(option: str, path: Path, contents: bytes) -> None:
    """Write one file that the user has named, and leave the folder's other outputs as they are."""
    check_replaceable(option, path)
    outputs = written_in(path.parent) | {path: Output(checksum(contents), path.name, option)}
    write_atomically(path, [contents])
    write_list(path.parent, outputs.values())


def replace_outputs(folder: Path, files: Mapping[Path, str], command: str) -> None:
    """Write these files, and remove the command's earlier ones. A part has a folder of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    for part in sorted(parts_in(folder, command) | {path.parent for path in files} - {folder}):
        inner = {path: files[path] for path in files if path.parent == part}
        replace_outputs(part, inner, f"{command}/{part.name}")
    old = written_in(folder)
    data = {free_name(path, old): files[path].encode() for path in files if path.parent == folder}
    new = {path: Output(checksum(data[path]), path.name, command) for path in data}
    kept = {path: output for path, output in old.items() if output.command != command}
    if other := next((kept[path].command for path in new if path in kept), None):
        tell(f"note: this replaces the report of {other}. Give each command its own --out.")
    write_list(folder, {*old.values(), *new.values()})  # so that a run cut short disowns nothing
    for path, contents in data.items():
        write_atomically(path, [contents])
    for path in old.keys() - kept.keys() - new.keys():
        with writing(path):
            path.unlink(missing_ok=True)
    write_list(folder, (kept | new).values())
