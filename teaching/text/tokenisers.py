"""Tokenisers: each cuts a message into the tokens that a model counts."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from teaching.text import porter
from teaching.text.stop_words import STOP_WORDS

WORD = re.compile(r"\w+(?:'\w+)*")
PIECE = re.compile(r"[^\s.,:\-–—]+")
RICH_TOKEN = re.compile(r"[^\W9]+(?:'[^\W9]+)*|9+|\S")  # a word, a masked number, or a mark
CAPITALS = re.compile(r"[A-Z][A-Z]+")
DIGIT = re.compile(r"\d")

cached_stem = lru_cache(maxsize=100_000)(porter.stem)  # most words come again and again


def split_on_spaces(text: str) -> list[str]:
    """Lower-case the text and cut it at white space.

    >>> split_on_spaces("Win CASH, now!")
    ['win', 'cash,', 'now!']
    """
    return text.lower().split()


def normalise(text: str) -> str:
    """Give one spelling to letter case, accents and apostrophes. An underscore becomes a space."""
    text = unicodedata.normalize("NFC", text).lower()
    return text.replace("’", "'").replace("\x92", "'").replace("_", " ")


def split_words(text: str) -> list[str]:
    """Return the runs of letters and digits, keeping an apostrophe inside a word.

    >>> split_words("You WON’T win £100!")
    ['you', "won't", 'win', '100']
    """
    return WORD.findall(normalise(text))


def split_pieces(text: str) -> list[str]:
    """Lower-case the text and cut it at white space, dots, commas, colons and dashes.

    >>> split_pieces("Re: half-price, today!")
    ['re', 'half', 'price', 'today!']
    """
    return PIECE.findall(text.lower())


def preprocess(text: str) -> list[str]:
    """Prepare a message for the networks: cut it up, drop the stop words, stem the rest.

    >>> preprocess("You are winning the prizes.")
    ['win', 'prize']
    """
    stems = [cached_stem(piece) for piece in split_pieces(text) if piece not in STOP_WORDS]
    return [stem for stem in stems if stem]


def rich_features(text: str) -> list[str]:
    """Return what is present, once each: words, and all that `split_words` throws away.

    A filter will never meet the same phone number again, but it will meet another of 11 digits, so
    every digit is written as 9. A number or a mark also pairs with the token on either side. Last
    come two bands: how many digits there are (in powers of 2), and the length (in steps of 20).

    >>> rich_features("WIN £500")
    ['win', '£', '999', 'win £', '£ 999', 'WIN', '<digits 2+>', '<length 0+>']
    """
    masked, digits = DIGIT.subn("9", " ".join(normalise(text).split()))
    tokens = RICH_TOKEN.findall(masked)
    if not tokens:
        return []
    pairs = [f"{a} {b}" for a, b in pairwise(tokens) if not (a[0].isalpha() and b[0].isalpha())]
    digit_band = f"<digits {2 ** (digits.bit_length() - 1)}+>" if digits else "<no digits>"
    length_band = f"<length {min(len(masked) // 20 * 20, 200)}+>"
    return list(dict.fromkeys([*tokens, *pairs, *CAPITALS.findall(text), digit_band, length_band]))


# A saved model holds one of these names, so a tokeniser that changes needs a new name.
TOKENISERS: dict[str, Callable[[str], list[str]]] = {
    "prepared": str.split,  # for text that was tokenised already
    "spaces": split_on_spaces,
    "words": split_words,
    "stems": preprocess,
    "rich": rich_features,
}
