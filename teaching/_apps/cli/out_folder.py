"""The folder of --out, in which only what this program wrote is ever replaced or removed.

A hidden file in each folder lists the checksum and name of everything that the last run wrote
there. Anything else is the user's, and so is an output that the user has changed since.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from teaching._apps.cli.console import tell
from teaching._support.corpus.unlisted_outputs import unlisted_outputs
from teaching._support.files import LIST, listed_outputs, write_atomically, writing


def entry(name: str, contents: bytes) -> bytes:
    """Return a file's line in the list. Line ends do not count, since git may change them."""
    checksum = hashlib.sha256(contents.replace(b"\r", b"")).hexdigest()
    return f"{checksum}  {name}".encode()


def entry_of(path: Path) -> bytes:
    """Return the line for a file, or for a part's folder, which is known by its own list."""
    file = path / LIST if path.is_dir() else path
    return entry(path.name, file.read_bytes() if file.is_file() else b"")


def written_in(folder: Path) -> list[Path]:
    """Return the files, and the folders of parts, that are as this program left them."""
    if not (folder / LIST).is_file():
        return unlisted_outputs(folder)
    lines = listed_outputs(folder)
    paths = [path for path in folder.iterdir() if path.name in lines.values()]
    return [path for path in paths if not path.is_symlink() and entry_of(path) in lines]


def files_written(folder: Path) -> Iterator[Path]:
    """Yield each of this program's files in the folder, and in the folders of its parts."""
    for path in written_in(folder):
        yield from files_written(path) if path.is_dir() else [path]


def is_taken(path: Path) -> bool:
    """Say whether anything has this name, be it only a link that leads nowhere."""
    return path.is_symlink() or path.exists()


def free_name(path: Path, ours: Collection[Path]) -> Path:
    """Return the path or, if a file of the user's has it, the like of rates-2.csv."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    free = next(name for name in names if name in ours or not is_taken(name))
    if free != path:
        tell(f"note: {path} is yours, so it is left as it is. This run's is {free.name}.")
    return free


def write_list(folder: Path, lines: Iterable[bytes]) -> None:
    """Write a folder's list."""
    write_atomically(folder / LIST, (line + b"\n" for line in sorted(lines)))


def remove(path: Path) -> None:
    """Remove an output. A part's folder stays if it holds something of the user's."""
    if path.is_dir():
        for inner in *written_in(path), path / LIST:
            remove(inner)
        with suppress(OSError):
            path.rmdir()
    else:
        with writing(path):
            path.unlink(missing_ok=True)


def replace_outputs(folder: Path, files: Mapping[Path, str]) -> None:
    """Put these files in place of the last run's. Those of a part are in a folder of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    old = written_in(folder)
    parts = {path.parent for path in files} - {folder}
    for part in sorted(parts):
        replace_outputs(part, {path: files[path] for path in files if path.parent == part})
    new = {free_name(path, old): files[path].encode() for path in files if path.parent == folder}
    lines = {*map(entry_of, parts), *(entry(path.name, new[path]) for path in new)}
    write_list(folder, lines.union(map(entry_of, old)))  # so that a run cut short disowns nothing
    for path, contents in new.items():
        write_atomically(path, [contents])
    for path in set(old).difference(new, parts):
        remove(path)
    write_list(folder, lines)
