"""Which column is the text, and which the label?"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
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
TOPIC_NAMES = {"type", "sentiment", "polarity", "emotion", "topic", "genre", "language", "lang"}
LABEL_NAMES |= TOPIC_NAMES
ENDINGS = TOPIC_NAMES - {"type"} | {"label", "class", "category"}  # as in airline_sentiment
NOT_TEXT = {"sender", "from", "to", "name", "author", "user", "username", "date", "time", "id"}
IDENTIFIER = re.compile(r"(?=.*[\d@])[!-~]*")  # one word, such as msg17 or ann@example.com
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

    def is_prose(cell: str) -> bool:
        return bool(cell) and not IDENTIFIER.fullmatch(cell) and not labels.is_label(cell)

    def rank(column: int) -> tuple[int, ...]:
        cells, named = grid[column], names[column] in TEXT_NAMES
        return (
            named and any(map(is_prose, cells)),
            names[column] not in LABEL_NAMES | NOT_TEXT,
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
    patterns = {re.sub(r"\d+", "", text) for text in texts[:200]}
    are_names = width > 2 and name not in TEXT_NAMES and len(patterns) == 1
    return mostly(NUMBER.fullmatch, texts) or (are_names and len(set(texts)) > 1)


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

    def varies(column: int) -> bool:
        return len(set(columns[column])) > 1

    is_given = labels.spam or labels.classes
    flags = [c for c in named if is_given or len(set(map(simplify, set(columns[c])))) <= 2]
    found = [column for column in columns if fits(column, may_be_flags=column in flags)]
    if not any(map(varies, found)):  # then the classes have other names, or some are mistyped
        worded = [c for c, cells in columns.items() if any(map(labels.is_word, cells[:20]))]
        sure = [c for c in named if simplify(titles[c]) not in TOPIC_NAMES]
        ending = [c for c in columns if {*words_in(titles[c])[-1:]} & ENDINGS]
        ending = [c for c in ending if not mostly(labels.is_label, columns[c])]
        tiers = [c for c in named if c in worded], sure, worded, named, ending
        if rivals := next(filter(None, (list(filter(varies, tier)) for tier in tiers)), None):
            # Columns agree if each value of one goes with just one value of the other.
            pairs = set(zip(*(map(simplify, columns[column]) for column in rivals)))
            if any(len(set(values)) < len(pairs) for values in zip(*pairs)):
                raise disagreement(titles[column] for column in rivals)
            return min(rivals, key=lambda column: mostly(NUMBER.fullmatch, columns[column]))
        return next(iter(found + named + worded), None)
    found.sort(key=lambda column: not mostly(labels.is_word, columns[column]))
    found = list(filter(varies, found))
    # Flags under a name such as true_label are not taken for the label, but they cast doubt on it.
    rivals = found + [c for c in hinted if fits(c, may_be_flags=True) and varies(c)]
    if len({tuple(labels.meaning(cell) == SPAM for cell in columns[c]) for c in rivals}) > 1:
        raise disagreement(titles[column] for column in rivals)
    return found[0]


def disagreement(titles: Iterable[str]) -> UserError:
    """Return the error for columns of which any could be the label."""
    return UserError(
        f"the columns {listed(titles)} look like labels, but they disagree. "
        "Choose one with --label-column."
    )
