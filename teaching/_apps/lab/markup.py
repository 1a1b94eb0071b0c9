"""Building HTML. A plain string is always escaped, so a message can only ever be text."""

import os
import shlex
import subprocess
from html import escape
from typing import Any

from teaching._support.report import Block
from teaching._support.report.blocks import visible
from teaching._support.report.page import element


class Html(str):
    """Markup that is safe already."""


def join(*children: Any) -> Html:
    """Return markup, text and lists of them as one. None and False stand for nothing."""
    parts = []
    for child in children:
        if isinstance(child, list):
            parts.append(str(join(*child)))
        elif child is not None and child is not False:
            parts.append(child if isinstance(child, Html) else escape(visible(str(child))))
    return Html("".join(parts))


def tag(name: str, /, *children: Any, **attributes: Any) -> Html:
    """Return an element. Its classes follow its name, after dots.

    >>> tag("p.note.wide", "1 < 2", tag("input", data_step=1, checked=True, disabled=False))
    '<p class="note wide">1 &lt; 2<input data-step="1" checked=""></p>'
    """
    name, *classes = name.split(".")
    attributes = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    end = "" if name in ("input", "img") else f"{join(*children)}</{name}>"
    return Html(f"<{name}{written}>{end}")


def blocks(*pieces: Block) -> Html:
    """Return blocks as a report draws them."""
    return Html("".join(element(piece, 3) for piece in pieces))


def panel(title: str | None, *children: Any) -> Html:
    """Return a box on the page."""
    return tag("section.panel", title and tag("h2", title), *children)


def figures(*pairs: tuple[str, Any]) -> Html:
    """Return a row of large figures, each under its name."""
    return tag("dl.figures", [tag("div", tag("dt", name), tag("dd", n)) for name, n in pairs])


def problem(message: str) -> Html:
    """Return a message that something has gone wrong."""
    return tag("p.problem", message, role="alert")


def command_line(name: str, *arguments: str) -> str:
    """Return one of the package's commands, as it would be typed on this computer."""
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return quoted(["python", "-m", f"teaching.{name}", *arguments])


def waiting(task: str, done: float) -> Html:
    """Return a progress bar. While a page has one, its script asks for the page again."""
    bar = tag("progress", value=f"{done:.2f}", aria_label=task)
    return tag("span.waiting", f"{task}…", bar, data_again=True)
