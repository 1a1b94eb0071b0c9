"""The notes as pages, so that the lab's links work offline: as much Markdown as they use."""

import posixpath
import re
import textwrap
from functools import cache
from pathlib import Path

from teaching._apps.lab.formulas import mathml
from teaching._apps.lab.markup import Html, join, tag
from teaching._support.files import PACKAGE, shipped

BLOCK = re.compile(
    r"^```(?P<language>\w*).*\n(?P<code>(?:.*\n)*?)```$"
    r"|^(?P<level>#+) (?P<heading>.*)"
    r"|^<details>\s*<summary>(?P<summary>(?s:.*?))</summary>(?P<details>(?s:.*?))</details>"
    r"|^(?P<comment><!--(?s:.*?)-->)"
    r"|(?P<table>(?:^\|.*\n)+)"
    r"|(?P<items>(?:^(?:-|\d+\.) .*\n(?:\n?  .*\n)*)+)"
    r"|(?P<indented>(?:^    .*\n)+)"
    r"|(?P<paragraph>^.+\n(?:(?!```|- |\|).+\n)*)",
    re.MULTILINE,
)
INLINE = re.compile(
    r"`(?P<code>[^`]+)`|\$(?P<tex>[^$\s](?:[^$]*[^$\s])?)\$"
    r"|(?P<image>!?)\[(?P<text>[^\]]*)\]\((?P<to>[^)\s]+)\)"
    r"|\*\*(?P<strong>.+?)\*\*|\*(?P<em>[^*\s][^*]*)\*|\\(?P<plain>[^\w\s])"
)


@cache
def served_files() -> dict[str, Path]:
    """Return every file that the lab will send, by its address. A request only looks one up."""
    files = {f"/{name}": Path(__file__).with_name(name) for name in ("lab.css", "lab.js")}
    for name, folder, kinds in (
        ("docs", shipped("docs"), (".md", ".svg", ".png")),
        ("teaching", PACKAGE, (".py",)),
    ):
        found = sorted(path for path in folder.rglob("*") if path.suffix in kinds)
        files |= {f"/{name}/{path.relative_to(folder).as_posix()}": path for path in found}
    return files


def address(name: str) -> str | None:
    """Return the address of the note with this name, whatever its number is, from a view."""
    pattern = re.compile(rf"/docs/notes/\d+-{name}\.md")
    return next((path[1:] for path in served_files() if pattern.fullmatch(path)), None)


def page(path: str) -> tuple[str, Html]:
    """Return the title and the text of a note, or of a source file that a note links to."""
    text = served_files()[path].read_text(encoding="utf-8")
    if path.endswith(".py"):
        return path[1:], join(tag("h1", path[1:]), listing(text))
    return title_of(text), markdown(text, posixpath.dirname(path))


def title_of(text: str) -> str:
    """Return a note's first line."""
    return text.partition("\n")[0].lstrip("# ")


def contents(here: str, root: str) -> Html:
    """Return a way back, and a list of the notes, with the sections of the one that is open."""
    items = []
    for path, file in served_files().items():
        if path.startswith("/docs/notes/"):
            text = file.read_text(encoding="utf-8")
            found = BLOCK.finditer(text if path == here else "")
            headings = [f["heading"] for f in found if f["level"] == "##"]
            parts = [tag("li", tag("a", inline(h, ""), href=f"#{anchor(h)}")) for h in headings]
            mark = path == here and "page"
            note = tag("a", title_of(text), href=root + path[1:], aria_current=mark)
            items.append(tag("li", note, bool(parts) and tag("ul", parts)))
    back = tag("a.button", "← Back to the lab", href=f"{root}message", data_view="latest")
    return tag("aside", back, tag("ul", items, aria_label="Contents"))


def anchor(heading: str) -> str:
    """Return the name by which a link finds a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def listing(code: str) -> Html:
    """Return code, line for line."""
    return tag("pre", [join(line, Html("\n")) for line in code.splitlines()], tabindex=0)


def markdown(text: str, folder: str) -> Html:
    """Return the blocks of a text whose links start from this folder."""
    return join([block(found, folder) for found in BLOCK.finditer(text + "\n")])


def block(found: re.Match[str], folder: str) -> Html | None:
    """Return one heading, listing, formula, table, list, question or paragraph."""
    if found["language"] == "math":  # Firefox and WebKit do not scroll a formula itself
        return tag("div.scroll", mathml(found["code"], display=True))
    if found["code"] is not None or found["indented"]:
        return listing(found["code"] or textwrap.dedent(found["indented"] or ""))
    if heading := found["heading"]:
        return tag(f"h{len(found['level'])}", inline(heading, folder), id=anchor(heading))
    if found["summary"]:
        question = tag("summary", inline(found["summary"], folder))
        return tag("details", question, markdown(found["details"], folder))
    if found["table"]:
        return table(found["table"], folder)
    if found["items"]:
        items = re.split(r"(?m)^(?:-|\d+\.) ", found["items"])[1:]
        parts = [markdown(re.sub(r"(?m)^ {2,3}", "", item), folder) for item in items]
        return tag("ul" if found["items"][0] == "-" else "ol", [tag("li", part) for part in parts])
    return None if found["comment"] else tag("p", inline(found["paragraph"], folder))


def table(text: str, folder: str) -> Html:
    """Return a table. Its second line is only the rule under the header."""

    def row(line: str, kind: str) -> Html:
        cells = [cell.replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        return tag("tr", [tag(kind, inline(cell, folder)) for cell in cells])

    header, *lines = text.splitlines()
    rows = [row(header, "th"), *(row(line, "td") for line in lines[1:])]
    return tag("div.scroll", tag("table", rows), tabindex=0)


def inline(text: str, folder: str) -> Html:
    """Return text with its code, formulas, emphasis, pictures and links."""
    text, parts, end = " ".join(text.split()), [], 0
    for found in INLINE.finditer(text):
        parts += [text[end : found.start()], span(found, folder)]
        end = found.end()
    return join(parts, text[end:])


def span(found: re.Match[str], folder: str) -> str:
    """Return one of those. A link to what is not installed, such as a test, is only its words."""
    if found["image"]:
        return tag("img", src=found["to"], alt=found["text"])
    if to := found["to"]:
        file = posixpath.normpath(posixpath.join(folder, to.partition("#")[0]))
        there = file in served_files() or to.startswith(("#", "https://", "http://"))
        words = inline(found["text"], folder)
        return tag("a", words, href=to) if there else words
    if found["tex"]:
        return mathml(found["tex"])
    if found["code"]:
        return tag("code", found["code"])
    kind = "strong" if found["strong"] else "em"
    return found["plain"] or tag(kind, inline(found[kind], folder))
