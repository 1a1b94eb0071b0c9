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
TEXT_NAMES = {"textoriginal", "messages", "msg", "comment", "tweet", "sentence", "review", "v2"}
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
# Such a column may hold the classes, or only say more about a message that has another label.
TOPIC_NAMES = {"sentiment", "polarity", "emotion", "topic", "genre", "language", "lang"}
NOT_TEXT = {"sender", "from", "to", "name", "author", "user", "username", "date", "time", "id"}
IDENTIFIER = re.compile(r"(?=.*[\d@])[!-~]*")  # one word, such as msg17 or ann@example.com
NAMES = TEXT_NAMES | FILE_NAMES | LABEL_NAMES | TOPIC_NAMES | {PREPARED, "subject"}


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

    def is_prose(cell: str) -> bool:
        return bool(cell) and not IDENTIFIER.fullmatch(cell) and not labels.is_label(cell)

    def rank(column: int) -> tuple[int, ...]:
        cells, named = grid[column], names[column] in TEXT_NAMES
        return (
            named and any(map(is_prose, cells)),
            names[column] not in LABEL_NAMES | TOPIC_NAMES | NOT_TEXT,
            not mostly(labels.is_label, cells),
            words[column],
            named or names[column] in FILE_NAMES,
            len(set(cells)) - sum(map(labels.is_label, cells)),
        )

    text = max(range(len(names)), key=rank)
    for other, name in enumerate(names):
        longer = words[other] > words[text] and len("".join(grid[other])) > len("".join(grid[text]))
        is_text = name not in NAMES - TEXT_NAMES | NOT_TEXT
        if (
            longer
            and is_text
            and not isinstance(rows[0][other], NotText)
            and names[text] in TEXT_NAMES
        ):
            raise UserError(
                f"the column {titles[text][:60]} is named as the text, but {titles[other][:60]} "
                "holds more words. Choose one with --text-column."
            )
    return text


def holds_numbers(texts: Sequence[str], name: str, width: int) -> bool:
    """Say whether the likeliest texts are numbers, or mere names such as "Email 7" for rows."""
    if width > 2 and name not in TEXT_NAMES:
        patterns = {re.sub(r"\d+", "", text) for text in texts[:200]}
        if len(patterns) == 1 and len(set(texts)) > 1:
            return True
    return mostly(NUMBER.fullmatch, texts)


def find_label(
    titles: Sequence[str], columns: Mapping[int, Sequence[str]], labels: Labels
) -> int | None:
    """Return the column of words such as "spam", or else the one with a name such as "label"."""
    named = [column for column in columns if simplify(titles[column]) in LABEL_NAMES]
    hinted = [column for column in columns if HINTS.intersection(words_in(titles[column][:100]))]

    def fits(column: int, may_be_flags: bool) -> bool:
        test = labels.is_label if may_be_flags else labels.is_word
        if labels.spam:
            return any(labels.meaning(cell) == SPAM and test(cell) for cell in columns[column])
        return mostly(test, columns[column])

    flags = [c for c in named if labels.spam or len(set(map(simplify, set(columns[c])))) <= 2]
    found = [column for column in columns if fits(column, may_be_flags=column in flags)]
    varying = {column: cells for column, cells in columns.items() if len(set(cells)) > 1}
    are_classes = labels.classes or not varying.keys() & found
    if are_classes:
        rivals = find_classes(titles, varying, labels)
    else:
        rivals = [column for column in found if column in varying]
        rivals.sort(key=lambda column: not mostly(labels.is_word, columns[column]))
        # Flags under a name such as true_label are not taken for the label, but cast doubt on it.
        rivals += [c for c in hinted if c in varying and fits(c, may_be_flags=True)]

    def pattern(column: int) -> tuple[int, ...]:
        """Return what columns that agree share: which rows are spam, or which go together."""
        if not are_classes:
            return tuple(labels.meaning(cell) == SPAM for cell in columns[column])
        numbers: dict[str, int] = {}
        return tuple(numbers.setdefault(simplify(cell), len(numbers)) for cell in columns[column])

    if len(set(rivals)) > 1 and len(set(map(pattern, rivals))) > 1:
        raise UserError(
            f"the columns {listed(titles[column] for column in rivals)} look like labels, "
            "but they disagree. Choose one with --label-column."
        )
    return next(iter(rivals + found + named), None)


def find_classes(
    titles: Sequence[str], columns: Mapping[int, Sequence[str]], labels: Labels
) -> list[int]:
    """Return the columns likeliest to hold classes of other names: those of words, then numbers."""
    names = {column: simplify(titles[column]) for column in columns}
    named = [c for c in columns if names[c] in LABEL_NAMES - {"type"}]
    worded = [c for c in columns if any(map(labels.is_word, columns[c][:20]))]
    endings = TOPIC_NAMES | {"label", "class", "category"}  # as in airline_sentiment
    ending = [c for c in columns if endings.intersection(words_in(titles[c])[-1:])]
    best_first = (
        [c for c in named if labels.classes and mostly(labels.meaning, columns[c])],
        [c for c in named if c in worded],
        named,
        [c for c in worded if mostly(labels.is_word, columns[c])] or worded,
        [c for c in columns if names[c] in TOPIC_NAMES or names[c] == "type"],
        [c for c in ending if labels.classes or not mostly(labels.is_label, columns[c])],
    )
    rivals = next(filter(None, best_first), [])
    return sorted(rivals, key=lambda column: mostly(NUMBER.fullmatch, columns[column]))
