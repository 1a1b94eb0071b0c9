"""The many ways in which files say "spam" and "ham"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from teaching.classifier import HAM, LABELS, SPAM
from teaching.errors import UserError

WORDS = {
    **dict.fromkeys(["spam", "scam", "smishing", "smish", "phishing", "phish"], SPAM),
    **dict.fromkeys(["malicious", "junk", "fraud", "phishingemail"], SPAM),
    **dict.fromkeys(["ham", "legitimate", "legit", "benign", "normal", "safe", "safeemail"], HAM),
}
WORDS |= {no + word: HAM for no in ("no", "non", "not") for word in WORDS if WORDS[word] == SPAM}
FLAGS = dict.fromkeys(["1", "true", "t", "yes", "y"], SPAM)
FLAGS |= dict.fromkeys(["0", "false", "f", "no", "n"], HAM)
NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?(e[+-]?\d+)?")


@lru_cache(maxsize=1024)
def simplify(cell: str) -> str:
    """Give one spelling to a label or a column's name.

    >>> simplify(" Non-Spam"), simplify("1.0")
    ('nonspam', '1')
    """
    cell = cell.strip()[:100].casefold()
    if NUMBER.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.15g}"
    return re.sub(r"[\s_?-]", "", cell) or cell


def words_in(name: str) -> list[str]:
    """Cut the name of a file or a folder into words.

    >>> words_in("easy_ham_2"), words_in("Non-SpamTest"), words_in("spamtrain")
    (['easy', 'ham'], ['nonspam', 'test'], ['spam', 'train'])
    """
    name = re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()
    name = re.sub("(?<![a-z])(no[nt]?)[-_ ]+", r"\1", name)  # "non" belongs to the next word
    name = re.sub("(?<=am)(?=train|test)", " ", name)
    return re.findall(r"[^\W\d_]+", name)


def listed(names: Iterable[str], most: int = 8) -> str:
    """Join distinct names for a sentence, leaving out all but the first few.

    >>> listed("abca"), listed("abcd", most=2)
    ('a, b and c', 'a, b and 2 more')
    """
    names = [name[:60] for name in dict.fromkeys(names)]
    if len(names) > most:
        names[most:] = [f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def simplified(given: object) -> set[str]:
    """Give one spelling to each of the user's labels, be they many or one, and text or numbers."""
    many = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return {simplify(str(label)) for label in many if label not in (None, "")}


class Labels:
    """Knows what each label means. The user's spam labels replace the built-in ones."""

    def __init__(self, spam: object = (), ham: object = ()) -> None:
        self.spam, self.ham = simplified(spam), simplified(ham)
        if both := self.spam & self.ham:
            raise UserError(f"{min(both)!r} is in both --spam-labels and --ham-labels.")
        known = {key: y for key, y in (WORDS | FLAGS).items() if y == HAM or not self.spam}
        self.meanings = known | dict.fromkeys(self.ham, HAM) | dict.fromkeys(self.spam, SPAM)
        self.seen: dict[str, str] = {}  # each value in the files so far, and its first spelling

    def meaning(self, cell: str) -> str | None:
        """Return SPAM or HAM, or None for an unknown label."""
        return self.meanings.get(simplify(cell))

    def is_label(self, cell: str) -> bool:
        """Say whether the cell could be a label."""
        key = simplify(cell)
        return key in self.meanings or key in WORDS or key in FLAGS

    def is_word(self, cell: str) -> bool:
        """Say whether the cell can only be a label. A flag, such as 1 or yes, could be anything."""
        key = simplify(cell)
        return self.is_label(cell) and key not in FLAGS and not NUMBER.fullmatch(key)

    def meet(self, values: Iterable[str]) -> None:
        """Note a file's labels. If all the files have just one besides the user's, that is ham."""
        for value in values:
            self.seen.setdefault(simplify(value), value.strip())
        others = self.seen.keys() - self.spam - {""}
        if self.spam and not self.ham and len(others) == 1 and not others & WORDS.keys():
            self.meanings[others.pop()] = HAM

    def describe(self) -> str:
        """Say which of the values meant spam, and which ham."""
        spam, ham = (
            listed(f'"{self.seen[key]}"' for key in sorted(self.seen) if self.meaning(key) == label)
            for label in LABELS
        )
        return f"{spam or 'Nothing'} meant spam, and {ham or 'nothing'} meant ham."
