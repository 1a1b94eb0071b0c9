"""A file into the texts that it holds, and the record of all that was read for one corpus."""

import codecs
import re
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from teaching._support.corpus.labels import Labels
from teaching._support.corpus.messages import ReadOptions
from teaching._support.corpus.text_files import (
    SIZE_LIMIT,
    check_size,
    read_bytes,
    split_lines,
    tidy,
    undecodable,
)
from teaching._support.progress import Progress, no_progress
from teaching.errors import UserError

# An mbox's "From " line, if any; lines of "Name: value", which may run on; and a blank line, if any
HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){1,1000}(\n)?")
STANDARD = re.compile(
    rb"^(from |(?:from|to|subject|date|received|message-id|mime-version|content-[a-z-]+):)",
    re.MULTILINE,
)
# With no blank line between them, all that is above one of these headers is among the headers.
UP_TO_MIME = re.compile(rb"(?i)[!-9;-~]+:(?:.+\n){1,1000}(?=mime-version:|content-t[a-z-]+:)")


def mended(data: bytes) -> bytes:
    """End each line in LF, drop blank lines at the top, and indent headers that run on."""
    data = data.replace(b"\r\n", b"\n") if b"\n" in data else data.replace(b"\r", b"\n")
    data = data.lstrip(b"\n")
    start = data.find(b"\n") + 1 if data.startswith(b"From ") else 0
    if head := UP_TO_MIME.match(data, start, 100_000):
        indented = re.sub(rb"\n(?![!-9;-~]+:|\s|\Z)", b"\n ", head[0])
        return data[:start] + indented + data[head.end() :]
    return data


def is_mail(data: bytes) -> bool:
    """Say whether a file starts with an e-mail's headers. "URGENT: call me" is only text."""
    headers = HEADERS.match(mended(data[:100_000]))
    if not headers:
        return False
    standard, has_blank_line = len(set(STANDARD.findall(headers[0].lower()))), headers[1]
    needs_decoding = re.match(rb"(?i)subject:.*=\?|content-type:", headers[0])
    return standard > 2 or bool(has_blank_line and (standard == 2 or needs_decoding))


def split_mbox(path: Path, data: bytes) -> Iterator[bytes]:
    """Yield each e-mail of an mbox. A line that starts with "From " may also be part of a body."""
    import mailbox  # here, so that reading a table does not wait for it

    with path.open("rb") as file:
        first_line = file.readline(100_000)
    if not first_line.endswith(b"\n"):  # `mailbox` would take it all for one e-mail
        raise UserError(f"{path} is an mbox whose lines end in CR. Save it with LF or CRLF.")
    # `mailbox` would skip an e-mail that follows a byte-order mark.
    is_marked = first_line.startswith(codecs.BOM_UTF8)
    pieces = [data.partition(b"\nFrom ")[0]] if is_marked else []
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            # Whether `mailbox` drops the blank line at the end depends on the system's line ends.
            piece = box.get_bytes(key, from_=True).rstrip(b"\r\n") + b"\n"
            if pieces and is_mail(piece + b"\n"):
                yield b"\n".join(pieces)
                pieces = []
            pieces.append(piece)
    yield b"\n".join(pieces)


class Reader:
    """Reads the files of one corpus, which share their options, labels and limit on size."""

    def __init__(self, options: ReadOptions, progress: Progress = no_progress) -> None:
        self.options, self.progress = options, progress
        self.labels = Labels(options.spam_labels, options.ham_labels, options.classes)
        self.wants_labels = True  # if not, the messages are new ones, to be labelled
        self.id_column: str | None = None
        self.ids: Sequence[str] = ()  # that column's cells
        self.left_out: set[int] = set()  # the numbers of any new e-mails that are past a limit
        self.paths: list[Path] = []
        self.sentences: list[str] = []  # what was read, for the report
        self.damaged: list[str] = []  # files, or e-mails in an mbox
        self.size = self.characters = self.replaced = 0
        self.share = 0.0, 1.0  # of the files: those that are done, and the present one

    def admit(self, source: Path, files: Sequence[Path]) -> None:
        """Count files against the limit, before any of them is read."""
        self.paths += files
        self.size += sum(file.stat().st_size for file in files)
        check_size(source, self.size)

    def each(
        self, source: Path, files: Sequence[Path], lists: Container[Path] = ()
    ) -> list[list[str]]:
        """Return the texts in each of the files. Those among `lists` have one on each line."""
        self.admit(source, files)
        found = []
        for number, file in enumerate(files):
            self.share = number / len(files), 1 / len(files)
            found.append(self.texts(file, read_bytes(file, self.options.encoding), file in lists))
        return found

    def texts(self, path: Path, data: bytes, lines: bool = False) -> list[str]:
        """Return a file's e-mails. Plain text is one message or, with `lines`, one on each line."""
        self.progress("reading", self.share[0])
        if is_mail(data):
            return list(self.mails(path, mended(data)))
        check_size(path, len(data))
        text = tidy(data.decode(self.options.encoding, "replace"))
        self.count_damage(str(path), data, text)
        if text.startswith("Subject:") and not re.match(".*\nSubject:", text):
            return [text.removeprefix("Subject:").strip()]
        return list(filter(str.strip, split_lines(path, text))) if lines else [text]

    def mails(self, path: Path, data: bytes) -> Iterator[str]:
        """Yield the text of a file's one e-mail, or of each if it is an mbox."""
        from teaching._support.corpus.mail import Mail  # here for the same reason as `mailbox`

        # The data may be only the start of the file, if that is past the limit on size.
        is_mbox = data.startswith(b"From ") and (b"\nFrom " in data or len(data) > SIZE_LIMIT / 2)
        if is_mbox and not path.is_file():
            raise UserError(f"{path} is an mbox, which cannot be read from a pipe. Save it first.")
        done, step = self.share
        for number, raw in enumerate(map(mended, split_mbox(path, data)) if is_mbox else [data], 1):
            place = f"e-mail {number} of {path}" if is_mbox else str(path)
            unescaped = raw.replace(b"\n>From ", b"\nFrom ") if raw[:5] == b"From " else raw
            try:
                mail = Mail(unescaped, self.options.encoding)
            except UserError as error:
                if self.wants_labels:
                    raise UserError(f"{place} {error}. Remove it.") from None
                warnings.warn(f"{place} {error}, so it is left out.", stacklevel=2)
                self.left_out.add(number)
                continue
            self.count_damage(place, raw, text := tidy(mail.text), mail.damaged)
            if not self.wants_labels:  # a new e-mail is labelled, however little of it is left
                self.replaced = 0
            yield text
            done += step * len(raw) / len(data)
            self.progress("reading", min(done, 1))

    def count_damage(self, place: str, data: bytes, text: str, is_damaged: bool = False) -> None:
        """Count the characters that had to be replaced, unless the file came with such marks."""
        self.characters += len(text)
        replaced = max(text.count("\ufffd") - data.count("\ufffd".encode()), 0)
        self.replaced += replaced
        if replaced or is_damaged:
            self.damaged.append(place)

    def finish(self) -> str:
        """Settle the labels, give one note on any damage, and say what was read."""
        if self.replaced > 5 + self.characters / 4:  # no stray bytes, but the wrong encoding
            raise undecodable(self.damaged[0], self.options.encoding, western=False)
        self.labels.settle()
        if count := len(self.damaged):
            kind = "e-mail" if self.damaged[0].startswith("e-mail ") else "file"
            some = f"{count:,} {kind}s, such as " if count > 1 else f"1 {kind}, "
            note = f"{some}{self.damaged[0]}, had damaged parts or bytes that could not be decoded"
            warnings.warn(f"{note}. Such bytes were replaced, and the rest was kept.", stacklevel=2)
        return " ".join([*dict.fromkeys(self.sentences), self.labels.describe()])
