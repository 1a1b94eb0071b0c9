"""The public names for reading labelled messages."""

from teaching._support.corpus import Corpus, Message, ReadOptions, load, load_split, read_texts

__all__ = ["Corpus", "Message", "ReadOptions", "load", "load_split", "read_texts"]
