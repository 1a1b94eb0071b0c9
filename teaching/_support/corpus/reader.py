"""A file into the texts that it holds, and the record of all that was read for one corpus."""

import re
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from teaching._support.corpus.labels import Labels
from teaching._support.corpus.messages import ReadOptions
from teaching._support.corpus.text_files import (
    check_size,
    read_bytes,
    split_lines,
    tidy,
    undecodable,
)
from teaching._support.progress import Progress, no_progress
from teaching.errors import UserError

# An mbox's "From " line, if any; lines of "Name: value", which may run on; and a blank line, if any
HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){1,1000}(\r?\n)?")
STANDARD = re.compile(
    rb"^(from |(?:from|to|subject|date|received|message-id|mime-version|content-[a-z-]+):)",
    re.MULTILINE,
)


def is_mail(data: bytes) -> bool:
    """Say whether a file starts with an e-mail's headers. "URGENT: call me" is only text."""
    headers = HEADERS.match(data[:100_000])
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
    pieces = [] if first_line.startswith(b"From ") else [data.partition(b"\nFrom ")[0]]
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            piece = box.get_bytes(key, from_=True)
            if pieces and is_mail(piece + b"\n"):
                yield b"\n".join(pieces)
                pieces = []
            pieces.append(piece)
    yield b"\n".join(pieces)


class Reader:
    """Reads the files of one corpus, which share their options, labels and limit on size."""

    def __init__(self, options: ReadOptions, progress: Progress = no_progress) -> None:
        self.options, self.progress = options, progress
        self.labels = Labels(options.spam_labels, options.ham_labels)
        self.wants_labels = True
        self.paths: list[Path] = []
        self.sentences: list[str] = []  # what was read, for the report
        self.damaged: list[Path] = []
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
        mail = data if b"\n" in data else data.replace(b"\r", b"\n")  # old Macs end a line in CR
        if is_mail(mail):
            texts = list(map(tidy, self.mails(path, mail)))
        else:
            check_size(path, len(data))
            text = tidy(data.decode(self.options.encoding, "replace"))
            if text.startswith("Subject:") and not re.match(".*\nSubject:", text):
                texts = [text.removeprefix("Subject:").strip()]
            else:
                texts = list(filter(str.strip, split_lines(path, text))) if lines else [text]
        self.count_damage(path, data, texts)
        return texts

    def mails(self, path: Path, data: bytes) -> Iterator[str]:
        """Yield the text of a file's one e-mail, or of each if it is an mbox."""
        from teaching._support.corpus.mail import mail_text  # here for the same reason as `mailbox`

        is_mbox = data.startswith(b"From ") and b"\nFrom " in data
        if is_mbox and not path.is_file():
            raise UserError(f"{path} is an mbox, which cannot be read from a pipe. Save it first.")
        done, step = self.share
        for number, mail in enumerate(split_mbox(path, data) if is_mbox else [data], 1):
            unescaped = mail.replace(b"\n>From ", b"\nFrom ") if mail[:5] == b"From " else mail
            try:
                yield mail_text(unescaped, self.options.encoding)
            except UserError as error:
                raise UserError(f"{path}, e-mail {number}, {error}. Remove it.") from None
            done += step * len(mail) / len(data)
            self.progress("reading", min(done, 1))

    def count_damage(self, path: Path, data: bytes, texts: Sequence[str]) -> None:
        """Count the characters that had to be replaced, unless the file came with such marks."""
        self.characters += sum(map(len, texts))
        replaced = sum(text.count("\ufffd") for text in texts)
        if replaced and replaced > (given := data.count("\ufffd".encode())):
            self.replaced += replaced - given
            self.damaged.append(path)

    def finish(self) -> str:
        """Give one note on damaged files, and return the sentences that say what was read."""
        if self.replaced > 5 + self.characters / 4:  # no stray bytes, but the wrong encoding
            raise undecodable(str(self.damaged[0]), self.options.encoding, western=False)
        if self.damaged:
            files = f"{len(self.damaged):,} files, such as " if self.damaged[1:] else "1 file, "
            note = f"{files}{self.damaged[0]}, had bytes that could not be decoded"
            warnings.warn(f"{note}. Those bytes were replaced.", stacklevel=2)
        return " ".join([*dict.fromkeys(self.sentences), self.labels.describe()])
