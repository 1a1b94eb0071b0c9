"""Labelled messages, from the files that people really have. Start with sources.py.

A table goes through text_files.py (bytes to lines), rows.py (lines to cells), layout.py (where the
messages start), columns.py (which is the text, and which the label) and table.py. A folder goes
through folders.py (which file has which label), reader.py (a file to its texts) and mail.py.
Once every file is read, labels.py settles what each label means.
"""

from teaching._support.corpus.messages import Corpus, Message, ReadOptions
from teaching._support.corpus.sources import load, load_split, read_texts

__all__ = ["Corpus", "Message", "ReadOptions", "load", "load_split", "read_texts"]
