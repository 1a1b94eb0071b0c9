"""Text into rows of cells: JSON objects, or cells with a separator between them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from teaching._support.corpus.labels import Labels
from teaching._support.corpus.text_files import SIZE_LIMIT, tidy
from teaching.errors import UserError

SEPARATORS = "\t;,|"  # in a tie the first wins: a message is likelier to hold a comma than a tab
JSON_LINES, JSON_ARRAY = re.compile(r'\s*\{\s*"[^"]*"\s*:'), re.compile(r'\s*\[\s*\{\s*"')
UNITS = "line", "item"  # what the rows are numbered by: in any other file, and in a JSON array
WRITE_CSV = "In R, save it with write.csv(data, file, row.names = FALSE)"
Rows = dict[int, list[str]]  # the cells of each row, under the number of the line where it starts


class NotText(str):
    """A cell of JSON whose key is missing, or whose value is a list or an object."""


def split_rows(
    lines: list[str], is_known: Callable[[str], bool], labels: Labels
) -> tuple[Rows, str]:
    """Return the rows that are not empty, and the separator. `is_known` spots a label or a name."""
    csv.field_size_limit(SIZE_LIMIT)

    def fit(rows: Iterable[list[str]]) -> tuple[float, float, float]:
        """Judge the first rows by whether most have a known cell, then by whether they line up."""
        first = list(islice(filter(is_filled, rows), 200)) or [[]]
        cut = [cells for cells in first if len(cells) > 1]
        known = sum(any(map(is_known, cells)) for cells in cut) / len(first)
        alike = max(Counter(map(len, cut)).values(), default=0) / len(first)
        return known if known >= 0.5 else 0, alike, known

    fits = {  # with and without regard for quotes, as it is not yet known if the writer used them
        mark: max(fit(csv.reader(lines, delimiter=mark)), fit(line.split(mark) for line in lines))
        for mark in SEPARATORS
    }
    separator = max(fits, key=fits.__getitem__)
    starts = [labels.is_label(line.split()[0]) for line in islice(filter(str.strip, lines), 200)]
    if not fits[separator][0] and sum(starts) > 0.9 * len(starts):
        separator = " "  # an index, whose rows are such as "spam ../data/inmail.1"
        rows = {number: line.strip().split(" ", 1) for number, line in enumerate(lines, 1)}
    else:
        rows = csv_rows(lines, separator, labels)
    return {number: cells for number, cells in rows.items() if is_filled(cells)}, separator


def is_filled(cells: Sequence[str]) -> bool:
    """Say whether a row holds anything."""
    return bool("".join(cells).strip())


def csv_rows(lines: Sequence[str], separator: str, labels: Labels) -> Rows:
    """Read valid CSV as such. In a file whose writer never quotes, a quote is only a character."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, strict=True)
    rows, broken, spans = {}, [], []
    while (start := reader.line_num + 1) <= len(lines):
        try:
            rows[start] = next(reader)
        except csv.Error:
            broken.append(start)
        if reader.line_num > start and start in rows and separator == "\t":
            spans.append(range(start, reader.line_num + 1))
    swallowed = swallowed_rows(lines, rows, spans, labels) if spans else {}
    if (broken or swallowed) and not writer_quotes(lines, rows, separator):
        return {number: line.split(separator) for number, line in enumerate(lines, 1)}
    if broken:
        advice = 'Close it, and write a quote inside a quoted message as "".'
        if '\\"' in "".join(lines[broken[0] - 1 :][:20]):
            advice = f'It has \\" where CSV has "", as from R\'s write.table. {WRITE_CSV}.'
        raise UserError(f"line {broken[0]} has a quote that is not closed properly. {advice}")
    return dict(sorted((rows | swallowed).items())) if swallowed else rows


def swallowed_rows(lines: Sequence[str], rows: Rows, spans: list[range], labels: Labels) -> Rows:
    """Return the rows of a tab-separated file that two stray quotes have joined into one."""
    elsewhere = {cell for cells in rows.values() for cell in cells}
    found: Rows = {}
    for span in spans:
        cut = {number: lines[number - 1].split("\t") for number in span if lines[number - 1]}
        starts = [len(cells) > 1 and labels.is_label(cells[0]) for cells in cut.values()]
        # A label that is not first, or not a known one, is told by its occurring in other rows.
        line_up = set(map(len, cut.values())) == {len(rows[span[0]])}
        repeat = line_up and any(map(elsewhere.issuperset, zip(*cut.values())))
        if repeat or (starts[0] and any(starts[1:])):
            found |= cut
    return found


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


def json_rows(lines: Sequence[str], is_array: bool) -> Rows:
    """Return a row for each object, under a header of the first objects' keys as row 0."""
    records, number = {}, 1
    try:
        if is_array:
            for number, record in enumerate(json.loads("\n".join(lines)), 1):
                records[number] = {**record}
        else:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    records[number] = {**json.loads(line)}
    except (ValueError, TypeError, RecursionError) as error:
        if is_array and isinstance(error, json.JSONDecodeError):
            raise UserError(f"line {error.lineno} is not valid JSON: {error.msg}.") from None
        raise UserError(f"{UNITS[is_array]} {number} is not one JSON object.") from None
    keys = list({key: None for record in islice(records.values(), 200) for key in record})[:100]

    def cell(value: object) -> str:
        if isinstance(value, dict | list):
            return NotText(value or "")
        return "" if value is None else tidy(str(value))

    rows = {n: [cell(record.get(key, [])) for key in keys] for n, record in records.items()}
    return {0: list(map(tidy, keys))} | rows
