"""Lists, networks, neighbours and planes as SVG. Colour always goes with a shape or a word."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from teaching._support.report.blocks import (
    ActivationDrawing,
    ListDrawing,
    NeighbourDrawing,
    NetworkDrawing,
    PlaneDrawing,
    Unit,
    clip,
)
from teaching._support.report.shapes import (
    BLUE,
    BOLD,
    DASHED,
    FAINT,
    GREY,
    INK,
    MARK,
    ORANGE,
    PALE,
    PURPLE,
    WIDTH,
    box,
    circle,
    figure,
    line,
    marker,
    picture,
    rule,
    scale,
    style,
    text,
    ticks,
)


def linked_list(drawing: ListDrawing) -> str:
    """Draw four nodes to a row. A link that is not to the next place goes round underneath."""
    drawing = drawing.shortened(24)
    chain, count, strays = drawing.chain(), len(drawing.nodes), dict(drawing.strays)
    names = [[k for k, node in drawing.pointers.items() if node == n] for n in range(count)]
    pitch = 104 + 24 * max([2, *map(len, names)])
    centres = [(76 + n % 4 * 136, pitch - 16 + n // 4 * pitch) for n in range(count)]
    shapes: list[str] = []
    for n, ((words, after), (x, y)) in enumerate(zip(drawing.nodes, centres)):
        lost = n not in chain and n not in drawing.fresh
        colour, dash = ORANGE if lost else INK, DASHED * (n not in chain)
        fill = MARK if set(names[n]) - {"head", "tail"} else "white" if lost else PALE
        shapes.append(box(x, y, 112, 44, fill, f'stroke="{colour}" stroke-width="2" {dash}'))
        shapes.append(rule(x + 34, y - 22, x + 34, y + 22, colour))
        size = 18 if len(words) < 10 else 14
        shapes.append(text(x - 11, y + 6, clip(words, 12), extra=style(size)))
        if n not in chain:
            shapes.append(text(x - 11, y + 40, "lost" if lost else "new", extra=style(16, colour)))
        if n in strays:
            shapes.append(text(x + 45, y + 6, "?", extra=style(18, ORANGE, BOLD)))
            shapes.append(text(x, y + 58, f"next = {strays[n]}", extra=style(16, ORANGE, BOLD)))
        elif after is None:
            shapes.append(line(f"M{x + 37} {y + 18}l16-36", colour))
        else:
            path = link_path(n, after, centres)
            shapes += circle(x + 45, y, 4, colour), line(path, colour, 2, dash)
        if names[n]:
            shapes.append(line(f"M{x - 11} {y - 44}v20m-6-8l6 8 6-8", GREY))
        for k, name in enumerate(names[n]):
            look = style(18, BLUE if name in ("head", "tail") else PURPLE, BOLD)
            shapes.append(text(x - 11, y - 50 - 22 * k, clip(name, 12), extra=look))
    bottom = centres[-1][1] + 78 if centres else 70
    nowhere = [f"{k} = {strays.get(k)}" for k, node in drawing.pointers.items() if node is None]
    shapes.append(text(WIDTH / 2, bottom, ",  ".join(nowhere), extra=style(18, PURPLE, BOLD)))
    return picture(drawing.title, bottom + 12, shapes)


def link_path(node: int, after: int, centres: Sequence[tuple[int, int]]) -> str:
    """Return the arrow from one node to another, its head included."""
    (x, y), to_x, to_y = centres[node], centres[after][0] - 57, centres[after][1]
    if to_y != y:  # down, along between the rows, and in from the left
        drop = 58 if node % 4 == 3 else 48
        return f"M{x + 45} {y}v{drop}H{to_x - 14}V{to_y}H{to_x}m-8-6l8 6-8 6"
    if after != node + 1:  # down, along, and in from below
        return f"M{x + 45} {y}v48H{to_x + 14}v-25m-6 8l6-8 6 8"
    return f"M{x + 45} {y}H{to_x}m-8-6l8 6-8 6"


def network(drawing: NetworkDrawing) -> str:
    """Draw columns of units. An edge is as thick as its weight is large, and dashed if negative."""
    columns, figures = drawing.columns, drawing.figures
    tallest = max(map(len, columns))
    if figures:
        width = max(WIDTH, 110 + (225 if tallest < 3 else 310) * (len(columns) - 1))
        top, pitch, radius = 100, 190, 34
    else:
        width, top, pitch, radius = WIDTH, 64, min(60, 280 // tallest), 14
    across = scale([0, len(columns) - 1], 48, width - 62)
    centres = [
        [(across(n), top + pitch * (j + (tallest - len(units)) / 2)) for j in range(len(units))]
        for n, units in enumerate(columns)
    ]
    edges: list[str] = []
    labels: list[str] = []
    for n, units in enumerate(columns):
        for unit, (x, y) in zip(units, centres[n]):
            for i, (weight, (x0, y0)) in enumerate(zip(unit.weights, centres[n - 1])):
                path = f"M{x0:.1f} {y0:.1f}L{x:.1f} {y:.1f}"
                if i in unit.marked_weights:
                    edges.append(line(path, MARK, 14))
                colour, dash = (BLUE, DASHED) if weight < 0 else (ORANGE, "")
                edges.append(line(path, colour, 1 + 5 * math.tanh(abs(weight) / 3), dash))
                along = 0.5 if y == y0 or 1 in (len(units), len(unit.weights)) else 0.3
                if figures:
                    labels += edge_label(x0 + along * (x - x0), y0 + along * (y - y0), unit, i)
            ring = f'stroke="{INK}" stroke-width="{4 if unit.marked else 2}"'
            labels.append(circle(x, y, radius, MARK if unit.marked else PALE, ring))
            labels += unit_label(x, y, unit) if figures else []
    bottom = top + pitch * (tallest - 1) + (112 if figures else 46)
    key = "solid: positive weight;  dashed: negative"
    key += ";  ∂ is ∂loss/∂w" * any(unit.gradients for units in columns for unit in units)
    labels.append(text(width / 2, bottom, key, extra=style(15, GREY)))
    return picture(drawing.title, bottom + 12, edges + labels, width)


def edge_label(x: float, y: float, unit: Unit, i: int) -> Iterator[str]:
    """Yield a weight, and under it its gradient if that is known."""
    lift = 10 * bool(unit.gradients)
    yield box(x, y, 88, 26 + 2 * lift, "white", f'stroke="{FAINT}"')
    yield text(x, y + 6 - lift, f"w {figure(unit.weights[i])}", extra=style(17))
    if unit.gradients:
        yield text(x, y + 16, f"∂ {figure(unit.gradients[i])}", extra=style(17, PURPLE, BOLD))


def unit_label(x: float, y: float, unit: Unit) -> Iterator[str]:
    """Yield a unit's name above it, its activation inside, and its bias and error below."""
    yield text(x, y - 42, clip(unit.name, 10), extra=style(19, INK, 'font-style="italic"'))
    yield text(x, y + 7, figure(unit.value), extra=style(19, INK, BOLD))
    if unit.bias is not None:
        yield text(x + 8, y + 56, f"b {figure(unit.bias)}", extra=style(17))
    if unit.error is not None:
        yield text(x + 8, y + 77, f"δ {figure(unit.error)}", extra=style(17, PURPLE, BOLD))


def activations(drawing: ActivationDrawing) -> str:
    """Draw a row of bars for each hidden layer, and under them the outputs: spam, and any ham."""
    *hidden, (last, outputs) = drawing.layers
    count = "One input is" if len(drawing.inputs) == 1 else f"{len(drawing.inputs)} inputs are"
    inputs = clip(f"{count} 1: {', '.join(drawing.inputs)}", 58).removesuffix(": ")
    shapes = [box(WIDTH / 2, 56, 520, 32, PALE), text(WIDTH / 2, 62, inputs, extra=style(16))]
    arrow, y = "v16m-6-7l6 7 6-7", 76
    for name, values in hidden:
        tallest, pitch = max(1, *values), 520 / len(values)
        bars = "".join(
            f"M{20 + (n + 0.5) * pitch:.1f} {y + 96}v{-70 * a / tallest:.1f}"
            for n, a in enumerate(values)
        )
        label = f"{len(values)} {name} units, from {figure(min(values))} to {figure(max(values))}"
        shapes += line(f"M280 {y}{arrow}", GREY), box(WIDTH / 2, y + 60, 528, 78, PALE)
        shapes += line(bars, PURPLE, 0.75 * pitch), text(WIDTH / 2, y + 117, label)
        y += 126
    shapes.append(line(f"M280 {y}{arrow}", GREY))
    for (label, colour), p in zip([("spam", ORANGE), ("ham", BLUE)], outputs):
        y += 34
        shapes += line(f"M130 {y}h320", PALE, 22), line(f"M130 {y}h{320 * p:.1f}", colour, 22)
        shapes.append(text(120, y + 6, f"P({label})", "end", style(18)))
        shapes.append(text(460, y + 6, f"{p:.3f}", "start", style(18, INK, BOLD)))
    return picture(drawing.title, y + 44, [*shapes, text(WIDTH / 2, y + 34, f"the {last} output")])


def neighbours(drawing: NeighbourDrawing) -> str:
    """Draw the neighbours clockwise from the top. The distance falls as the similarity rises."""
    x0, y0, near = WIDTH / 2, 232, drawing.neighbours
    similarities = [n.similarity for n in near] or [1]
    distance = scale([0.8 * min(similarities), max(similarities)], 175, 95)
    shapes: list[str] = []
    if voters := [n.similarity for n in near if n.votes]:
        shapes.append(circle(x0, y0, distance(min(voters)), PALE, f'stroke="{GREY}" {DASHED}'))
    for rank, (label, similarity, votes, words) in enumerate(near):
        angle = 2 * math.pi * (rank + 0.5) / len(near)
        dx, dy, r = math.sin(angle), -math.cos(angle), distance(similarity)
        x, y = x0 + r * dx, y0 + r * dy
        shapes.append(line(f"M{x0} {y0}L{x:.1f} {y:.1f}", *((INK, 3) if votes else (FAINT, 1))))
        shapes.append(marker(x, y, label == "spam", 13))
        shapes.append(text(x, y + 6, str(rank + 1), extra=style(15, "white", BOLD)))
        shapes.append(text(x + 42 * dx, y + 30 * dy + 5, f"{similarity:.2f}", extra=style(17)))
        if words:
            shapes.append(marker(26, 467 + 25 * rank, label == "spam", 6))
            shapes.append(text(42, 472 + 25 * rank, f"{rank + 1}. {clip(words, 54)}", "start"))
    shapes.append(box(x0, y0, 84, 32, MARK, f'stroke="{INK}" stroke-width="2"'))
    shapes.append(text(x0, y0 + 6, "message", extra=style(17, INK, BOLD)))
    shapes += key(110, 436, ("ham", "spam"))
    shapes += line("M322 436h36", INK, 3), text(366, 442, "has a vote", "start", style(17))
    return picture(drawing.title, 460 + 25 * len(near) * any(n.text for n in near), shapes)


def key(x: float, y: float, names: Sequence[str]) -> Iterator[str]:
    """Yield the two classes' markers and names."""
    for n, name in enumerate(names):
        yield marker(x + 115 * n, y, bool(n), 7)
        yield text(x + 115 * n + 16, y + 6, name, "start", style(17))


def contour(grid: Sequence[Sequence[float]], level: float) -> tuple[str, str]:
    """Return paths for the area above a level and for its edge, in cells (marching squares)."""
    area, edge = [], []
    for y, (low, high) in enumerate(pairwise(grid)):
        cells = [
            [(x, y, a), (x + 1, y, b), (x + 1, y + 1, c), (x, y + 1, d)]
            for x, ((a, b), (d, c)) in enumerate(zip(pairwise(low), pairwise(high)))
        ]
        for above, group in groupby(cells, lambda cell: sum(c[2] > level for c in cell)):
            run = list(group)
            if above == 4:  # one rectangle for all of them keeps the file small
                area.append(f"M{run[0][0][0]} {y}h{len(run)}v1h-{len(run)}z")
            elif above:
                for outline, cuts in (cut(cell, level) for cell in run):
                    area.append(f"M{'L'.join(outline)}z")
                    edge += [f"M{start}L{end}" for start, end in zip(cuts[::2], cuts[1::2])]
    return "".join(area), "".join(edge)


def cut(corners: list[tuple[int, int, float]], level: float) -> tuple[list[str], list[str]]:
    """Go round a cell. Return the outline of its part above a level, and where its sides cross."""
    outline, cuts = [], []
    for (x1, y1, a), (x2, y2, b) in pairwise([*corners, corners[0]]):
        if a > level:
            outline.append(f"{x1} {y1}")
        if (a > level) != (b > level):
            t = (level - a) / (b - a)
            cuts.append(f"{x1 + t * (x2 - x1):.2f} {y1 + t * (y2 - y1):.2f}")
            outline.append(cuts[-1])
    return outline, cuts


def plane(drawing: PlaneDrawing) -> str:
    """Shade each class's side, more deeply where the model is surer, and draw the points on top."""
    left, top, side = 76, 42, 440
    bottom, cell = top + side, side / (len(drawing.grid) - 1)
    across, up = scale(drawing.span, left, left + side), scale(drawing.span, bottom, top)
    shapes = [f'<g transform="translate({left} {bottom}) scale({cell:.4f} {-cell:.4f})">']
    other = [[1 - chance for chance in row] for row in drawing.grid]
    for grid, colour in (other, BLUE), (drawing.grid, ORANGE):
        for level in 0.5, 0.7, 0.9:
            shapes.append(f'<path d="{contour(grid, level)[0]}" fill="{colour}" opacity="0.11"/>')
    shapes += line(contour(drawing.grid, 0.5)[1], INK, 3 / cell, 'stroke-linecap="round"'), "</g>"
    shapes.append(line(f"M{left} {top}h{side}v{side}h-{side}z", GREY, 1))
    for mark in ticks(drawing.span):
        if drawing.span[0] <= mark <= drawing.span[1]:
            shapes.append(text(across(mark), bottom + 20, figure(mark)))
            shapes.append(text(left - 8, up(mark) + 5, figure(mark), "end"))
    size = 6 if len(drawing.points) > 20 else 10
    shapes += [marker(across(x), up(y), bool(kind), size) for x, y, kind in drawing.points]
    shapes.append(text(left + side / 2, bottom + 42, drawing.axes[0], extra=style(17)))
    turned = style(17, INK, 'transform="rotate(-90)"')
    shapes.append(text(-top - side / 2, 24, drawing.axes[1], extra=turned))
    shapes += *key(left + 8, bottom + 66, drawing.classes), line(f"M316 {bottom + 66}h36", INK, 3)
    shapes.append(text(360, bottom + 72, "decision boundary", "start", style(17)))
    return picture(drawing.title, bottom + 86, shapes)
