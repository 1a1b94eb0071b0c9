import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from teaching._support.report import LineChart, Report
from teaching._support.report.blocks import ActivationDrawing
from teaching._support.report.drawings import (
    list_drawing,
    neighbour_drawing,
    network_drawing,
    nodes_from,
    plane_drawing,
)
from teaching._support.report.export import as_files
from teaching._support.report.page import page
from teaching._support.report.svg import draw
from teaching._support.report.svg_drawings import contour
from teaching._support.report.terminal import Terminal
from teaching.linked_list import Document, LinkedList
from teaching.mlp.layers import Layer
from teaching.mlp.network import Network


def words(drawing):
    return [e.text for e in ElementTree.fromstring(draw(drawing)).iter() if e.tag.endswith("text")]


def test_a_removed_node_is_lost_and_a_forgotten_tail_points_at_it():
    letters = LinkedList("abc")
    earlier = nodes_from([letters.head])
    assert "lost" not in words(list_drawing("n", "t", letters))
    letters.head.next.next = None
    drawing = list_drawing("n", "t", letters, {"previous": None}, earlier)
    assert (drawing.chain(), drawing.pointers["tail"]) == ([0, 1], 2)
    assert words(drawing).count("lost") == 1 and "previous = None" in words(drawing)


def test_a_list_that_goes_round_and_an_empty_one_can_be_drawn():
    terms = Document(["win", "win", "cash"]).terms
    terms.tail.next = terms.head
    assert list_drawing("n", "t", terms).nodes == [("win|2", 1), ("cash|1", 0)]
    assert "head = None,  tail = None" in words(list_drawing("n", "t", LinkedList()))


def test_a_network_shows_the_values_worked_by_hand():
    network = Network([Layer([[2.0], [-1.0]], [0.0], "relu"), Layer([[0.5]], [-0.5], "sigmoid")])
    shown = words(network_drawing("n", "t", network, [1.0, 1.0], [1.0]))
    # h = 1, p = 0.5, the output's δ = −0.5, and the hidden δ = 0.5 · −0.5
    assert {"w 2", "w −1", "0.5", "b −0.5", "δ −0.5", "∂ −0.5", "δ −0.25"} <= set(shown)
    assert shown.count("∂ −0.25") == 2
    assert words(network_drawing("n", "t", network)).count("?") == 4


def test_the_boundary_lies_where_the_chance_is_one_half():
    drawing = plane_drawing("n", "t", [], lambda x, y: 0.5 + (x + 2 * y - 0.3) / 10)
    ends = re.findall(r"([\d.]+) ([\d.]+)", contour(drawing.grid, 0.5)[1])
    assert len(ends) >= 16
    for x, y in ends:
        assert (float(x) / 16 - 1) + 2 * (float(y) / 16 - 1) == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize(("ys", "ends"), [((-3, 1), {"-3", "1"}), ((0, 0), {"0", "0.01"})])
def test_a_charts_axis_takes_in_its_line_even_below_zero(ys, ends):
    chart = LineChart("n", "t", "x", "y", {"loss": list(zip((10, 20), ys))}, percent_y=False)
    assert ends <= set(words(chart))


def test_a_bar_is_as_tall_as_its_activation_and_a_drawing_is_exported():
    drawing = ActivationDrawing("units", "t", ["win"], [("relu", [0, 1, 2]), ("sigmoid", [0.25])])
    bars = re.findall(r"M[\d.]+ 172v(-?[\d.]+)", draw(drawing))
    assert list(map(float, bars)) == [0, -35, -70] and "0.250" in words(drawing)
    report = Report("Title")
    report.add(drawing)
    assert as_files(report, Path())[Path("units.svg")] == draw(drawing)


def test_a_neighbour_stays_text_on_a_page_and_is_left_out_of_a_terminal():
    near = [{"label": "spam", "similarity": 0.5, "votes": True, "text": "<script>&"}]
    report = Report("Title")
    report.add(neighbour_drawing("n", "t", near))
    assert "1. <script>&" in words(report.blocks[0]) and "<script>" not in page(report)
    assert "script" not in Terminal().render(report)
