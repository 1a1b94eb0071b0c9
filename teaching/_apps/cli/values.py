"""The kinds of value that options take. Each turns an argument into one, or refuses it."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from teaching.errors import LARGEST


def whole(least: int = 1, most: int = LARGEST) -> Callable[[str], int]:
    """Return an option type that takes only whole numbers in this range."""

    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text[:20]!r} is not a whole number from {least} to {most:g}")
        return int(text)

    return convert


def encoding(name: str) -> str:
    """Take the name of a text encoding."""
    try:
        "a".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!r} is not a text encoding, as utf-8 or cp1252 is") from None
    return name


def labels(text: str) -> list[str]:
    """Take labels with commas between them."""
    if not all(label.strip() for label in text.split(",")):
        raise ArgumentTypeError(f"{text!r} is not a list of labels, as 1,2 or spam,junk is")
    return text.split(",")


def path(text: str) -> Path:
    """Take a path. An empty one, as from an unset variable, would mean the current folder."""
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))


def file(text: str) -> Path:
    """Take the path of a file. A Path would drop the slash that says it is a folder."""
    if text.endswith(("/", os.sep)):
        raise ArgumentTypeError(f"{text!r} is a folder, and the name of a file is needed")
    return path(text)
