"""Charts as SVG. Lines differ in dash and marker as well as in colour."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from teaching._support.report import blocks, svg_drawings
from teaching._support.report.blocks import BarChart, LineChart, Picture, clip
from teaching._support.report.shapes import (
    BLUE,
    COLOURS,
    GREY,
    ORANGE,
    picture,
    rule,
    scale,
    text,
    ticks,
)

DASHES = "none", "8 4", "2 3", "10 3 2 3", "4 4"
MARKERS = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z", "m0-5l5 9h-10z", "m0-5l5 5-5 5-5-5z"
RIGHT = 530


def series(
    number: int, points: Sequence[tuple[float, float]], marked: Sequence[tuple[float, float]]
) -> str:
    """Return the line through the points in the style with this number, and its markers."""
    colour, marker = COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    markers = "".join(f"M{x:.1f} {y:.1f}{marker}" for x, y in marked)
    return (
        f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2" '
        f'stroke-dasharray="{DASHES[number % len(DASHES)]}"/><path d="{markers}" fill="{colour}"/>'
    )


def line_chart(chart: LineChart) -> str:
    """Draw lines on labelled axes, with a legend below."""
    left, top, bottom = 78, 44, 290
    taken_in = [point for points in (*chart.lines.values(), chart.reach) for point in points]
    xs, ys = sorted({x for x, _ in taken_in}), [y for _, y in taken_in]
    x_marks = xs if chart.log_x else ticks(xs, 0.01 if chart.percent_x else 1)
    y_marks = ticks(ys, 0.001) if any(ys) else [0, 0.01]
    across, up = scale(x_marks, left, RIGHT, chart.log_x), scale(y_marks, bottom, top)
    shapes: list[str] = []
    last_label = -math.inf
    for y in y_marks:
        label = f"{100 * y:g}%" if chart.percent_y else f"{y:g}"
        shapes += rule(left, up(y), RIGHT, up(y)), text(left - 8, up(y) + 5, label, "end")
    for x in x_marks:
        if across(x) - last_label > 42:  # leave out a label that would touch the one before
            last_label, label = across(x), f"{100 * x:g}%" if chart.percent_x else f"{x:,g}"
            shapes += rule(across(x), top, across(x), bottom), text(across(x), bottom + 22, label)
    shapes += rule(left, top, left, bottom, GREY), rule(left, bottom, RIGHT, bottom, GREY)
    shapes.append(text((left + RIGHT) / 2, bottom + 46, chart.x_label))
    shapes.append(text(-(top + bottom) / 2, 18, chart.y_label, extra='transform="rotate(-90)"'))
    for number, (name, values) in enumerate(chart.lines.items()):
        points = [(across(x), up(y)) for x, y in values]
        sparse = len(points) <= 30  # more markers than this would hide the line
        shapes.append(series(number, points, points if sparse else []))
        x, y = left + number % 2 * 236, bottom + 72 + number // 2 * 22
        shapes.append(series(number, [(x, y), (x + 40, y)], [(x + 20, y)] if sparse else []))
        shapes.append(text(x + 48, y + 5, name, "start"))
    return picture(chart.title, bottom + 68 + (len(chart.lines) + 1) // 2 * 22, shapes)


def bar_chart(chart: BarChart) -> str:
    """Draw a bar for each word. An infinite one runs to the edge, and says so."""
    left, top = 160, 44
    bottom = top + 24 * len(chart.bars)
    marks = ticks([0, *(value for _, value in chart.bars if math.isfinite(value))], 0.001)
    step = marks[1] - marks[0]
    for infinity in {value for _, value in chart.bars if math.isinf(value)}:
        marks = [*marks, marks[-1] + step] if infinity > 0 else [marks[0] - step, *marks]
    across = scale(marks, left, RIGHT)
    shapes: list[str] = []
    for x in marks:
        shapes += rule(across(x), top, across(x), bottom), text(across(x), bottom + 20, f"{x:g}")
    for number, (word, value) in enumerate(chart.bars):
        y, end = top + 24 * number, across(max(marks[0], min(value, marks[-1])))
        shapes.append(text(left - 8, y + 17, clip(word, 17) + " (∞)" * math.isinf(value), "end"))
        bar = f"M{across(0):.1f} {y + 4}H{end:.1f}v16H{across(0):.1f}z"
        shapes.append(f'<path d="{bar}" fill="{ORANGE if value > 0 else BLUE}"/>')
    shapes.append(rule(across(0), top, across(0), bottom, GREY))
    shapes.append(text((left + RIGHT) / 2, bottom + 44, chart.x_label))
    names = [f"towards {clip(name, 14)}" for name in reversed(chart.classes)]
    for x, colour, name in zip((left + 30, left + 200), COLOURS, names):
        shapes.append(f'<rect x="{x}" y="{bottom + 60}" width="14" height="14" fill="{colour}"/>')
        shapes.append(text(x + 22, bottom + 72, name, "start"))
    return picture(chart.title, bottom + 88, shapes)


DRAW: dict[type, Callable[[Any], str]] = {
    LineChart: line_chart,
    BarChart: bar_chart,
    blocks.ListDrawing: svg_drawings.linked_list,
    blocks.NetworkDrawing: svg_drawings.network,
    blocks.ActivationDrawing: svg_drawings.activations,
    blocks.NeighbourDrawing: svg_drawings.neighbours,
    blocks.PlaneDrawing: svg_drawings.plane,
}


def draw(block: Picture) -> str:
    """Return a chart or a drawing as an SVG picture."""
    return DRAW[type(block)](block)
