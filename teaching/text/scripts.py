"""What a tokeniser has to know about writing that is not English.

A combining mark, such as an accent or a Hindi vowel sign, belongs to the letter before it, though
a regular expression's \\w does not match it. Chinese and Japanese put no spaces between words.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby, pairwise

# Fillers and variation selectors are invisible too, though they are not format characters.
FILLERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
UNSPACED = re.compile(  # a run of Japanese kana, or of Chinese characters
    "[\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+"
)
MANY_MARKS = re.compile(r"[^\w\x00-\x7f]{30,}")  # or other symbols, which it leaves as they are


def drop_invisible(text: str) -> str:
    r"""Leave out the characters that nobody sees, which a spammer can hide inside a word.

    >>> drop_invisible("fr\u200bee pri\xadze")
    'free prize'
    """
    if text.isascii():
        return text
    invisible = [c for c in set(text) if unicodedata.category(c) == "Cf" or FILLERS.match(c)]
    return text.translate(dict.fromkeys(map(ord, invisible))) if invisible else text


def fold_look_alikes(text: str) -> str:
    """Write bold, wide or circled letters as plain ones, which gives Unicode's form NFKC.

    >>> fold_look_alikes("𝐅𝐑𝐄𝐄 ｃａｓｈ")
    'FREE cash'
    """
    if text.isascii():
        return text
    return compose(text.translate({ord(c): unicodedata.normalize("NFKD", c) for c in set(text)}))


def is_mark(character: str) -> bool:
    """Say whether the character is part of the letter before it."""
    return unicodedata.category(character).startswith("M")


@cache
def marks_in_block(block: int) -> str:
    """Return the marks in one block of 256 characters, which is enough for most alphabets."""
    return "".join(filter(is_mark, map(chr, range(256 * block, 256 * block + 256))))


def marks_for(text: str) -> str:
    """Return the marks of every block from which the text has one.

    Most texts in one language so get the same answer, and its pattern is compiled only once.
    """
    if text.isascii():
        return ""
    blocks = {ord(character) // 256 for character in set(text) if is_mark(character)}
    return "".join(map(marks_in_block, sorted(blocks)))


def compose(text: str) -> str:
    r"""Give an accented letter one spelling, whether it was typed as one character or as two.

    >>> compose("cafe\u0301") == "caf\xe9"
    True
    """

    def in_order(marks: re.Match[str]) -> str:
        # `normalize` would sort a run of n marks too, but in n² steps.
        apart = "".join(unicodedata.normalize("NFD", character) for character in marks[0])
        runs = groupby(apart, lambda character: unicodedata.combining(character) > 0)
        return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)

    return text if text.isascii() else unicodedata.normalize("NFC", MANY_MARKS.sub(in_order, text))


def add_spaces(text: str) -> str:
    """Write each character of Chinese or Japanese as a word, and each pair of neighbours too.

    >>> add_spaces("中奖了!").split()
    ['中', '中奖', '奖', '奖了', '了', '!']
    """

    def apart(match: re.Match[str]) -> str:
        run = match[0]
        return "".join(f" {one} {one}{two}" for one, two in pairwise(run)) + f" {run[-1]} "

    return text if text.isascii() else UNSPACED.sub(apart, text)
