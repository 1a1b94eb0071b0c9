"""Where a table's messages start: after a title, a header, or neither."""

from collections.abc import Iterator, Sequence

from teaching.corpus.columns import find_header, known_names, mostly
from teaching.corpus.labels import Labels, simplify
from teaching.corpus.messages import ReadOptions
from teaching.corpus.rows import Row, find_separator, split_rows


class Layout:
    """A file cut into the rows `skipped` at its top, its `header`, and its `body`."""

    def __init__(self, lines: Sequence[str], options: ReadOptions, pool: bool) -> None:
        self.options, self.pool = options, pool
        self.labels = labels = Labels(options.spam_labels, options.ham_labels)
        self.separator = find_separator(lines, self.makes_sense)
        self.header: list[str] = []
        self.skipped: list[Row] = []
        self.swallowing: list[int] = []
        self.is_list = pool and self.is_plain_list(lines)
        if self.is_list:
            self.body = [Row(n, [line]) for n, line in enumerate(lines, 1) if line.strip()]
            return
        rows, self.swallowing = split_rows(lines, self.separator, labels.in_row)
        if labels.spam and not labels.ham:
            others = [cells for n, (_, cells) in enumerate(rows) if n or not self.is_header(cells)]
            labels.learn_ham([c[n] for c in others[::-1] if n < len(c)] for n in range(-1, 20))
        first = next((n for n, row in enumerate(rows) if labels.in_row(row.cells)), len(rows))
        header = find_header(rows, first, options, labels, pool)
        if header is None:
            self.start_without_header(rows, first)
        else:
            self.start_after_header(rows, header)

    def start_without_header(self, rows: list[Row], first: int) -> None:
        """Start at the `first` labelled row, or at the top of a pool that has no labels."""
        if self.pool and not mostly(self.labels.in_row, [cells for _, cells in rows]):
            first = 0
        top = [cell for cell in rows[0].cells if cell] if rows else []
        if top[1:] and top == [str(n) for n in range(len(top))]:
            first = max(first, 1)  # pandas names its columns 0, 1, 2
        self.skipped, self.body = rows[:first], rows[first:]

    def start_after_header(self, rows: list[Row], header: int) -> None:
        """Take the names from the header, and the body from below it."""
        self.skipped, self.body = rows[:header], rows[header + 1 :]
        self.header = list(map(simplify, rows[header].cells))
        below = {simplify(cell) for _, cells in self.body[:50] for cell in cells}
        if any(map(self.labels.is_word, below.intersection(self.header))):
            self.skipped.append(rows[header])  # "spam,text" might have been a message: name it
        numbers = {c[0] for _, c in self.body if len(c) > len(self.header) and c[0].isdecimal()}
        if len(numbers) == len(self.body) > 1 and numbers != {"0", "1"}:
            self.header.insert(0, "")  # R numbers the rows, and gives that column no name

    def notes(self) -> Iterator[str]:
        """Yield what the user should know about how the file was read."""
        if self.skipped:
            named = [f"line {n} ({self.separator.join(c)[:40]!r})" for n, c in self.skipped[:5]]
            rest = f", and all up to line {self.skipped[-1].line}" * (len(self.skipped) > 5)
            yield f"skipped before the messages: {', '.join(named)}{rest}"
        for line in self.swallowing[:5]:
            yield f"check line {line}: its quote runs over lines that look like other messages"
        lines = [cells[0] for _, cells in self.body] if self.is_list else []
        if lines[1:] and all(self.separator in line for line in lines):
            yield "each whole line is taken as a message; for a table, give --text-column"

    def is_header(self, cells: Sequence[str]) -> bool:
        """Say whether the row is a few names, one of them known. A pool needs no more than that."""
        short = all(len(cell.split()) < 3 for cell in cells)
        needed = 2 if any(map(self.labels.is_word, cells)) else 1  # "spam" is a name, or a label
        return short and known_names(cells, self.options) >= needed

    def makes_sense(self, cells: Sequence[str]) -> float:
        """Give a row 1 if it has a label. A pool may have only its header, which must then win."""
        if self.pool and len(cells) > 1 and self.is_header(cells):
            return 50
        return self.labels.in_row(cells) or (len(cells) > 1 and self.is_header(cells))

    def is_plain_list(self, lines: Sequence[str]) -> bool:
        """Say whether the file is no table, but one message on each line."""
        rows = [line.replace('"', "").split(self.separator) for line in lines[:200] if line.strip()]
        worded = [cells for cells in rows if cells[1:] and any(map(self.labels.is_word, cells))]
        some_labels = len(worded) > len(rows) / 5
        numbered = (self.options.text_column or "").isdecimal() and mostly(lambda c: c[1:], rows)
        has_header = any(map(self.is_header, rows[:3]))
        return not (some_labels or numbered or has_header or mostly(self.labels.in_row, rows))
