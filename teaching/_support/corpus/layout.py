"""Where a table's messages start, and how its rows line up in columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from teaching._support.corpus.columns import NAMES, NOT_TEXT, mostly
from teaching._support.corpus.labels import FEWEST, WORDS, listed, simplify
from teaching._support.corpus.reader import Reader
from teaching._support.corpus.rows import (
    JSON_ARRAY,
    JSON_LINES,
    UNITS,
    is_filled,
    json_rows,
    split_rows,
)
from teaching.errors import UserError

PANDAS_HEADER = ["0", "1"]  # what pandas writes over two columns that have no names


def filled(cells: Sequence[str]) -> int:
    """Count the cells that are not empty."""
    return sum(map(bool, cells))


class Layout:
    """A table cut into the rows `skipped` at its top, its `header` if any, and its `body`."""

    def __init__(self, lines: list[str], reader: Reader, pool: bool) -> None:
        self.reader, self.labels, self.pool = reader, reader.labels, pool
        columns = reader.options.text_column, reader.options.label_column, reader.id_column
        given = ["" if column is None else str(column) for column in columns]
        self.given_text, self.given_label, self.given_id = given
        self.given_names = {simplify(name) for name in given if name and not name.isdecimal()}
        opening = "".join(islice(filter(str.strip, lines), 3))
        is_array = bool(JSON_ARRAY.match(opening))
        self.unit = UNITS[is_array]
        if is_array or JSON_LINES.match(opening):
            rows, self.separator = json_rows(lines, is_array), ","
        else:
            rows, self.separator = split_rows(lines, self.is_known, self.labels)
        top = list(islice(rows.values(), 200))
        labelled = self.first_labelled(top)
        self.classes: set[str] = set()  # the names that recur, if no column has known labels
        if labelled is None and not pool:
            labelled = self.first_recurring(list(islice(rows.values(), 20_000)))
        self.has_labels = labelled is not None or bool(self.labels.spam and not pool)
        start = labelled or 0
        names = [self.names_in(cells) for cells in top[: start + 3]]
        if any(names) or 0 in rows:  # line 0 is the keys of JSON objects
            skipped = names.index(max(names))
            self.header, start = top[skipped], skipped + 1
        else:  # the row above the labels may be a header of unknown names, but a note names it
            skipped, above = start, top[start - 1] if start else []
            self.header = above if filled(above) > 1 and above != PANDAS_HEADER else []
        self.skipped = dict(islice(rows.items(), skipped))
        self.body = list(rows.values())[start:]
        self.lines = list(rows)[start:]  # on which each row of the body starts
        self.narrowest = min(set(map(len, self.body)) - {1}, default=1)  # of the rows that are cut
        self.titles = self.find_titles()
        self.width = len(self.titles)

    def is_known(self, cell: str) -> bool:
        """Say whether the cell is a label, or a name that columns are known to have."""
        name = simplify(cell)
        return self.labels.is_label(cell) or name in NAMES or name in self.given_names

    def names_in(self, cells: Sequence[str]) -> int:
        """Count the known names in a row, or return 0 if it is likelier a message or a title."""
        names = set(map(simplify, cells)) & (NAMES | self.given_names) - self.classes
        if names & self.given_names or (names - WORDS.keys() and simplify(cells[0]) in NOT_TEXT):
            return len(names)
        if len(names) > 1 and not all(map(self.labels.is_word, names)):
            return len(names)
        is_message = any(self.labels.is_label(cell) or cell.startswith(" ") for cell in cells)
        is_title = filled(cells) < 2 and not self.pool
        return 0 if is_message or is_title else min(len(names), 1)

    def likeliest_labels(self, top: Sequence[list[str]]) -> list[str]:
        """Return the column, of the first 20 and the last, that is most like a column of labels."""

        def column(number: int) -> list[str]:
            return [simplify(row[number]) if len(row) > max(number, 1) else "" for row in top]

        def rank(cells: list[str]) -> tuple[bool, int]:
            return mostly(self.labels.is_word, cells), sum(map(self.labels.is_label, cells))

        widest = max(map(len, top), default=0)
        return max(map(column, [*range(min(widest, 20)), -1]), key=rank)

    def first_labelled(self, top: Sequence[list[str]]) -> int | None:
        """Return the position of the first row with a label, or None if no column has labels."""
        labels, cells = self.labels, self.likeliest_labels(top)
        found = list(filter(labels.is_label, cells))
        are_words = mostly(labels.is_word, found)
        by_chance = len(top) / (5 if are_words else 2)  # a cell of any kind may well be 1 or "no"
        if len(found) <= (0 if labels.spam and not self.pool else by_chance):
            return None
        for number, cell in enumerate(cells):
            # Over 0s and 1s, "Spam" and "y" are names, not labels.
            fits = labels.is_label(cell) and labels.is_word(cell) == are_words and cell != "y"
            below = set(cells[number + 1 :])
            is_a_class = cell in below or (labels.spam and len(below) < 2)  # though not known
            if cell and top[number] != PANDAS_HEADER and (fits or is_a_class):
                return number
        return None

    def first_recurring(self, rows: Sequence[list[str]]) -> int | None:
        """Return the position of the first row with a class of its own: a name that recurs."""
        first = None
        for column in 0, -1:
            names = [simplify(cells[column]) if cells[1:] else "" for cells in rows]
            classes = {name for name, count in Counter(names).items() if name and count >= FEWEST}
            if mostly(classes.__contains__, names) and len(classes) < len(self.classes or names):
                self.classes, first = classes, [name in classes for name in names].index(True)
        return first

    def is_table(self) -> bool:
        """Say whether a pool has columns. If not, it holds one message on each line."""
        numbered = self.given_text.isdecimal() and self.narrowest > 1
        return bool(self.header[1:] or (self.body and (self.header or self.has_labels or numbered)))

    def find_titles(self) -> list[str]:
        """Return each column's name or its number. Empty columns at the end are only padding."""
        rows = self.body
        titles = [re.sub(r"^Unnamed: \d+$", "", cell.strip()) for cell in self.header]
        if not titles:
            titles = [""] * (2 if self.is_cut_prose() else self.narrowest)
        elif len(titles) < self.narrowest and self.has_row_numbers():
            titles.insert(0, "")  # R numbers the rows, and gives that column no name
        mostly_gaps = len(titles) * len(rows) > 10 * sum(map(len, rows)) + 10**6
        if len(titles) > 20_000 or mostly_gaps:
            raise UserError(f"{len(titles):,} columns are too many for a table of messages.")
        while len(titles) > (1 if self.header else 2) and not titles[-1]:
            if mostly(lambda cells: is_filled(cells[len(titles) - 1 : len(titles)]), rows):
                break
            titles.pop()
        return [title or str(number) for number, title in enumerate(titles, 1)]

    def has_row_numbers(self) -> bool:
        """Say whether each row starts with a number of its own."""
        firsts = [cells[0] for cells in self.body[:200]]
        return all(map(str.isdecimal, firsts)) and len(set(firsts)) == len(firsts)

    def is_cut_prose(self) -> bool:
        """Say whether rows have over two cells only as every message has a comma and a space."""
        if self.narrowest <= 2 or all(len(cells) <= self.narrowest for cells in self.body):
            return False
        shortest = (cells for cells in self.body if len(cells) == self.narrowest)
        return all(sum(not cell.startswith(" ") for cell in cells) == 2 for cells in shortest)

    def fitted(self, cells: list[str], text: int) -> list[str]:
        """Make a row as wide as the table. Extra cells are text that held the separator."""
        if len(cells) == self.width:
            return cells
        end = len(cells)
        while len(cells) == self.narrowest and end > self.width and not cells[end - 1]:
            end -= 1  # a spreadsheet pads every row with empty cells
        cells = cells[:end] + [""] * (self.width - end)
        end = text + 1 + len(cells) - self.width
        return [*cells[:text], self.separator.join(cells[text:end]), *cells[end:]]

    def typical_rows(self) -> list[list[str]]:
        """Return some rows to judge the columns by: those with no extra cells, if there are any."""
        top, widest = self.body[:200], max(self.width, self.narrowest)
        rows = [cells for cells in top if len(cells) <= widest] or top
        last_is_label = mostly(lambda cells: self.labels.is_label(cells[-1]), rows)
        return [self.fitted(cells, max(self.width - 1 - last_is_label, 0)) for cells in rows]

    def columns(self, text: int) -> list[Sequence[str]]:
        """Return the body column by column, given the position of the text."""
        rows = [self.fitted(cells, text) for cells in self.body]
        return [[cells[column] for cells in rows] for column in range(self.width)]

    def place(self, row: int) -> str:
        """Say where a row of the body is, for a message."""
        return f"{self.unit} {self.lines[row]}"

    def quote(self, cells: Sequence[str]) -> str:
        """Return the start of a row, for a message."""
        return repr(self.separator.join(cells)[:40])

    def notes(self) -> Iterator[str]:
        """Yield what the user should know about how the file was read."""
        if self.skipped:
            lines = listed(f"line {n} ({self.quote(cells)})" for n, cells in self.skipped.items())
            yield f"skipped before the messages: {lines}"
        if any(map(self.labels.is_word, {*self.header} & {*self.body[0]})):
            yield f"line {self.lines[0]} is the first message, and the row above is the header"
