"""E-mail files as documents."""

import os
from pathlib import Path

from teaching._support.corpus.folders import walk
from teaching._support.corpus.messages import ReadOptions
from teaching._support.corpus.reader import Reader
from teaching.linked_list.document import Document
from teaching.text.tokenisers import split_on_spaces


def read_document(path: str | Path, encoding: str = "utf-8") -> Document:
    """Read one e-mail, which is raw mail or plain text."""
    path, reader = Path(os.path.expanduser(path)), Reader(ReadOptions(encoding))
    (texts,) = reader.each(path, [path])
    reader.finish()
    return Document(split_on_spaces("\n".join(texts)))


def read_documents(source: str | Path, encoding: str = "utf-8") -> list[Document]:
    """Read every e-mail in a folder, or every one that a file list names."""
    source, reader = Path(os.path.expanduser(source)), Reader(ReadOptions(encoding))
    each = reader.each(source, [found.file for found in walk(source, reader)])
    reader.finish()
    return [Document(split_on_spaces(text)) for texts in each for text in texts]
