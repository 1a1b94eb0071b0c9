"""Where `classify` gets its messages: from its arguments, from files, or from standard input."""

import glob
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from teaching._apps.cli.console import tell
from teaching._support.corpus.text_files import SIZE_LIMIT, check_size, undecodable
from teaching.errors import UserError

FILE_ENDING = re.compile(r"\.(txt|text|eml|emlx|mbox|mbx|msg|csv|tsv|jsonl?)\Z", re.IGNORECASE)
PATH_START = re.compile(r"(\.\.?|~|[A-Za-z]:)?[/\\]\w")


def is_meant_as_path(argument: str) -> bool:
    """Say whether an argument that names no file is a mistyped path, and not a message.

    >>> [is_meant_as_path(text) for text in ("notse.txt", "~/Inbx", "yes/no", "www.example.com")]
    [True, True, False, False]
    """
    one_word = len(argument.split()) == 1 and "://" not in argument
    signs = [one_word, FILE_ENDING.search(argument), PATH_START.match(argument)]
    in_folder = os.path.isdir(os.path.dirname(argument).rstrip("./\\"))
    return in_folder or sum(map(bool, signs)) >= 2


def files_named(argument: str, surely: bool) -> list[Path]:
    """Return the files that an argument names, or none if it is a message and not `surely` one."""
    name = os.path.expanduser(argument) if argument.startswith(("~/", "~\\")) else argument
    otherwise = "" if surely else " If that is the message itself, add --text."
    if os.path.isdir(name):
        every = os.path.join(argument, "*")
        raise UserError(f"{argument} is a folder. For the files in it, write {every}{otherwise}")
    if os.path.exists(name):
        return [Path(name)]
    if not surely and not is_meant_as_path(argument):
        if FILE_ENDING.search(argument) and "://" not in argument:
            tell(f"note: there is no file “{argument[-60:]}”, so it is taken as a message.")
        return []
    matches = sorted(filter(os.path.isfile, glob.glob(name)))  # no Windows shell expands a *
    if not matches:
        raise UserError(f"there is no file {argument}.{otherwise}")
    return [Path(match) for match in matches]


class Input(io.BufferedIOBase):
    """Sends the answers so far before it waits for more: the sender may be waiting for them."""

    def readable(self) -> bool:
        """Say yes."""
        return True

    def read1(self, size: int = -1, /) -> bytes:
        """Return what has arrived."""
        sys.stdout.flush()
        return cast(io.BufferedReader, sys.stdin.buffer).read1(size)


def input_lines(encoding: str) -> Iterator[str]:
    """Yield each line of standard input as it comes, so that memory does not grow."""
    typed = sys.stdin.isatty()
    if typed:  # Python knows the terminal's encoding, and how to read Unicode from Windows's
        stream, encoding = sys.stdin, sys.stdin.encoding
    else:  # bytes that are not text pass as surrogates, so that the error can name their line
        stream = io.TextIOWrapper(Input(), encoding, "surrogateescape")
    number, sample = 1, ""  # of the lines so far that were not ASCII, as a sign of the encoding
    try:
        while line := stream.readline(SIZE_LIMIT + 1):
            check_size("a line of standard input", len(line))
            if "\0" in line:  # UTF-16 is full of them, and may well pass for UTF-8 otherwise
                raise UserError(
                    f"standard input, line {number}, holds a NUL, so it is not {encoding.upper()} "
                    "text. If it is UTF-16, add --encoding utf-16-le (or utf-16-be)."
                )
            if not line.isascii():
                sample = sample[-1000:] + line
                line.encode()
            yield line.removesuffix("\n").removeprefix("\ufeff")
            if typed:
                sys.stdout.flush()
            number += 1
    except UnicodeError:
        data = sample.encode("utf-8", "surrogateescape")
        raise undecodable(f"standard input, line {number},", encoding, data) from None
