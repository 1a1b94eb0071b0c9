"""What the labels in files mean: the many ways to say "spam" and "ham", or classes of their own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from teaching.classifier import HAM, LABELS, MOST_CLASSES, SPAM, UNDECIDED
from teaching.errors import UserError

WORDS = {
    **dict.fromkeys(["spam", "scam", "smishing", "smish", "phishing", "phish"], SPAM),
    **dict.fromkeys(["malicious", "junk", "fraud", "phishingemail"], SPAM),
    **dict.fromkeys(["ham", "legitimate", "legit", "benign", "normal", "safe", "safeemail"], HAM),
}
WORDS |= {no + word: HAM for no in ("no", "non", "not") for word in WORDS if WORDS[word] == SPAM}
FLAGS = dict.fromkeys(["1", "true", "t", "yes", "y"], SPAM)
FLAGS |= dict.fromkeys(["0", "false", "f", "no", "n"], HAM)
KNOWN = WORDS | FLAGS
NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?(e[+-]?\d+)?")
FEWEST = 3  # messages: a name that has fewer is likelier a slip than a class


@lru_cache(maxsize=1024)
def simplify(cell: str) -> str:
    """Give one spelling to a label or a column's name.

    >>> simplify(" Non-Spam"), simplify("1.0"), simplify("A-")
    ('nonspam', '1', 'a-')
    """
    cell = normalize("NFKC", cell.strip()[:100]).casefold()  # macOS stores é in names as two
    if NUMBER.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.15g}"
    return re.sub(r"(?<=[^\W\d])([\s_-]+(?=\w)| ?\?$)", "", cell)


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


def as_typed(option: str, names: Iterable[str]) -> str:
    """Write an option with a list of names, so that it can be pasted into a shell.

    >>> as_typed("--classes", ["-1", "1"]), as_typed("--classes", ["so so", "good"])
    ('--classes=-1,1', '--classes "so so,good"')
    """
    value = ",".join(names)
    gap = "=" if value.startswith("-") else " "
    return option + gap + (value if re.fullmatch(r"[\w,.+-]+", value) else f'"{value}"')


def given_labels(given: object) -> list[str]:
    """Return the user's labels, be they many or one, and text or numbers."""
    many = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [str(label).strip() for label in many if label not in (None, "")]


class Labels:
    """Counts the labels in all the files of a corpus, and then settles what each means."""

    def __init__(self, spam: object = (), ham: object = (), classes: object = ()) -> None:
        self.spam, self.ham = (set(map(simplify, given_labels(given))) for given in (spam, ham))
        self.classes = tuple(given_labels(classes))
        if both := self.spam & self.ham:
            raise UserError(f"{min(both)!r} is in both --spam-labels and --ham-labels.")
        known = {key: y for key, y in KNOWN.items() if y == HAM or not self.spam}
        self.meanings = known | dict.fromkeys(self.ham, HAM) | dict.fromkeys(self.spam, SPAM)
        if self.classes:
            self.meanings = {simplify(name): name for name in self.classes}
            if self.spam or self.ham:
                raise UserError("--classes cannot go with --spam-labels or --ham-labels.")
            if not 2 <= len(self.meanings) == len(self.classes) <= MOST_CLASSES:
                raise UserError(f"--classes needs from 2 to {MOST_CLASSES} different names.")
        self.counts: Counter[str] = Counter()  # these three are keyed by `simplify`
        self.spellings: dict[str, set[str]] = defaultdict(set)
        self.places: dict[str, str] = {}  # where each first occurs
        self.otherwise = ""  # what else may cure an unknown label in these files

    def meaning(self, cell: str) -> str | None:
        """Return the class, or None for a label that is not known so far."""
        return self.meanings.get(simplify(cell))

    def is_label(self, cell: str) -> bool:
        """Say whether the cell could be a label."""
        key = simplify(cell)
        return key in self.meanings or key in KNOWN or key in self.counts

    def is_word(self, cell: str) -> bool:
        """Say whether the cell can only be a label. A flag, such as 1 or yes, could be anything."""
        key = simplify(cell)
        return self.is_label(cell) and key not in FLAGS and not NUMBER.fullmatch(key)

    def meet(self, label: str, count: int, place: str) -> None:
        """Count the messages that have a label. `place` is such as "table.csv, line 9"."""
        key = simplify(label)
        self.counts[key] += count
        self.spellings[key].add(" ".join(normalize("NFKC", label).split()))
        self.places.setdefault(key, place)
        if len(self.counts) > MOST_CLASSES and key not in self.meanings:
            raise UserError(
                f"{place} is over the limit of {MOST_CLASSES} classes. The labels, "
                f"{listed(map(self.name, self.counts), 3)}, may be identifiers.{self.otherwise}"
            )

    def name(self, key: str) -> str:
        """Return a label as it is written or, if that varies, in lower case."""
        spellings = self.spellings[key]
        return min(spellings) if len(spellings) == 1 else min(sorted(spellings), key=len).lower()

    def settle(self) -> None:
        """Give a meaning to every label that was met, or refuse those that are in doubt."""
        keys = list(self.counts)
        unknown = [key for key in keys if key not in self.meanings]
        others = set(keys) - self.spam
        are_numbers = len(keys) > 2 and all(map(NUMBER.fullmatch, keys))
        if self.spam and not self.ham and len(others) == 1 and not others & WORDS.keys():
            self.meanings[others.pop()] = HAM
        elif unknown and (self.spam or self.ham or self.classes):
            raise self.doubt(unknown, "which the options do not list")
        elif unknown and not are_numbers and KNOWN.keys() & keys:
            raise self.doubt(unknown, "which means neither spam nor ham")
        elif unknown:
            if rare := [key for key in keys if self.counts[key] < FEWEST]:
                raise self.doubt(rare, f"but a class needs {FEWEST} messages")
            self.meanings = {key: self.name(key) for key in keys}
        if UNDECIDED in map(simplify, self.meanings.values()):
            raise UserError(f'no class can be called "{UNDECIDED}", which is the answer in a tie.')

    def doubt(self, keys: Sequence[str], why: str) -> UserError:
        """Return the error that lists every label, and the options that would settle them."""
        key = min(keys, key=self.counts.__getitem__)  # the rarest is the likeliest slip
        names = {key: self.name(key) for key, _ in self.counts.most_common()}
        spam = [key for key in names if key in self.spam or KNOWN.get(key) == SPAM]
        spam = [key for key in spam if key not in self.ham] or [key]
        first, rest = [names[k] for k in spam], [names[k] for k in names if k not in spam]
        advice = "Correct it, or merge the labels with --spam-labels and --ham-labels"
        if rest and min(self.counts.values()) > 1:  # one message alone cannot be split
            keep = as_typed("--classes", first + rest)
            merge = f"{as_typed('--spam-labels', first)} {as_typed('--ham-labels', rest)}"
            advice = f"Correct it, or keep each label with {keep}, or merge them with {merge}"
        counts = listed((f"{names[key][:40]} {self.counts[key]:,}" for key in names), MOST_CLASSES)
        return UserError(
            f"{self.places[key]} has the label {names[key][:40]!r}, {why}. "
            f"The labels and their counts are: {counts}. {advice}.{self.otherwise}"
        )

    def describe(self) -> str:
        """Say which of the values meant spam and which ham, or else that each is a class."""
        if self.classes or not set(self.meanings.values()) <= set(LABELS):
            return "Each label is a class."
        spam, ham = (
            listed(f'"{self.name(key)}"' for key in sorted(self.counts) if self.meaning(key) == y)
            for y in LABELS
        )
        said = f"{spam or 'Nothing'} meant spam, and {ham or 'nothing'} meant ham."
        is_binary = self.counts.keys() == {"0", "1"} and not self.spam
        return said + " To keep those names, add --classes 1,0." * is_binary
