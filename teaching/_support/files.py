"""This program's own files: where they are, writing one safely, and knowing it afterwards."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from teaching.errors import UserError

PACKAGE = Path(__file__).parents[1]
MODEL_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{[^{\[]*"format"\s*:\s*"teaching-model"')
LIST = ".teaching-outputs"  # in each folder that has outputs: one line for each


def shipped(name: str) -> Path:
    """Return "data" or "docs": inside the package once installed, and beside it in a clone."""
    return PACKAGE / name if (PACKAGE / name).exists() else PACKAGE.parent / name


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Blame a failure on this file. A full disk names none, and a temporary name is no help."""
    try:
        yield
    except OSError as error:
        problem = error.strerror or str(error)
        if isinstance(error, PermissionError) and path.is_file() and os.access(path, os.W_OK):
            problem += ". If it is open in another program, such as Excel, close it"
        raise OSError(error.errno, problem, str(path)) from None


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a file so that an interruption leaves the old one or the new one, never a part."""
    real = Path(os.path.realpath(path))
    if real.exists() and not real.is_file():
        raise UserError(f"{path} is not an ordinary file. Choose another name.")
    unfinished = real.with_name(f".unfinished-{os.urandom(6).hex()}")
    with writing(path):
        try:
            with unfinished.open("xb") as file:
                if real.exists():
                    unfinished.chmod(real.stat().st_mode)  # a private file stays private
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(real)
        finally:
            unfinished.unlink(missing_ok=True)


def is_saved_model(file: os.PathLike[str]) -> bool:
    """Say whether a file is a saved model of any version, whatever its name."""
    with open(file, "rb", buffering=0) as stream:
        return bool(MODEL_START.match(stream.read(4096)))


def check_replaceable_model(path: Path) -> None:
    """Refuse to save a model over a file, unless that is empty or a saved model."""
    if path.is_file() and path.stat().st_size and not is_saved_model(path):
        raise UserError(
            f"{path} is not a saved model, so saving will not replace it. Choose another name."
        )


class Output(NamedTuple):
    """A file that this program wrote, and the command or the option that asked for it, or ""."""

    checksum: str
    name: str
    command: str

    def line(self) -> bytes:
        """Return its line in the list."""
        return f"{self.checksum}  {self.name}\t{self.command}\n".encode(errors="replace")


def listed_outputs(folder: Path) -> list[Output]:
    """Return the outputs in a folder's list, if it has one."""
    if not (folder / LIST).is_file():
        return []
    text = (folder / LIST).read_text("utf-8", "replace")
    return [Output(*cells) for cells in re.findall(r"(?m)^(\w+)  ([^\t\n]+)\t?(.*)", text)]
