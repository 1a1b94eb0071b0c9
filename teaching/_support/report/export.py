"""A report as files: one page, each plot as SVG, each table as CSV, and the results as JSON."""

import csv
import io
import json
import math
from pathlib import Path

from teaching._support.report.blocks import Cell, Number, Picture, Table, visible
from teaching._support.report.report import Report


def finite(value: object) -> object:
    """Replace ∞ and NaN, which JSON does not have, by None."""
    if isinstance(value, dict):
        return {key: finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def as_json(report: Report) -> str:
    """Return the results as valid JSON, in ASCII so that any console can carry it."""
    return json.dumps(finite(report.results), indent=2, allow_nan=False) + "\n"


def csv_cell(cell: Cell) -> float | str | None:
    """Return a figure unrounded, and text so that a spreadsheet does not take it for a formula."""
    if isinstance(cell, Number):
        return cell.value
    if isinstance(cell, str):
        text = visible(cell)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return cell


def as_csv(table: Table) -> str:
    """Return a table, after the byte-order mark from which a spreadsheet knows UTF-8."""
    text = io.StringIO()
    rows = [map(csv_cell, row) for row in (table.header, *table.rows)]
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return "\ufeff" + text.getvalue()


def as_files(report: Report, folder: Path) -> dict[Path, str]:
    """Return every file's path and contents. Each part of the report gets a folder of its own."""
    from teaching._support.report import page, svg  # here, as most runs draw no page

    files = {folder / "report.html": page.page(report), folder / "results.json": as_json(report)}
    for block in report.blocks:
        if isinstance(block, Table):
            files[folder / f"{block.name}.csv"] = as_csv(block)
        elif isinstance(block, Picture):
            files[folder / f"{block.name}.svg"] = svg.draw(block)
    for name, part in report.parts.items():
        files |= as_files(part, folder / name)
    return files
