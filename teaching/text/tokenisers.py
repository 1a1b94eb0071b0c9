"""Tokenisers: each cuts a message into the tokens that a model counts."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from teaching.text import porter
from teaching.text.scripts import add_spaces, compose, drop_invisible, fold_look_alikes, marks_for
from teaching.text.stop_words import STOP_WORDS

PIECE = re.compile(r"[^\s.,:\-–—]+")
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
    """Give one spelling to letter case, accents and apostrophes, and drop what is invisible.

    An underscore becomes a space.
    """
    text = compose(drop_invisible(text)).lower()
    return text.replace("’", "'").replace("\x92", "'").replace("_", " ")


@lru_cache
def word_pattern(marks: str) -> re.Pattern[str]:
    """Return the pattern of a word: letters, digits and these marks, with apostrophes inside."""
    run = rf"\w[\w{marks}]*"
    return re.compile(f"{run}(?:'{run})*")


def split_words(text: str) -> list[str]:
    """Return the runs of letters and digits, keeping an apostrophe inside a word.

    Start with `normalise`. Text in an alphabet such as English's needs no other preparation.

    >>> split_words("You WON’T win £100!")
    ['you', "won't", 'win', '100']
    """
    text = add_spaces(normalise(text))  # Chinese and Japanese have no spaces of their own
    return word_pattern(marks_for(text)).findall(text)


def words_and_pairs(text: str) -> list[str]:
    """Return the words, and then each pair of adjacent words, which keeps some of their order.

    >>> words_and_pairs("Not good, sadly")
    ['not', 'good', 'sadly', 'not good', 'good sadly']
    """
    words = split_words(text)
    return words + [f"{first} {second}" for first, second in pairwise(words)]


def split_pieces(text: str) -> list[str]:
    """Lower-case the text and cut it at white space, dots, commas, colons and dashes.

    The dashes are -, – and —. No piece is empty.

    >>> split_pieces("Re: half-price, today!")
    ['re', 'half', 'price', 'today!']
    """
    return PIECE.findall(text.lower())


def preprocess(text: str) -> list[str]:
    """Prepare a message for the networks: cut it up, drop the stop words, stem the rest.

    That is `split_pieces`, STOP_WORDS and `cached_stem`. A stem that comes out empty is dropped.

    >>> preprocess("You are winning the prizes.")
    ['win', 'prize']
    """
    stems = [cached_stem(piece) for piece in split_pieces(text) if piece not in STOP_WORDS]
    return [stem for stem in stems if stem]


@lru_cache
def rich_pattern(marks: str) -> re.Pattern[str]:
    """Return the pattern of a word that has no digits, a run of 9s, or any other one character."""
    run = rf"[^\W9]+(?:[{marks}]+[^\W9]*)*" if marks else r"[^\W9]+"
    return re.compile(rf"{run}(?:'{run})*|9+|\S")


def mask_digits(text: str) -> str:
    """Return the text with one spelling and single spaces, and every digit written as 9."""
    return DIGIT.sub("9", " ".join(normalise(text).split()))


def rich_features(text: str) -> list[str]:
    """Return what is present, once each: words, and all that `split_words` throws away.

    A filter will never meet the same phone number again, but it will meet another of 11 digits, so
    every digit is written as 9. A number or a symbol also pairs with the token on either side. Last
    come two bands: how many digits there are (in powers of 2), and the length (in steps of 20).

    >>> rich_features("WIN £500")
    ['win', '£', '999', 'win £', '£ 999', 'WIN', '<digits 2+>', '<length 0+>']
    """
    text = fold_look_alikes(drop_invisible(text))
    masked = mask_digits(text)
    return features_of(rich_pattern(marks_for(masked)).findall(add_spaces(masked)), masked, text)


def features_of(tokens: list[str], masked: str, text: str) -> list[str]:
    """Return the tokens, their pairs, the words in capitals and the two bands, once each."""
    if not tokens:
        return []
    pairs = [f"{a} {b}" for a, b in pairwise(tokens) if not (a[0].isalpha() and b[0].isalpha())]
    digits = masked.count("9")
    digit_band = f"<digits {2 ** (digits.bit_length() - 1)}+>" if digits else "<no digits>"
    length_band = f"<length {min(len(masked) // 20 * 20, 200)}+>"
    return list(dict.fromkeys([*tokens, *pairs, *CAPITALS.findall(text), digit_band, length_band]))


# A saved model holds one of these names, so a change to a tokeniser needs a migration.
TOKENISERS: dict[str, Callable[[str], list[str]]] = {
    "prepared": str.split,  # for text that was tokenised already
    "spaces": split_on_spaces,
    "words": split_words,
    "pairs": words_and_pairs,
    "stems": preprocess,
    "rich": rich_features,
}
