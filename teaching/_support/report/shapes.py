"""The pieces of every SVG picture: its colours, its text, its shapes and its scales."""

import math
from collections.abc import Callable, Sequence
from html import escape

from teaching._support.report.blocks import visible

# Okabe and Ito's palette, which stays distinct under colour blindness.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#222222", "#e69f00", "#56b4e9"
BLUE, ORANGE = COLOURS[:2]
INK, GREY, PALE, MARK, PURPLE = "#222222", "#555555", "#eef3f7", "#ffe9a8", "#7b3294"
FAINT = "#dddddd"
DASHED, BOLD = 'stroke-dasharray="6 4"', 'font-weight="bold"'
WIDTH = 560
Scale = Callable[[float], float]


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    """Return a piece of text. This is the only way into a chart for a user's words."""
    position = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f"<text {position} {extra}>{escape(visible(words))}</text>"


def rule(x1: float, y1: float, x2: float, y2: float, colour: str = FAINT) -> str:
    """Return a straight line."""
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}"/>'


def picture(title: str, height: float, shapes: Sequence[str], width: float = WIDTH) -> str:
    """Return a whole picture, under its title."""
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img" fill="{INK}" '
            'font-family="Helvetica, Arial, sans-serif" font-size="15">',
            f"<title>{escape(title)}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            text(width / 2, 24, title, extra='font-size="17" font-weight="bold"'),
            *shapes,
            "</svg>\n",
        ]
    )


def ticks(values: Sequence[float], least_step: float = 0) -> list[float]:
    """Return about five round numbers that span the values.

    >>> ticks([1, 9])
    [0, 2, 4, 6, 8, 10]
    """
    low, high = min(values, default=0), max(values, default=1)
    rough = max((high - low) / 6, least_step, 1e-9)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(n * step, 12) for n in range(first - (first == last), last + 1)]


def scale(marks: Sequence[float], start: float, end: float, log: bool = False) -> Scale:
    """Return the function that spreads the marks from `start` to `end` on the page."""
    warp: Scale = math.log if log else float
    low, span = warp(marks[0]), warp(marks[-1]) - warp(marks[0])
    return lambda value: start + (end - start) * ((warp(value) - low) / span if span else 0.5)


def style(size: int, colour: str = INK, extra: str = "") -> str:
    """Return the attributes of a piece of text."""
    return f'font-size="{size}" fill="{colour}" {extra}'


def line(path: str, colour: str = INK, width: float = 2, extra: str = "") -> str:
    """Return a path that is not filled."""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.1f}" {extra}/>'


def box(x: float, y: float, width: float, height: float, fill: str, extra: str = "") -> str:
    """Return a rounded box around a centre."""
    corner = f'x="{x - width / 2:.1f}" y="{y - height / 2:.1f}"'
    return f'<rect {corner} width="{width}" height="{height}" rx="7" fill="{fill}" {extra}/>'


def circle(x: float, y: float, radius: float, fill: str, extra: str = "") -> str:
    """Return a circle."""
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}" {extra}/>'


def marker(x: float, y: float, spam: bool, size: float) -> str:
    """Return an orange triangle for spam or class 1, and otherwise a blue disc."""
    if not spam:
        return circle(x, y, size, BLUE, 'stroke="white"')
    path = f"M{x:.1f} {y - 1.5 * size:.1f}l{1.35 * size:.1f} {2.35 * size:.1f}h{-2.7 * size:.1f}z"
    return f'<path d="{path}" fill="{ORANGE}" stroke="white"/>'


def number(value: float, digits: int = 4) -> str:
    """Write a number to so many significant figures.

    >>> number(2 / 3), number(-14900.1), number(0.00001234), number(-0.0)
    ('0.6667', '−14900', '1.234e−05', '0')
    """
    return repr(float(f"{value:.{digits}g}") + 0).removesuffix(".0").replace("-", "−")


def term(value: float, digits: int = 4) -> str:
    """Write the same, so that it can follow a sign."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def figure(value: float | None) -> str:
    """Write a number briefly, to fit in a drawing.

    >>> print(*map(figure, [-0.25, 2 / 3, -0.0, 14900.1, 0.9996, 0.0006, 0.00001234, None]))
    −0.25 0.667 0 14900 0.9996 0.0006 1.2e−05 ?
    """
    if value is None:
        return "?"
    if 0.999 < abs(value) < 1:  # a probability that is nearly 1 must not pass for 1
        written = f"{value:.4f}"
    elif 0.01 <= abs(value) < 100_000:
        written = f"{float(f'{round(value, 3):.4g}'):g}"
    else:
        written = f"{value + 0:.2g}"
    return written.replace("-", "−")
