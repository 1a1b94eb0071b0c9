"""A user's text stays text, wherever a report goes."""

import csv
import html
import io
import json
import math
import os
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teaching._support.report import BarChart, Diagram, LineChart, Report, Table, out_of, percent
from teaching._support.report.export import as_csv, as_json
from teaching._support.report.svg import draw
from teaching._support.report.terminal import Terminal, width

NASTY = [
    "\x1b[2J",
    "\x9b",
    "\r",
    "\n",
    "\u202e",
    "<b>",
    "&",
    "=1+1",
    "日本語" * 9,
    "é",
    "\udc80",
    " ",
    "x" * 90,
]
texts = st.lists(st.sampled_from(NASTY), max_size=6).map("".join)


@given(texts, st.sampled_from(["utf-8", "cp1252", "ascii"]))
def test_terminal_output_fits_80_columns_and_holds_no_control_character(text, encoding):
    report = Report("α")
    table = Table("t", "Σ", ["word", "count", "message"], [[text, 12345, text]])
    report.add(text, Diagram([text]), table, BarChart("b", "", "", [(text, -math.inf), ("a", 1)]))
    for line in Terminal(encoding).render(report).encode(encoding).decode(encoding).split("\n"):
        assert line.isprintable() and width(line) <= 80


@given(texts, st.floats(allow_nan=False, min_value=-1e6).filter(lambda x: x < 1e6 or x == math.inf))
def test_a_bar_chart_is_well_formed_whatever_its_words(text, value):
    picture = ElementTree.fromstring(draw(BarChart("b", "Title", "x", [(text, value)])).encode())
    assert {element.tag.split("}")[1] for element in picture.iter()} == {
        "svg",
        "title",
        "rect",
        "text",
        "path",
    }


@given(st.lists(st.tuples(st.integers(1, 5000), st.floats(0, 1)), max_size=5), st.booleans())
def test_a_line_chart_has_its_labels_and_keeps_its_points_inside_the_axes(points, log_x):
    chart = LineChart(
        "c", "Title", "Across", "Up", {"a line": points, "one point": [(3, 1.0)]}, log_x
    )
    picture = ElementTree.fromstring(draw(chart))
    assert {"Title", "Across", "Up", "a line"} <= set(picture.itertext())
    for point in picture.find("{*}polyline").get("points").split():
        x, y = map(float, point.split(","))
        assert 78 <= x <= 530 and 44 <= y <= 290


def test_a_spreadsheet_gets_numbers_as_numbers_and_no_formula_or_date():
    row = ["=1+1", " +1", "-a", "@b", "\t=c", "a;=d", -1.5, percent(0.123456), out_of(3, 4)]
    text = as_csv(Table("t", "", ["x"] * 9, [row]))
    (_, cells) = csv.reader(io.StringIO(text.removeprefix("\ufeff")), quoting=csv.QUOTE_NONNUMERIC)
    assert cells == ["'=1+1", "' +1", "'-a", "'@b", "' =c", "a;=d", -1.5, 0.123456, "3 of 4"]


def test_json_has_null_for_infinity_and_nan():
    report = Report("")
    report.results = {"a": [math.inf, (math.nan, 1.0)]}
    assert json.loads(as_json(report)) == {"a": [None, [None, 1.0]]}


@pytest.mark.slow
def test_the_page_opens_in_a_browser_makes_no_request_and_shows_markup_as_text(
    run, small, tmp_path
):
    browser = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not browser:
        pytest.skip("Chromium is not on the PATH")
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    def open_in_browser(path):
        """Every request for any host goes to the recorder, as the browser's proxy."""
        flags = "headless disable-gpu no-first-run disable-background-networking disable-sync "
        flags += "disable-component-update disable-quic dump-dom"
        flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
        command = [browser, *(f"--{flag}" for flag in flags.split()), path.as_uri()]
        command += [f"--user-data-dir={tmp_path / 'profile'}", f"--proxy-server={address}"]
        return subprocess.run(command, capture_output=True, timeout=120, check=True).stdout.decode()

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        markup = f"</p><img src={address}/from-the-page><script>document.title=1+1</script>"
        assert (
            run("naive_bayes", "--data", small, "--explain", markup, "--out", tmp_path).status == 0
        )
        shown = open_in_browser(tmp_path / "report.html")
        assert not [path for path in requests if "from-the-page" in path]
        (tmp_path / "unsafe.html").write_text(markup)  # to show that the recorder would notice
        open_in_browser(tmp_path / "unsafe.html")
        assert [path for path in requests if "from-the-page" in path]
        server.shutdown()
    assert html.escape(markup, quote=False) in shown and "<title>Naive Bayes</title>" in shown
    assert shown.count("<svg") == 3
    rest = shown.replace(html.escape(markup, quote=False), "").replace('href="data:,"', "")
    assert not any(sign in rest for sign in ("<img", "<script", "src=", "href=", "url(", "@import"))
