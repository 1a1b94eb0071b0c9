"""Reading a file as text, within the limit on size."""

import codecs
import re
from itertools import islice
from pathlib import Path

from teaching._support.files import MODEL_START
from teaching.errors import UserError

SIZE_LIMIT, MOST_LINES = 64 * 2**20, 2_000_000  # so that real text fits in 4 GB of memory
BLOCK = 2**16
NOT_DATA = {  # how such a file starts, and what to say about it
    rb"PK\x03\x04": "a zip archive or a workbook. Unpack it, or save the workbook as CSV",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive. Unpack it",
    rb"\xd0\xcf\x11\xe0": "an Excel or Outlook file. Save it as CSV or as .eml",
    rb"version https://git-lfs": "a Git LFS pointer, not the data. Run: git lfs pull",
    MODEL_START.pattern: "a saved model, not a file of messages",
}


def check_size(source: Path | str, size: int) -> None:
    """Refuse a source of `size` bytes if that is past the limit."""
    if size > SIZE_LIMIT:
        raise UserError(f"{source} is over the limit of {SIZE_LIMIT >> 20} MB. Use a part of it.")


def read_bytes(path: Path, encoding: str) -> bytes:
    """Return a file's bytes, but only just past the limit: a pipe has no size to ask for."""
    with path.open("rb") as file:
        # In blocks, since one read would first allocate the whole limit, which is slow on Windows.
        blocks = islice(iter(lambda: file.read(BLOCK), b""), SIZE_LIMIT // BLOCK + 1)
        data = b"".join(blocks).removeprefix(codecs.BOM_UTF8)
    for start, kind in NOT_DATA.items():
        if re.match(start, data):
            raise UserError(f"{path} is {kind}.")
    name = codecs.lookup(encoding).name
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        if not name.startswith(("utf-16", "utf-32")):
            raise UserError(
                f"{path} is not {encoding.upper()} text, but UTF-16. Save it as UTF-8 or, "
                "if every file is UTF-16, add --encoding utf-16."
            )
    elif name == "utf-16" and data and b"\0" not in data:  # it would decode, but as nonsense
        raise UserError(f"{path} is not UTF-16 text. Save every file as UTF-8, with no --encoding.")
    if path.suffix.lower() == ".emlx":  # Apple Mail puts a length before a mail, and XML after it
        return re.sub(rb"\A\d+ *\r?\n", b"", data.rpartition(b"<?xml")[0] or data)
    return data


def decode(path: Path, data: bytes, encoding: str) -> str:
    """Return a file's text, or name the line that is not in this encoding."""
    check_size(path, len(data))
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = len((data[: getattr(error, "start", 0)] + b".").splitlines())
        raise undecodable(f"{path}, line {line},", encoding, data) from None
    if "\0" in text[:10]:
        raise UserError(
            f"{path}, line 1, holds a NUL byte, so this is not plain text. "
            "Save it as CSV, or if it is UTF-16 add --encoding utf-16."
        )
    return tidy(text)


def split_lines(path: Path, text: str) -> list[str]:
    """Cut a text into lines. Each may become a message, which costs far more than its bytes."""
    if text.count("\n") > MOST_LINES:
        raise UserError(f"{path} is over the limit of {MOST_LINES:,} lines. Use a part of it.")
    return text.split("\n")


def tidy(text: str) -> str:
    """End each line in LF, drop a byte-order mark, and replace what is no character with �."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "\ufffd")
    try:
        text.encode()
    except UnicodeError:  # half of a character, which JSON and UTF-7 can spell
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    return text


def undecodable(place: str, encoding: str, data: bytes = b"", western: bool = True) -> UserError:
    """Return the error for bytes that are not text. `western` is false if few are plain letters."""
    failed, text = codecs.lookup(encoding).name, data.decode("utf-8", "replace")
    beyond_ascii, bad = len(text) - len(text.encode("ascii", "ignore")), text.count("\ufffd")
    if failed == "utf-8" and beyond_ascii > 3 * bad:  # few bytes of other encodings pass for UTF-8
        more = len(re.findall("\ufffd[^\r\n]*", text)) - 1
        lines = f"that line and {more:,} more" if more else "that line"
        return UserError(f"{place} is damaged: the text is UTF-8 but for {lines}. Correct it.")
    uses = {"cp1252": "for Western European text", "latin-1": "likewise"} if western else {}
    uses |= {"gbk": "for Chinese", "cp1251": "for Russian", "utf-8": "for any language"}
    others = (f"{name} {use}" for name, use in uses.items() if codecs.lookup(name).name != failed)
    return UserError(
        f"{place} is not {encoding.upper()} text. Name the encoding that it was saved in, such as "
        f"--encoding {', '.join(others)}. A wrong one may give nonsense with no error."
    )
