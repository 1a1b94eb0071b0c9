"""Bringing a file of an earlier format up to date, so that it predicts exactly as it did.

Format 1 differs from format 2 only in two tokenisers. Its "words" and "rich" cut a word at a
combining mark, and took a run of Chinese for one word. A model knows only the tokens that it was
trained on, so a filter from such a file keeps its tokeniser, under another name.
"""

from collections.abc import Callable

from teaching._support.report import Json
from teaching.text.tokenisers import (
    TOKENISERS,
    features_of,
    mask_digits,
    normalise,
    rich_pattern,
    word_pattern,
)


def words_of_format_1(text: str) -> list[str]:
    """Return the runs of letters and digits, with no care for any script."""
    return word_pattern("").findall(normalise(text))


def rich_of_format_1(text: str) -> list[str]:
    """Return the rich features, with no care for any script."""
    masked = mask_digits(text)
    return features_of(rich_pattern("").findall(masked), masked, text)


RENAMED = {"words": "words-1", "rich": "rich-1"}
EVERY_TOKENISER: dict[str, Callable[[str], list[str]]] = {
    **TOKENISERS,
    "words-1": words_of_format_1,
    "rich-1": rich_of_format_1,
}


def from_format_1(saved: Json) -> Json:
    """Return the contents of a format 1 file as format 2 would hold them."""
    return saved | {"version": 2, "tokeniser": RENAMED.get(saved["tokeniser"], saved["tokeniser"])}
