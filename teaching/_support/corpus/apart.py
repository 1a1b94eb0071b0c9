"""Messages whose labels are kept apart from them, in the file that --labels names."""

import warnings
from pathlib import Path

from teaching._support.corpus.columns import HINTS
from teaching._support.corpus.folders import walk
from teaching._support.corpus.labels import simplify
from teaching._support.corpus.messages import Message
from teaching._support.corpus.reader import Reader, is_mail
from teaching._support.corpus.table import TABLES, read_table
from teaching._support.corpus.text_files import decode, read_bytes, split_lines
from teaching.errors import UserError


def read_apart(source: Path, labels: Path, reader: Reader) -> list[Message]:
    """Read a folder whose files the labels name, or a file with a message for each line of them."""
    if source.is_dir():
        messages = read_table(labels, reader, folder=source)
        read = set(reader.paths)
        if left := [f.file for f in walk(source, reader) if f.file not in read]:
            note = f"{labels} does not name {len(left):,} of the files, such as {left[0]}"
            warnings.warn(f"{note}. Those were not read.", stacklevel=2)
        return messages
    if source.suffix.lower() in TABLES or is_mail(read_bytes(source, reader.options.encoding)):
        texts = [message.text for message in read_table(source, reader, pool=True)]
    else:
        texts = lines_of(source, reader)  # blank ones too, so that the two files stay in step
    rows = list(enumerate(lines_of(labels, reader), 1))
    if len(rows) == len(texts) + 1 and simplify(rows[0][1].strip('"')) in HINTS:
        del rows[0]  # a header
    if len(rows) != len(texts):
        raise UserError(
            f"{labels} has {len(rows):,} lines, but {source} has {len(texts):,} messages. "
            "The labels need one line for each message, in the same order."
        )
    for (number, label), text in zip(rows, texts):
        if label.strip():
            reader.labels.meet(label, 1, f"{labels}, line {number}")
        elif text.strip():
            raise UserError(f"{labels}, line {number} has no label. Give it one.")
    reader.sentences.append(f"The labels are the lines of {labels.name}, in the same order.")
    return [Message(text, label) for (_, label), text in zip(rows, texts) if label.strip()]


def lines_of(path: Path, reader: Reader) -> list[str]:
    """Return a text file's lines, up to the last that is not blank."""
    reader.admit(path, [path])
    encoding = reader.options.encoding
    return split_lines(path, decode(path, read_bytes(path, encoding), encoding).rstrip())
