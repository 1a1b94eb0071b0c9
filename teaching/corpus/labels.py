"""The many ways in which files say "spam" and "ham"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from teaching.classifier import HAM, SPAM
from teaching.errors import UserError

WORDS = {
    **dict.fromkeys(["spam", "scam", "smishing", "smish", "phishing", "phish"], SPAM),
    **dict.fromkeys(["malicious", "junk", "fraud", "phishingemail"], SPAM),
    **dict.fromkeys(["ham", "nonspam", "notspam", "nospam", "nonscam", "notscam"], HAM),
    **dict.fromkeys(["nonmalicious", "legitimate", "legit", "benign", "normal"], HAM),
    **dict.fromkeys(["safe", "safeemail"], HAM),
}
FLAGS = dict.fromkeys(["1", "true", "t", "yes", "y"], SPAM)
FLAGS |= dict.fromkeys(["0", "false", "f", "no", "n"], HAM)
NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?(e[+-]?\d+)?")
LONGEST = 60  # characters in a label or a column's name


def simplify(cell: str) -> str:
    """Give one spelling to a label or a column's name.

    >>> simplify(" Non-Spam"), simplify("1.0")
    ('nonspam', '1')
    """
    return cell if len(cell) > LONGEST else simplify_short(cell)


@lru_cache(maxsize=1024)
def simplify_short(cell: str) -> str:
    """Do the work of `simplify`, once for a label that is on every row."""
    cell = cell.strip().casefold()
    if NUMBER.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.15g}"
    return re.sub(r"[\s_-]", "", cell)


class Labels:
    """Knows what each label means. The user's spam labels replace the built-in ones."""

    def __init__(self, spam: Sequence[str] = (), ham: Sequence[str] = ()) -> None:
        self.spam, self.ham = set(map(simplify, spam)), set(map(simplify, ham))
        if both := self.spam & self.ham:
            raise UserError(f"{min(both)!r} is in both --spam-labels and --ham-labels.")
        known = {key: label for key, label in (WORDS | FLAGS).items() if label == HAM or not spam}
        self.meanings = known | dict.fromkeys(self.ham, HAM) | dict.fromkeys(self.spam, SPAM)

    def meaning(self, cell: str) -> str | None:
        """Return SPAM or HAM, or None for an unknown label."""
        return self.meanings.get(simplify(cell))

    def is_word(self, cell: str) -> bool:
        """Say whether the cell can only be a label. A flag, such as 1 or yes, could be anything."""
        key = simplify(cell)
        return key in WORDS or key in self.spam or key in self.ham

    def is_label(self, cell: str) -> bool:
        """Say whether the cell looks like a label."""
        return self.is_word(cell) or simplify(cell) in FLAGS

    def in_row(self, cells: Sequence[str]) -> bool:
        """Say whether the row could be a labelled message."""
        return len(cells) > 1 and any(map(self.is_label, cells))

    def learn_ham(self, columns: Iterable[Iterable[str]]) -> None:
        """If the user's spam labels have no known ham beside them, take the commonest other."""
        tallies = [Counter(map(simplify, column)) for column in columns]
        tally = max(tallies, key=lambda tally: sum(tally[key] for key in self.spam))
        others = [key for key, _ in tally.most_common() if key and key not in self.spam]
        if others and self.spam & set(tally) and HAM not in map(self.meanings.get, others):
            self.ham.add(others[0])
            self.meanings[others[0]] = HAM
