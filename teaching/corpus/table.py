"""A table file into messages. No row is dropped in silence: it is read, named, or an error."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from teaching.corpus.columns import (
    LABEL_NAMES,
    PREPARED,
    chosen_column,
    find_header,
    find_label,
    find_text,
    known_names,
    mostly,
)
from teaching.corpus.labels import Labels, simplify
from teaching.corpus.messages import UNLABELLED, Message, ReadOptions
from teaching.corpus.rows import Row, find_separator, split_rows
from teaching.errors import UserError
from teaching.files import read_text


def read_table(
    path: Path, options: ReadOptions = ReadOptions(), pool: bool = False
) -> list[Message]:
    """Return a file's messages. Only a `pool` may be empty, or have no labels."""
    text = read_text(path, options.encoding)
    try:
        table = Table(text.split("\n"), options, pool)
        messages = table.messages() if table.body else []
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    if not messages and not pool:
        if not text.strip():
            raise UserError(f"{path} is empty.")
        raise UserError(
            f"{path} has no labelled messages. It starts: {text.lstrip()[:60]!r}. Each row needs "
            "a text and a label, such as spam or ham; for other labels, give --spam-labels."
        )
    if not pool and len(messages) > 1 and not any(message.text.strip() for message in messages):
        raise UserError(f"{path}: every message is empty. Name the text with --text-column.")
    named = [f"line {n} ({table.separator.join(cells)[:40]!r})" for n, cells in table.skipped[:5]]
    if table.skipped[5:]:
        named.append(f"and all up to line {table.skipped[-1].line}")
    if named:
        warnings.warn(f"{path}: skipped before the messages: {', '.join(named)}.", stacklevel=2)
    return messages


class Table:
    """A file cut into the rows `skipped` at its top, its `header`, and its `body`."""

    def __init__(self, lines: Sequence[str], options: ReadOptions, pool: bool) -> None:
        self.options, self.pool = options, pool
        self.labels = labels = Labels(options.spam_labels, options.ham_labels)
        self.separator = find_separator(lines, self.makes_sense)
        self.header: list[str] = []
        self.skipped: list[Row] = []
        if pool and self.is_plain_list(lines):
            self.body = [Row(n, [line]) for n, line in enumerate(lines, 1) if line.strip()]
            return
        rows = split_rows(lines, self.separator, labels.in_row)
        if labels.spam and not labels.ham:
            labels.learn_ham([c[n] for _, c in rows if n < len(c)] for n in range(-1, 20))
        first = next((n for n, row in enumerate(rows) if labels.in_row(row.cells)), len(rows))
        header = find_header(rows, first, options, labels, pool)
        if header is None:
            start = 0 if pool and first == len(rows) else first
            self.skipped, self.body = rows[:start], rows[start:]
        else:
            self.skipped, self.body = rows[:header], rows[header + 1 :]
            self.header = list(map(simplify, rows[header].cells))

    def is_header(self, cells: Sequence[str]) -> bool:
        """Say whether the row is a few names, one of them known. A pool needs no more than that."""
        return all(len(cell.split()) < 3 for cell in cells) and known_names(cells, self.options) > 0

    def makes_sense(self, cells: Sequence[str]) -> float:
        """Give a row 1 if it has a label. A pool may have only its header, which must then win."""
        if self.pool and len(cells) > 1 and self.is_header(cells):
            return 50
        return self.labels.in_row(cells) or known_names(cells, self.options) == 2 <= len(cells)

    def is_plain_list(self, lines: Sequence[str]) -> bool:
        """Say whether the file is no table, but one message on each line."""
        rows = [line.replace('"', "").split(self.separator) for line in lines[:200] if line.strip()]
        return not mostly(self.labels.in_row, rows) and not any(map(self.is_header, rows[:3]))

    def messages(self) -> list[Message]:
        """Find the columns, and read every row of the body."""
        options, names = self.options, self.column_names()
        text = self.text_column(names)
        grid = list(zip(*[self.fitted(cells, len(names), text) for _, cells in self.body]))
        if options.label_column:
            label: int | None = chosen_column("--label-column", options.label_column, names)
        else:
            others = {n: cells for n, cells in enumerate(grid) if self.may_label(names[n], cells)}
            others.pop(text, None)
            label = find_label(names, others, self.labels)
        if label == text:
            raise UserError("--label-column names the column of the text. Give --text-column too.")
        if label is None and not self.pool:
            return []
        meanings = [UNLABELLED] * len(self.body) if label is None else self.meanings(grid[label])
        prepared: Sequence[str | None] = [None] * len(self.body)
        if PREPARED in names and (names[text] == PREPARED or not options.text_column):
            prepared = grid[names.index(PREPARED)]
        start = len(self.body) - len(meanings)
        self.skipped += self.body[:start]
        return list(map(Message, grid[text][start:], meanings, prepared[start:]))

    def text_column(self, names: Sequence[str]) -> int:
        """Return the text's position, judged by the rows that have not spilled if there are any."""
        if self.options.text_column:
            return chosen_column("--text-column", self.options.text_column, names)
        width = len(names)
        rows = [self.unpadded(cells, width) for _, cells in self.body[:1000]]
        whole = [cells for cells in rows if len(cells) == width]
        ends = [cells[: width - 1] + cells[-1:] for cells in rows if len(cells) > width]
        return find_text(names, whole or ends, self.labels)

    def column_names(self) -> list[str]:
        """Return a name, perhaps empty, for each column. Unnamed empty ones at the end are none."""
        widths = [len(cells) for _, cells in self.body if len(cells) > 1] or [1]
        self.padding = min(widths)
        names = self.header[:] or [""] * self.padding
        if not self.header and len(set(widths)) > 1 and self.spills_in_every_row():
            return ["", ""]
        while len(names) > (1 if self.header else 2) and not names[-1]:
            last = [
                cells[len(names) - 1] for _, cells in self.body[:200] if len(cells) >= len(names)
            ]
            if mostly(str.strip, last):
                break
            names.pop()
        return names

    def spills_in_every_row(self) -> bool:
        """Say whether even the shortest rows' extra cells start with a space, as prose does."""
        shortest = [cells for _, cells in self.body if len(cells) == self.padding]
        return all(sum(not cell.startswith(" ") for cell in cells) == 2 for cells in shortest)

    def unpadded(self, cells: list[str], width: int) -> list[str]:
        """Drop the empty cells with which a spreadsheet made every row as long as the longest."""
        end = len(cells)
        while len(cells) == self.padding and end > width and not cells[end - 1]:
            end -= 1
        return cells[:end]

    def fitted(self, cells: list[str], width: int, text: int) -> list[str]:
        """Make a row `width` long. Extra cells are text that held the separator: join it again."""
        if len(cells) == width:
            return cells
        cells = self.unpadded(cells, width) + [""] * (width - len(cells))
        end = text + 1 + len(cells) - width
        return [*cells[:text], self.separator.join(cells[text:end]), *cells[end:]]

    def may_label(self, name: str, cells: Sequence[str]) -> bool:
        """Under a pool's header, which need name no label, a column of flags is not a label."""
        if not (self.pool and self.header):
            return True
        if name in LABEL_NAMES:
            return any(map(self.labels.is_label, cells))
        return mostly(self.labels.is_word, cells)

    def meanings(self, cells: Sequence[str]) -> list[str]:
        """Return SPAM or HAM for each cell of the label's column, from the first labelled row."""
        start = 0
        if not self.header:
            start = next((n for n, cell in enumerate(cells) if self.labels.is_label(cell)), 0)
            kinds = set(map(self.labels.is_word, set(cells[start + 1 :])))
            if len(cells) > 4 and self.labels.is_word(cells[start]) not in kinds:
                start += 1  # an unknown header, such as "Spam" over a column of 0s and 1s
        meanings = []
        for (line, row), cell in zip(self.body[start:], cells[start:]):
            meaning = self.labels.meaning(cell)
            if simplify(cell) in self.header and list(map(simplify, row)) == self.header:
                raise UserError(f"line {line} repeats the header. Remove it.")
            if meaning is None:
                problem = f"the unknown label {cell[:40]!r}" if cell.strip() else "no label"
                raise UserError(
                    f"line {line} has {problem}. Correct it, or list the labels with "
                    "--spam-labels (and --ham-labels)."
                )
            meanings.append(meaning)
        return meanings
