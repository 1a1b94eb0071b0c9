"""Which row is the header, which column the text, and which the label? The labels reveal it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import TypeVar

from teaching.corpus.labels import WORDS, Labels, simplify
from teaching.corpus.messages import ReadOptions
from teaching.corpus.rows import Row
from teaching.errors import UserError

Item = TypeVar("Item")
PREPARED = "textpreprocessed"
SURE_TEXT_NAMES = {"text", "textoriginal", "message", "messages", "body", "content", "msg", "v2"}
SURE_TEXT_NAMES |= set(
    map("".join, product(["sms", "mail", "email", "message"], ["text", "body", "content"]))
)
TEXT_NAMES = SURE_TEXT_NAMES | {PREPARED, "email", "mail", "sms", "comment", "tweet", "sentence"}
SURE_LABEL_NAMES = {"label", "labels", "class"}
LABEL_NAMES = SURE_LABEL_NAMES | {"category", "type", "target", "v1", "y", "spam/ham", "ham/spam"}
LABEL_NAMES |= {"emailtype", "labelnum", "classification", *WORDS, *(f"is{w}" for w in WORDS)}


def mostly(test: Callable[[Item], object], items: Sequence[Item]) -> bool:
    """Say whether more than half of the items pass the test."""
    return sum(map(bool, map(test, items))) > len(items) / 2


def known_names(cells: Sequence[str], options: ReadOptions) -> int:
    """Count the columns that this row names, if it is a header: 0, or text or label, or both."""
    names = set(map(simplify, cells))
    wanted = (TEXT_NAMES, options.text_column), (LABEL_NAMES, options.label_column)
    return sum(
        bool(names & known) or bool(given and not given.isdecimal() and simplify(given) in names)
        for known, given in wanted
    )


def find_header(
    rows: Sequence[Row], first: int, options: ReadOptions, labels: Labels, pool: bool
) -> int | None:
    """Return the header's position. `first` is that of the first row that holds a label.

    A header names both columns, or failing that, it names one and comes before any label. A
    column may be called "Spam", and a title may hold a 1, so `first` itself is only a guide.
    """
    for number, (_, cells) in enumerate(rows[: min(first + 5, 50)]):
        given = any(cell == options.label_column and not cell.isdecimal() for cell in cells)
        named = given or known_names(cells, options) == 2
        if named and (number <= first or not labels.in_row(cells)):
            return number
    for number, (_, cells) in enumerate(rows[: min(first, 50)]):
        if known_names(cells, options) and (pool or sum(map(bool, cells)) > 1):
            return number
    return None


def chosen_column(option: str, given: str, names: Sequence[str]) -> int:
    """Return the position of the column that the user named or numbered."""
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for choices in names, numbers:
        if simplify(given) in choices:
            return choices.index(simplify(given))
    listed = ", ".join(name or number for name, number in zip(names[:20], numbers))
    raise UserError(f"there is no {option} {given!r}. The columns are: {listed[:200]}.")


def find_text(names: Sequence[str], rows: Sequence[list[str]], labels: Labels) -> int:
    """Return the text's column: one that is named so, or else the wordiest that is not labels."""

    def rank(column: int) -> tuple[int, ...]:
        cells = [row[column] for row in rows[:200]]
        return (
            names[column] in SURE_TEXT_NAMES,
            not mostly(labels.is_word, cells),
            not mostly(labels.is_label, cells),
            sum(any(map(str.isalpha, word)) for cell in cells for word in cell.split()[:100]),
            names[column] in TEXT_NAMES,
        )

    return max(range(len(names)), key=rank)


def find_label(
    names: Sequence[str], columns: Mapping[int, Sequence[str]], labels: Labels
) -> int | None:
    """Return the label's column. A name counts most, then words over flags, then two classes.

    A column that is named for labels, or has some, beats stray flags even if its other values are
    unknown: an error that names one of those is better than a wrong answer.
    """
    ranks = {}
    for column, cells in columns.items():
        fits, named = mostly(labels.is_label, cells), names[column] in LABEL_NAMES
        words = sum(map(labels.is_word, cells[:1000])) > len(cells[:1000]) / 20
        if fits or named or words:
            sure = names[column] in SURE_LABEL_NAMES or (named and fits)
            varied = len(set(map(labels.meaning, set(cells)))) > 1
            ranks[column] = (sure, sure and fits, words, named, fits, varied)
    best = [column for column, rank in ranks.items() if rank == max(ranks.values())]
    for rival in best[1:]:
        if list(map(labels.meaning, columns[rival])) != list(map(labels.meaning, columns[best[0]])):
            one, other = (names[column] or column + 1 for column in (best[0], rival))
            raise UserError(
                f"the columns {one} and {other} both look like labels, and they disagree. "
                "Choose one with --label-column."
            )
    return best[0] if best else None
