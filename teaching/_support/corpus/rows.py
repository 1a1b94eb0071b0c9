"""Text into rows of cells: JSON Lines, or cells with a separator between them."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from teaching._support.corpus.text_files import SIZE_LIMIT, tidy
from teaching.errors import UserError

SEPARATORS = "\t;,|"  # in a tie the first wins: a message is likelier to hold a comma than a tab
Rows = dict[int, list[str]]  # the cells of each row, under the number of the line where it starts


class NotText(str):
    """A cell of JSON Lines whose key is missing, or whose value is a list or an object."""


def split_rows(lines: list[str], is_known: Callable[[str], bool]) -> tuple[Rows, str]:
    """Return the rows that are not empty, and the separator. `is_known` spots a label or a name."""
    if re.match(r'\s*\{\s*"[^"]*"\s*:', next(filter(str.strip, lines), "")):
        return json_rows(lines), ","
    csv.field_size_limit(SIZE_LIMIT)

    def fit(rows: Iterable[list[str]]) -> tuple[float, float]:
        """Return the share of the first rows that have a known cell, and that have two cells."""
        first = list(islice(filter(is_filled, rows), 200)) or [[]]
        cut = [cells for cells in first if len(cells) > 1]
        return sum(any(map(is_known, cells)) for cells in cut) / len(first), len(cut) / len(first)

    fits = {  # with and without regard for quotes, as it is not yet known if the writer used them
        mark: max(fit(csv.reader(lines, delimiter=mark)), fit(line.split(mark) for line in lines))
        for mark in SEPARATORS
    }
    separator = max(fits, key=fits.__getitem__)
    if fits[separator][0] < 0.5 and fit(line.split(" ", 1) for line in lines)[0] > 0.9:
        separator = " "  # an index, whose rows are such as "spam ../data/inmail.1"
        rows = {number: line.strip().split(" ", 1) for number, line in enumerate(lines, 1)}
    else:
        rows = csv_rows(lines, separator)
    return {number: cells for number, cells in rows.items() if is_filled(cells)}, separator


def is_filled(cells: Sequence[str]) -> bool:
    """Say whether a row holds anything."""
    return bool("".join(cells).strip())


def csv_rows(lines: Sequence[str], separator: str) -> Rows:
    """Read valid CSV as such. In a file whose writer never quotes, a quote is only a character."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, strict=True)
    rows, broken = {}, []
    while (start := reader.line_num + 1) <= len(lines):
        try:
            rows[start] = next(reader)
        except csv.Error:
            broken.append(start)
    if not broken:
        return rows
    if writer_quotes(lines, rows, separator):
        raise UserError(
            f"line {broken[0]} has a quote that is not closed properly. "
            'Close it, and write a quote inside a quoted message as "".'
        )
    return {number: line.split(separator) for number, line in enumerate(lines, 1)}


def writer_quotes(lines: Sequence[str], rows: Rows, separator: str) -> bool:
    """Say whether more rows put a separator in quotes than let it make them longer."""
    whole = {n: cells for n, cells in rows.items() if len(cells) > 1 and "\n" not in "".join(cells)}
    quoted = sum(
        line.count(separator) >= len(whole[number]) or f'"{separator}"' in line
        for number, line in enumerate(lines, 1)
        if '"' in line and number in whole
    )
    widths = list(map(len, whole.values()))
    return quoted > len(widths) - widths.count(min(widths, default=0))


def json_rows(lines: Sequence[str]) -> Rows:
    """Return a row for each object, under a header of the first objects' keys as line 0."""
    records = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                records[number] = {**json.loads(line)}
        except (ValueError, TypeError, RecursionError):
            raise UserError(f"line {number} is not one JSON object, as JSON Lines needs.") from None
    keys = list({key: None for record in islice(records.values(), 200) for key in record})[:100]

    def cell(value: object) -> str:
        if isinstance(value, dict | list):
            return NotText(value or "")
        return "" if value is None else tidy(str(value))

    rows = {n: [cell(record.get(key, [])) for key in keys] for n, record in records.items()}
    return {0: list(map(tidy, keys))} | rows
