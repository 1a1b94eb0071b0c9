"""A report as one HTML page, which needs nothing else: no script, no font, no request."""

import html
from collections.abc import Iterator
from pathlib import Path

from teaching._support.report.blocks import (
    Block,
    Contents,
    Diagram,
    Heading,
    Table,
    cell_text,
    visible,
)
from teaching._support.report.svg import draw


def escape(text: str) -> str:
    """Make any text show as itself."""
    return html.escape(visible(text))


def page(report: Contents) -> str:
    """Return the whole page: the report, then each of its parts."""
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">",
            f'<title>{escape(report.title)}</title>\n<link rel="icon" href="data:,">',
            f"<style>\n{style}</style>\n</head>\n<body>\n<main>",
            *section(report, "top", 1),
            "</main>\n</body>\n</html>\n",
        ]
    )


def fragment(report: Contents) -> str:
    """Return a piece of a page, which takes its style from the notebook that shows it."""
    blocks = [element(block, level=4) for block in report.blocks]
    return "\n".join([f"<div><p><b>{escape(report.title)}</b></p>", *blocks, "</div>"])


def section(report: Contents, name: str, level: int) -> Iterator[str]:
    """Yield a report under a heading of this level."""
    yield f'<section id="{name}">\n<h{level}>{escape(report.title)}</h{level}>'
    if report.parts:
        links = [f'<a href="#{key}">{escape(part.title)}</a>' for key, part in report.parts.items()]
        yield f"<nav>{' '.join(links)}</nav>"
    for block in report.blocks:
        yield element(block, level + 1)
    yield "</section>"
    for key, part in report.parts.items():
        yield from section(part, key, level + 1)


def element(block: Block, level: int) -> str:
    """Return one block."""
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Heading):
        return f"<h{level}>{escape(block.text)}</h{level}>"
    if isinstance(block, Diagram):
        return "<pre>" + "\n".join(map(escape, block.lines)) + "</pre>"
    if isinstance(block, Table):
        return table(block)
    return f"<figure>{draw(block)}</figure>"


def table(block: Table) -> str:
    """Return a table, which scrolls sideways where the screen is too narrow for it."""
    kinds = [' class="number"' if numeric else "" for numeric in block.numeric()]
    rows = [
        "".join(f"<{tag}{kind}>{escape(cell_text(cell))}</{tag}>" for cell, kind in zip(row, kinds))
        for tag, row in [("th", block.header), *(("td", row) for row in block.rows)]
    ]
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f"<figure><figcaption>{escape(block.title)}</figcaption>\n"
        f'<div class="scroll" tabindex="0"><table>\n{body}\n</table></div></figure>'
    )
