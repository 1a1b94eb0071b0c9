"""A report as text for a terminal 80 columns wide."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from teaching._support.report.blocks import (
    BarChart,
    Block,
    Contents,
    Diagram,
    Drawing,
    Heading,
    LineChart,
    ListDrawing,
    Table,
    cell_text,
    clip,
    fixed,
    visible,
)

WIDTH = 80
BOLD, BLUE, DIM = "1", "1;34", "2"
# For a console that cannot show the reports' own symbols.
PLAIN = {"α": "alpha", "Σ": "sum", "δ": "delta", "√": "sqrt", "∞": "inf", "²": "^2", "…": "..."}
PLAIN |= {"→": "->", "−": "-", "–": "-", "×": "x", "·": "*", "±": "+/-", "“": '"', "”": '"'}
PLAIN |= {"σ": "sigma", "─": "-", "═": "=", "│": "|", "█": "#", "░": "."}


def width(text: str) -> int:
    """Return how many columns the text fills: accents take none, and wide characters two."""
    if text.isascii():
        return len(text)
    shown = [c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)


def wrap(text: str, limit: int) -> list[str]:
    """Break text into lines of at most `limit` columns."""
    lines, length = [text], limit
    while length > 0 and max(map(width, lines), default=0) > limit:
        lines = textwrap.wrap(text, length, break_on_hyphens=False)
        length -= 1
    return lines


def chain_lines(items: Iterable[str], end: str = "None") -> list[str]:
    """Draw a linked list from its head, each item in brackets, on as many lines as it takes."""
    lines = ["head"]
    for node in [*(f"[{item}]" for item in items), end]:
        if len(lines[-1]) + len(node) > 70:
            lines.append("    ")
        lines[-1] += f" → {node}"
    return lines


class Terminal:
    """Draws reports in the characters that a console has, and in colour if it may."""

    def __init__(self, encoding: str = "utf-8", colour: bool = False) -> None:
        self.encoding, self.colour = encoding, colour
        missing = [symbol for symbol in PLAIN if not symbol.encode(encoding, "ignore")]
        self.plain = {ord(symbol): PLAIN[symbol] for symbol in missing}

    def safe(self, text: str) -> str:
        """Return text that the console can show, and will not obey."""
        text = visible(text).translate(self.plain)
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def styled(self, text: str, style: str) -> str:
        """Add colour, if that is allowed."""
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text

    def paragraph(self, text: str, style: str = "") -> list[str]:
        """Return wrapped lines."""
        lines = wrap(self.safe(text), WIDTH)
        return [self.styled(line, style) for line in lines] if style else lines

    def render(self, report: Contents) -> str:
        """Return the report, without its parts. A picture is left to the table beside it."""
        sections = [[*self.paragraph(report.title, BLUE), self.safe("═" * WIDTH)]]
        for block in report.blocks:
            if isinstance(block, ListDrawing) or not isinstance(block, LineChart | Drawing):
                sections.append(self.block(block))
        return "\n\n".join("\n".join(lines) for lines in sections) + "\n"

    def block(self, block: Block) -> list[str]:
        """Return one block's lines."""
        if isinstance(block, Heading):
            title = self.safe(f"── {block.text} ")
            return [self.styled(title + self.safe("─" * (WIDTH - width(title))), BLUE)]
        if isinstance(block, ListDrawing):
            return self.block(Diagram(chain_lines(block.items())))
        if isinstance(block, Diagram):
            return [
                f"  {part}" for line in block.lines for part in wrap(self.safe(line), WIDTH - 2)
            ]
        if isinstance(block, Table):
            lines = [line for part in self.in_parts(block) for line in ("", *self.table(part))]
            return [*self.paragraph(block.title, BOLD), *lines[1:]]
        if isinstance(block, BarChart):
            return [*self.paragraph(f"{block.title}: {block.x_label}", BOLD), *self.bars(block)]
        return self.paragraph(str(block))

    def in_parts(self, table: Table) -> Iterator[Table]:
        """Yield a table whose figures would not fit as several, each with the first column."""
        if not all(table.numeric()[1:]):
            yield table
            return
        needs = [
            2 + min(24, max(width(self.safe(text)) for text in [*name.split(), "", *cells]))
            for name, *cells in zip(table.header, *[map(cell_text, row) for row in table.rows])
        ]
        groups = [[0]]
        for column in range(1, len(needs)):
            if sum(needs[n] for n in groups[-1]) + needs[column] > WIDTH:
                groups.append([0])
            groups[-1].append(column)
        for group in groups:
            rows = [[row[n] for n in group] for row in table.rows]
            yield table._replace(header=[table.header[n] for n in group], rows=rows)

    def table(self, table: Table) -> Iterator[str]:
        """Yield a table's lines. If it is too wide the header wraps, and then the widest text."""
        header = [self.safe(name) for name in table.header]
        rows = [[self.safe(cell_text(cell)) for cell in row] for row in table.rows]
        numeric = table.numeric()
        room = WIDTH - 2 * len(header)
        widths = [max(map(width, column)) for column in zip(header, *rows)]
        if sum(widths) > room:
            longest_words = [max(name.split() or [""], key=len) for name in header]
            widths = [max(map(width, column)) for column in zip(longest_words, *rows)]
        while sum(widths) > room:
            # Text gives way before figures do, until it is 8 columns the narrower.
            widest = max(range(len(widths)), key=lambda n: widths[n] - 8 * numeric[n])
            widths[widest] -= 1

        def lines(cells: Sequence[str]) -> Iterator[str]:
            for parts in zip_longest(*map(wrap, cells, widths), fillvalue=""):
                gaps = [" " * (limit - width(part)) for part, limit in zip(parts, widths)]
                padded = [g + p if right else p + g for p, g, right in zip(parts, gaps, numeric)]
                yield ("  " + "  ".join(padded)).rstrip()

        yield from lines(header)
        yield self.styled(self.safe("  " + "  ".join("─" * limit for limit in widths)), DIM)
        for row in rows:
            yield from lines(row)

    def bars(self, chart: BarChart) -> Iterator[str]:
        """Yield bars on either side of an axis."""
        half = 22
        longest = max([abs(value) for _, value in chart.bars if math.isfinite(value)], default=0)
        right, left = (self.safe(f"towards {clip(name, 16)}") for name in chart.classes)
        yield " " * (half + 30 - width(left)) + self.safe(f"{left} │ {right}")
        for word, value in chart.bars:
            bar = "█" * round(half * min(1, abs(value) / (longest or 1)))
            left, right = (bar, "") if value < 0 else ("", bar)
            label = wrap(self.safe(clip(word, 18)), 20)[0]
            label += " " * (20 - width(label))
            yield self.safe(f"  {label}{fixed(value).text:>8} {left:>{half}}│{right}")
