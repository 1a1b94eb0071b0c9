"""Where a table's messages start, and how its rows line up in columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from teaching.corpus.columns import NAMES, mostly
from teaching.corpus.labels import Labels, listed, simplify
from teaching.corpus.messages import ReadOptions
from teaching.corpus.rows import split_rows
from teaching.errors import UserError


class Layout:
    """A table cut into the rows `skipped` at its top, its `header` if any, and its `body`."""

    def __init__(self, lines: list[str], options: ReadOptions, labels: Labels, pool: bool) -> None:
        self.labels, self.pool = labels, pool
        given = ["" if c is None else str(c) for c in (options.text_column, options.label_column)]
        self.given_text, self.given_label = given
        self.given = {simplify(name) for name in given if name and not name.isdecimal()}
        rows, self.separator = split_rows(lines, self.is_known)
        top = list(islice(rows.values(), 200))
        start = self.first_labelled(top)
        self.has_labels = start is not None or bool(labels.spam and not pool)
        counts = [self.names_in(cells) for cells in top[: 3 + (start or 0)]]
        if any(counts) or 0 in rows:  # line 0 is the keys of JSON Lines
            skipped = counts.index(max(counts))
            self.header, start = top[skipped], skipped + 1
        else:
            skipped = start = start or 0
            above = top[start - 1] if start else []  # perhaps a header of unknown names
            self.header = above if sum(map(bool, above)) > 1 and above != ["0", "1"] else []
        self.skipped = dict(islice(rows.items(), skipped))
        self.body = list(rows.values())[start:]
        self.lines = list(rows)[start:]  # on which each row of the body starts
        self.find_titles()

    def is_known(self, cell: str) -> bool:
        """Say whether the cell is a label, or a name that columns are known to have."""
        return self.labels.is_label(cell) or simplify(cell) in NAMES or simplify(cell) in self.given

    def names_in(self, cells: Sequence[str]) -> int:
        """Count the known names in a row, or return 0 if it is likelier a message or a title."""
        names = set(map(simplify, cells)) & (NAMES | self.given)
        if names & self.given or (len(names) > 1 and not all(map(self.labels.is_word, names))):
            return len(names)
        is_message = any(self.labels.is_label(cell) or cell[:1] == " " for cell in cells)
        return int(bool(names) and not is_message and (self.pool or sum(map(bool, cells)) > 1))

    def first_labelled(self, top: Sequence[list[str]]) -> int | None:
        """Return the position of the first row with a label, or None if no column has labels."""
        labels = self.labels
        grid = [[simplify(c[n]) if n < len(c) > 1 else "" for c in top] for n in (*range(20), -1)]
        cells = max(grid, key=lambda c: (mostly(labels.is_word, c), sum(map(labels.is_label, c))))
        found = list(filter(labels.is_label, cells))
        worded = mostly(labels.is_word, found)
        if len(found) <= (0 if labels.spam and not self.pool else len(top) / (5 if worded else 2)):
            return None
        for number, cell in enumerate(cells):
            # Over 0s and 1s, "Spam" and "y" are names. So are 0 and 1 themselves, from pandas.
            fits = labels.is_label(cell) and labels.is_word(cell) == worded and cell != "y"
            below = set(cells[number + 1 :])
            is_a_class = cell in below or (labels.spam and len(below) < 2)  # though not known
            if cell and top[number] != ["0", "1"] and (fits or is_a_class):
                return number
        return None

    def is_table(self) -> bool:
        """Say whether a pool has columns. If not, it holds one message on each line."""
        numbered = self.given_text.isdecimal() and self.padding > 1
        return bool(self.body and (self.header or self.has_labels or numbered))

    def find_titles(self) -> None:
        """Give each column its name or its number. Empty ones at the end are only padding."""
        rows = self.body
        widths = set(map(len, rows)) - {1} or {1}
        self.padding = min(widths)
        titles = [re.sub(r"^Unnamed: \d+$", "", cell.strip()) for cell in self.header]
        if not titles:
            titles = [""] * self.padding
            shortest = (cells for cells in rows if len(cells) == self.padding)
            if len(widths) > 1 and all(sum(c[:1] != " " for c in row) == 2 for row in shortest):
                titles = ["", ""]  # every message holds a comma and then, as prose does, a space
        elif len(titles) < self.padding and [c[0] for c in rows[:2]] == ["1", "2"]:
            titles.insert(0, "")  # R numbers the rows, and gives that column no name
        if len(titles) > 20_000 or len(titles) * len(rows) > 10 * sum(map(len, rows)) + 10**6:
            raise UserError(f"{len(titles):,} columns are too many for a table of messages.")
        while len(titles) > (1 if self.header else 2) and not titles[-1]:
            if mostly(lambda cells: "".join(cells[len(titles) - 1 : len(titles)]).strip(), rows):
                break
            titles.pop()
        self.titles = [title or str(number) for number, title in enumerate(titles, 1)]
        self.width = len(titles)

    def fitted(self, cells: list[str], text: int) -> list[str]:
        """Make a row as wide as the table. Extra cells are text that held the separator."""
        if len(cells) == self.width:
            return cells
        end = len(cells)
        while len(cells) == self.padding and end > self.width and not cells[end - 1]:
            end -= 1
        cells = cells[:end] + [""] * (self.width - end)
        end = text + 1 + len(cells) - self.width
        return [*cells[:text], self.separator.join(cells[text:end]), *cells[end:]]

    def typical_rows(self) -> list[list[str]]:
        """Return some rows to judge the columns by: those with no extra cells, if there are any."""
        rows = self.body[:200]
        rows = [cells for cells in rows if len(cells) <= max(self.width, self.padding)] or rows
        last_is_label = mostly(lambda cells: self.labels.is_label(cells[-1]), rows)
        return [self.fitted(cells, max(self.width - 1 - last_is_label, 0)) for cells in rows]

    def columns(self, text: int) -> list[Sequence[str]]:
        """Return the body column by column, given the position of the text."""
        rows = [self.fitted(cells, text) for cells in self.body]
        return [[cells[column] for cells in rows] for column in range(self.width)]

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
        if self.separator == "\t":  # such files are often written with no thought for quotes
            for line, row in zip(self.lines, map(" ".join, self.body)):
                if "\n" in row and re.search(r"\n(ham|spam)\t|\t(ham|spam)\n", row):
                    yield f"check line {line}: its quote runs over lines that look like messages"
                    break
