"""Bringing a file of an earlier format up to date, so that it predicts exactly as it did.

A model knows only the tokens that it was trained on. So where a tokeniser has changed, a filter
from an older file keeps the older one, under another name.

- In format 1, "words" and "rich" cut a word at a combining mark, and took a run of Chinese for one
  word.
- In formats 1 and 2 they kept invisible characters, and "rich" did not fold look-alike letters. The
  classes were always spam and ham.
"""

from collections.abc import Callable

from teaching._support.report import Json
from teaching.classifier import LABELS
from teaching.text.scripts import add_spaces, compose, marks_for
from teaching.text.tokenisers import DIGIT, TOKENISERS, features_of, rich_pattern, word_pattern

JOINERS = "\u200c\u200d"  # format 2 took these two invisible characters for part of a word


def normalised(text: str) -> str:
    """Return the text as formats 1 and 2 spelt it, with its invisible characters."""
    return compose(text).lower().replace("’", "'").replace("\x92", "'").replace("_", " ")


def masked(text: str) -> str:
    """Return the same with single spaces, and every digit written as 9."""
    return DIGIT.sub("9", " ".join(normalised(text).split()))


def words_of_format_1(text: str) -> list[str]:
    """Return the runs of letters and digits, with no care for any script."""
    return word_pattern("").findall(normalised(text))


def rich_of_format_1(text: str) -> list[str]:
    """Return the rich features, with no care for any script."""
    plain = masked(text)
    return features_of(rich_pattern("").findall(plain), plain, text)


def words_of_format_2(text: str) -> list[str]:
    """Return the words, cut at any invisible character but a joiner."""
    plain = add_spaces(normalised(text))
    return word_pattern(marks_for(plain) + JOINERS).findall(plain)


def rich_of_format_2(text: str) -> list[str]:
    """Return the rich features, with invisible characters and look-alike letters as they are."""
    plain = masked(text)
    tokens = rich_pattern(marks_for(plain) + JOINERS).findall(add_spaces(plain))
    return features_of(tokens, plain, text)


EVERY_TOKENISER: dict[str, Callable[[str], list[str]]] = {
    **TOKENISERS,
    "words-1": words_of_format_1,
    "rich-1": rich_of_format_1,
    "words-2": words_of_format_2,
    "rich-2": rich_of_format_2,
}


def from_older_format(saved: Json) -> Json:
    """Return the contents of a file of format 1 or 2 as format 3 would hold them."""
    tokeniser = saved["tokeniser"]
    if tokeniser in ("words", "rich"):
        tokeniser += f"-{saved['version']}"
    return saved | {"version": 3, "tokeniser": tokeniser, "classes": LABELS}
