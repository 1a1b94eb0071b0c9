"""Drawings made from the real objects: a linked list, a network, neighbours, and any classifier."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from teaching._support.report.blocks import (
    Json,
    ListDrawing,
    Neighbour,
    NeighbourDrawing,
    NetworkDrawing,
    PlaneDrawing,
    Unit,
    clip,
)
from teaching.linked_list.document import Term
from teaching.linked_list.nodes import LinkedList, Node
from teaching.mlp.algebra import Vector
from teaching.mlp.network import Network

MOST_NODES, MOST_NEIGHBOURS = 24, 12
CELLS = 32  # along each side of a plane
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def nodes_from(starts: Iterable[Node[Any] | None], most: int = MOST_NODES) -> list[Node[Any]]:
    """Return the nodes that can be reached from these, in the order in which they are met."""
    nodes: dict[int, Node[Any]] = {}
    for node in starts:
        # A learner's code may have left anything at all in a pointer.
        while hasattr(node, "item") and node and id(node) not in nodes and len(nodes) < most:
            nodes[id(node)] = node
            node = getattr(node, "next", None)
    return list(nodes.values())


def item_text(item: object) -> str:
    """Return what a node shows of its item. A term is word|count."""
    return f"{clip(item.word, 30)}|{item.count}" if isinstance(item, Term) else clip(str(item), 30)


def list_drawing(
    name: str,
    title: str,
    linked: LinkedList[Any],
    pointers: Mapping[str, Node[Any] | None] | None = None,
    earlier: Sequence[Node[Any]] = (),
    most: int = MOST_NODES,
) -> ListDrawing:
    """Draw a list with its head, its tail and any other `pointers`.

    The `earlier` nodes come first, in their order, whether or not they are still in the list.

    >>> list_drawing("list", "Two letters", LinkedList("ab"))[2:4]
    ([('a', 1), ('b', None)], {'head': 0, 'tail': 1})
    """
    named = {"head": linked.head, "tail": linked.tail, **(pointers or {})}
    nodes = list(dict.fromkeys([*earlier, *nodes_from([*named.values(), *earlier], most)]))
    place = {id(node): number for number, node in enumerate(nodes)}
    texts = [item_text(node.item) for node in nodes]
    links = [place.get(id(getattr(node, "next", None))) for node in nodes]
    places = {pointer: place.get(id(node)) for pointer, node in named.items()}
    held: list[tuple[Any, object]] = [
        *enumerate(getattr(node, "next", None) for node in nodes),
        *named.items(),
    ]
    strays = [(k, clip(repr(v), 14)) for k, v in held if v is not None and id(v) not in place]
    return ListDrawing(name, title, list(zip(texts, links)), places, strays=strays)


def whole_list(name: str, linked: LinkedList[Any]) -> ListDrawing:
    """Draw every node of a list, with no title."""
    return list_drawing(name, "", linked, most=len(linked))


def unit_names(sizes: Sequence[int]) -> list[list[str]]:
    """Name the inputs, the hidden units and the outputs.

    >>> unit_names([2, 1, 2, 1])
    [['x₁', 'x₂'], ['h₁'], ['h₂', 'h₃'], ['p']]
    """
    hidden = count(1)
    names = [[f"x{n + 1}" for n in range(sizes[0])]]
    names += [[f"h{next(hidden)}" for _ in range(size)] for size in sizes[1:-1]]
    names.append(["p"] if sizes[-1] == 1 else [f"p{n + 1}" for n in range(sizes[-1])])
    return [[name.translate(SUBSCRIPTS) for name in column] for column in names]


def network_drawing(
    name: str,
    title: str,
    network: Network,
    inputs: Vector | None = None,
    target: Vector | None = None,
) -> NetworkDrawing:
    """Draw the weights. `inputs` adds the activations, and `target` adds the gradients."""
    layers = network.layers
    names = unit_names([len(layers[0].weights), *(len(layer.biases) for layer in layers)])
    activations = [] if inputs is None else network.forward([inputs])
    gradients = [] if target is None else network.backward(activations, [target])
    values = [batch[0] for batch in activations] or [[None] * len(row) for row in names]
    columns = [[Unit(*pair) for pair in zip(*column)] for column in zip(names, values)]
    for n, layer in enumerate(layers):
        for j, unit in enumerate(columns[n + 1]):
            unit = unit._replace(weights=[row[j] for row in layer.weights], bias=layer.biases[j])
            if gradients:
                slopes = [gradients[n].row(i)[j] for i in range(len(layer.weights))]
                unit = unit._replace(error=gradients[n].biases[j], gradients=slopes)
            columns[n + 1][j] = unit
    return NetworkDrawing(name, title, columns, figures=max(map(len, names)) <= 3)


def neighbour_drawing(name: str, title: str, neighbours: Sequence[Json]) -> NeighbourDrawing:
    """Draw the first few of the "neighbours" in a nearest-neighbour explanation's results."""
    shown = [Neighbour(n["label"], n["similarity"], n["votes"], n["text"]) for n in neighbours]
    return NeighbourDrawing(name, title, shown[:MOST_NEIGHBOURS])


def plane_drawing(
    name: str,
    title: str,
    points: Sequence[tuple[float, float, int]],
    chance: Callable[[float, float], float],
    span: tuple[float, float] = (-1, 1),
) -> PlaneDrawing:
    """Draw points over `chance(x, y)`, which is a model's probability of class 1 there."""
    marks = [span[0] + (span[1] - span[0]) * n / CELLS for n in range(CELLS + 1)]
    return PlaneDrawing(name, title, points, [[chance(x, y) for x in marks] for y in marks], span)
