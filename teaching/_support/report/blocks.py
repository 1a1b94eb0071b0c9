"""The pieces of a report. A paragraph is a plain string, and a `name` becomes a file's name."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]


class Number(NamedTuple):
    """A figure as a reader sees it, and as a spreadsheet gets it."""

    text: str
    value: float | str | None

    def __str__(self) -> str:
        return self.text


Cell = str | int | float | Number


class Heading(NamedTuple):
    """The start of a section."""

    text: str


class Diagram(NamedTuple):
    """A drawing in fixed-width characters."""

    lines: Sequence[str]


class Table(NamedTuple):
    """Rows under a header."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def numeric(self) -> list[bool]:
        """Say for each column whether it holds figures, which line up on the right."""
        columns = range(len(self.header))
        return [any(not isinstance(row[n], str) for row in self.rows) for n in columns]


class LineChart(NamedTuple):
    """Named lines through (x, y) points, where y is usually a share, shown as a percentage."""

    name: str
    title: str
    x_label: str
    y_label: str
    lines: Mapping[str, Sequence[tuple[float, float]]]
    log_x: bool = False
    percent_x: bool = False
    percent_y: bool = True
    reach: Sequence[tuple[float, float]] = ()  # more points that the axes must take in


class BarChart(NamedTuple):
    """How far each word pushes: to the right for the first of the classes, as for spam."""

    name: str
    title: str
    x_label: str
    bars: Sequence[tuple[str, float]]
    classes: tuple[str, str] = ("spam", "ham")


class ListDrawing(NamedTuple):
    """Nodes, each with its text and its `next`, and named pointers. A node is known by its place.

    A node that cannot be reached from the pointer "head" is drawn as lost, or, if it is among the
    `fresh` ones that have yet to be linked, as new.
    """

    name: str
    title: str
    nodes: Sequence[tuple[str, int | None]]
    pointers: Mapping[str, int | None]
    fresh: Sequence[int] = ()
    strays: Sequence[tuple[int | str, str]] = ()  # each `next` or pointer that holds no node

    def chain(self) -> list[int]:
        """Return the nodes that a walk from the head reaches, each once even if it goes round."""
        reached: dict[int, None] = {}  # a set that keeps its order
        node = self.pointers.get("head")
        while node is not None and node not in reached:
            reached[node] = None
            node = self.nodes[node][1]
        return list(reached)

    def items(self) -> list[str]:
        """Return the text of each node in the chain."""
        return [self.nodes[n][0] for n in self.chain()]

    def shortened(self, most: int) -> "ListDrawing":
        """Return a long list with one node in place of all but its start and its last node."""
        items = self.items()
        if len(items) <= most:
            return self
        texts = [*items[: most - 2], f"… {len(items) - most + 1:,} more", items[-1]]
        nodes = list(zip(texts, [*range(1, most), None]))
        return ListDrawing(self.name, self.title, nodes, {"head": 0, "tail": most - 1})


class Unit(NamedTuple):
    """An input or a unit, with the weights that lead into it. None stands for "not known yet"."""

    name: str
    value: float | None
    weights: Sequence[float] = ()
    bias: float | None = None
    error: float | None = None  # δ, which is also the bias's gradient
    gradients: Sequence[float] = ()  # of the weights
    marked: bool = False
    marked_weights: Sequence[int] = ()


class NetworkDrawing(NamedTuple):
    """Columns of units, from the inputs to the outputs. A small network has its figures shown."""

    name: str
    title: str
    columns: Sequence[Sequence[Unit]]
    figures: bool = True


class ActivationDrawing(NamedTuple):
    """A large network at work: the inputs that are 1, then each layer's name and activations."""

    name: str
    title: str
    inputs: Sequence[str]
    layers: Sequence[tuple[str, Sequence[float]]]


class Neighbour(NamedTuple):
    """A training message, as it is seen from a new one."""

    label: str
    similarity: float
    votes: bool
    text: str = ""


class NeighbourDrawing(NamedTuple):
    """Neighbours around a message, the most similar first and nearest."""

    name: str
    title: str
    neighbours: Sequence[Neighbour]


class PlaneDrawing(NamedTuple):
    """Points (x, y, class 0 or 1), over a model's P(class 1) on a square grid.

    The grid's rows run from the bottom to the top, and both axes run over `span`.
    """

    name: str
    title: str
    points: Sequence[tuple[float, float, int]]
    grid: Sequence[Sequence[float]]
    span: tuple[float, float] = (-1, 1)
    classes: tuple[str, str] = ("ham", "spam")
    axes: tuple[str, str] = ("x₁", "x₂")


Drawing = ListDrawing | NetworkDrawing | ActivationDrawing | NeighbourDrawing | PlaneDrawing
Picture = LineChart | BarChart | Drawing
Block = str | Heading | Diagram | Table | Picture


class Contents:
    """What is drawn of a report: its title, its blocks, and any reports inside it."""

    def __init__(self, title: str, *blocks: Block) -> None:
        self.title = title
        self.blocks = list(blocks)
        self.parts: dict[str, Any] = {}

    def add(self, *blocks: Block) -> None:
        """Add blocks at the end."""
        self.blocks += blocks


def percent(share: float | None, places: int = 2) -> Number:
    """Show a share as a percentage. None stands for a rate with a denominator of 0."""
    return Number("undefined" if share is None else f"{share:.{places}%}", share)


def fixed(value: float | None, places: int = 3) -> Number:
    """Show a number with so many decimal places."""
    if value is None or math.isnan(value):
        return Number("undefined", None)
    return Number(f"{value:,.{places}f}".replace("inf", "∞"), value)


def power_of_ten(log10: float) -> Number:
    """Write a number from its logarithm, even one that is too large or too small for a float.

    >>> print(power_of_ten(0.5), power_of_ten(-1000.5))
    3.162 3.162e-1001
    """
    if abs(log10) < 300 or not math.isfinite(log10):
        return Number(f"{10**log10:,.4g}".replace("inf", "∞"), 10**log10)
    text = f"{10 ** (log10 % 1):.4g}e{math.floor(log10):+}"
    return Number(text, text)


def out_of(part: int, whole: int) -> Number:
    """Show 12/30. A spreadsheet would take that for a date, so it gets "12 of 30"."""
    return Number(f"{part}/{whole}", f"{part} of {whole}")


def visible(text: str) -> str:
    r"""Keep a user's text as text: no line break, and no control character, is left to act.

    >>> print(visible("red \x1b[31m\nalert"))
    red \x1b[31m alert
    """
    if text.isprintable():
        return text
    keep = "\u200c\u200d"  # the joiners are part of some scripts' spelling, and of emoji
    return "".join(
        c if c.isprintable() or c in keep else " " if c.isspace() else ascii(c)[1:-1] for c in text
    )


def clip(text: str, length: int = 200) -> str:
    """Shorten text that is too long to show."""
    return text if len(text) <= length else text[: length - 1] + "…"


def cell_text(cell: Cell) -> str:
    """Return a cell as a reader sees it. A bare float gets four significant figures."""
    if isinstance(cell, int):
        return f"{cell:,}"
    if isinstance(cell, float):
        return f"{cell:#.4g}".rstrip(".").replace("inf", "∞").replace("nan", "undefined")
    return visible(clip(str(cell)))
