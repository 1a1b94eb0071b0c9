"""Which column is the text, and which the label?"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from teaching._support.corpus.labels import NUMBER, WORDS, Labels, listed, simplify, words_in
from teaching._support.corpus.rows import NotText
from teaching.classifier import SPAM
from teaching.errors import UserError

Item = TypeVar("Item")
PREPARED = "textpreprocessed"
TEXT_NAMES = {"textoriginal", "messages", "msg", "comment", "tweet", "sentence", "v2"}
TEXT_NAMES |= {
    kind + part
    for kind in ("", "sms", "mail", "email", "message")
    for part in ("", "text", "body", "content")
} - {""}
FILE_NAMES = {"file", "filename", "path", "filepath"}
LABEL_NAMES = {"label", "labels", "class", "category", "type", "target", "classification", "v1"}
LABEL_NAMES |= {"y", "spam/ham", "ham/spam", "emailtype", "labelnum", "spamlabel", "classlabel"}
LABEL_NAMES |= {*WORDS, *(f"is{word}" for word in WORDS)}
HINTS = LABEL_NAMES - {"type", "y"} | {"truth", "actual", "gold", "genuine"}  # within a longer name
NAMES = TEXT_NAMES | FILE_NAMES | LABEL_NAMES | {PREPARED, "subject"}


def mostly(test: Callable[[Item], object], items: Sequence[Item]) -> bool:
    """Say whether more than half of the items pass the test, judging by the first 200."""
    return sum(map(bool, map(test, items[:200]))) > len(items[:200]) / 2


def chosen_column(option: str, given: str, titles: Sequence[str]) -> int:
    """Return the position of the column that the user named or numbered."""
    names = list(map(simplify, titles))
    numbers = [str(number) for number in range(1, len(titles) + 1)]
    for choices in names, numbers:
        if simplify(given) in choices:
            return choices.index(simplify(given))
    raise UserError(f"there is no {option} {given!r}. The columns are {listed(titles, 20)}.")


def count_words(cells: Sequence[str]) -> int:
    """Count the words that have a letter in them, and so no dates or numbers."""
    return sum(any(map(str.isalpha, word)) for word in " ".join(cells).split())


def find_text(titles: Sequence[str], rows: Sequence[Sequence[str]], labels: Labels) -> int:
    """Return the wordiest column that is named as text, or else the wordiest that is not labels."""
    names = list(map(simplify, titles))
    grid = [[cell[:1000].strip() for cell in column] for column in zip(*rows)]
    words = list(map(count_words, grid))

    def rank(column: int) -> tuple[int, ...]:
        cells, named = grid[column], names[column] in TEXT_NAMES
        return (
            named and any(" " in cell or not cell.isascii() for cell in cells),  # so not ids
            names[column] not in LABEL_NAMES,
            not mostly(labels.is_label, cells),
            words[column],
            named or names[column] in FILE_NAMES,
            len(set(cells)) - sum(map(labels.is_label, cells)),
        )

    text = max(range(len(names)), key=rank)
    for other, name in enumerate(names):
        longer = words[other] > words[text] and len("".join(grid[other])) > len("".join(grid[text]))
        is_text = name not in NAMES - TEXT_NAMES and not isinstance(rows[0][other], NotText)
        if longer and is_text and names[text] in TEXT_NAMES:
            raise UserError(
                f"the column {titles[text][:60]} is named as the text, but {titles[other][:60]} "
                "holds more words. Choose one with --text-column."
            )
    return text


def holds_numbers(texts: Sequence[str], name: str, width: int) -> bool:
    """Say whether the likeliest texts are numbers, or mere names such as "Email 7" for rows."""
    patterns = {re.sub(r"\d+", "", text) for text in texts[:200]}
    are_names = width > 2 and name not in TEXT_NAMES and len(patterns) == 1
    return mostly(NUMBER.fullmatch, texts) or (are_names and len(set(texts)) > 1)


def find_label(
    titles: Sequence[str], columns: Mapping[int, Sequence[str]], labels: Labels
) -> int | None:
    """Return the column of words such as "spam", or of flags under a name such as "label"."""
    named = [column for column in columns if simplify(titles[column]) in LABEL_NAMES]
    hinted = [column for column in columns if HINTS.intersection(words_in(titles[column][:100]))]

    def fits(column: int, may_be_flags: bool) -> bool:
        test = labels.is_label if may_be_flags else labels.is_word
        if labels.spam:
            return any(labels.meaning(cell) == SPAM and test(cell) for cell in columns[column])
        return mostly(test, columns[column])

    def varies(column: int) -> bool:
        return len(set(columns[column])) > 1

    found = [column for column in columns if fits(column, may_be_flags=column in named)]
    if not found:  # then take a column whose unknown labels are worth naming in an error
        worded = [c for c, cells in columns.items() if any(map(labels.is_word, cells[:20]))]
        return next(iter([c for c in named if c in worded] + named + worded), None)
    found.sort(key=lambda column: not mostly(labels.is_word, columns[column]))
    found = list(filter(varies, found)) or found[:1]
    # Flags under a name such as true_label are not taken for the label, but they cast doubt on it.
    rivals = found + [c for c in hinted if fits(c, may_be_flags=True) and varies(c)]
    if len({tuple(labels.meaning(cell) == SPAM for cell in columns[c]) for c in rivals}) > 1:
        raise UserError(
            f"the columns {listed(titles[column] for column in rivals)} look like labels, "
            "but they disagree. Choose one with --label-column."
        )
    return found[0]
