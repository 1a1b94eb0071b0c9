"""The notes as the lab shows them: their formulas, their contents, and the way back."""

import re
from html.entities import html5
from xml.etree import ElementTree

import pytest

from teaching._apps.lab import notes
from teaching._apps.lab.formulas import mathml
from tests._apps.lab.running import choose, settle, texts, visit

pytestmark = pytest.mark.slow
PAGES = [path for path in notes.served_files() if path.endswith(".md")]
SAME_SIGNS = str.maketrans("⋅∥∣\xa0", "·‖| ", "\u2061")  # the last is an invisible "apply"


def structure(element):
    """Return symbols, and (kind, parts) for each fraction, root or script. Spacing is left out."""
    parts = [structure(child) for child in element]
    if element.tag in ("math", "mrow", "mstyle", "mpadded"):
        return [piece for part in parts for piece in part]
    if element.tag in ("msqrt", "mtd"):
        return [(element.tag, [piece for part in parts for piece in part])]
    if parts:
        return [(element.tag, element.get("linethickness"), parts)]
    text = (element.text or "").translate(SAME_SIGNS).replace(" ", "")
    return list(text.replace("…", "...").replace("·", "."))  # TeX raises some rows of dots


def parsed(markup):
    def character(found):
        return found[0] if found[1] in ("lt;", "gt;", "amp;") else html5[found[1]]

    return structure(ElementTree.fromstring(re.sub(r"&(\w+;)", character, markup)))


def test_every_formula_has_the_structure_that_a_real_converter_gives_it(monkeypatch):
    math_core = pytest.importorskip("math_core", reason="this needs: pip install -e '.[browser]'")
    formulas = {r"\frac13 \cdot \frac{37}2", "x^12", r"\sqrt25", "f'(z)", r"\max_a x_a"}
    monkeypatch.setattr(notes, "mathml", lambda tex, display=False: formulas.add(tex) or "")
    for path in PAGES:
        notes.page(path)
    convert = math_core.LatexToMathML().convert_with_local_state
    assert len(formulas) > 300
    for tex in sorted(formulas):
        assert parsed(mathml(tex)) == parsed(convert(tex, displaystyle=True)), tex


def test_a_third_is_one_over_three(page):
    page.goto(notes.address("naive-bayes"))
    formula = page.locator("math[display]", has_text="0.00875")
    first = formula.locator("mfrac").first.locator("> *")
    assert first.all_text_contents() == ["1", "3"]
    assert first.nth(0).bounding_box()["y"] < first.nth(1).bounding_box()["y"]


def test_a_root_covers_its_fraction(page):
    page.goto(notes.address("comparing-fairly"))
    # The sign grows only in a font for mathematics, so one of those must be the font in use.
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    letter = session.send("DOM.querySelector", {"nodeId": root, "selector": "msqrt mfrac mi"})
    (font,) = session.send("CSS.getPlatformFontsForNode", letter)["fonts"]
    assert "Math" in font["familyName"]


def test_no_formula_is_cut_off_on_a_laptop(page):
    cut = "(all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((b) => b.innerText)"
    for path in PAGES:
        page.goto(path)
        assert page.locator(".scroll:has(> math)").evaluate_all(cut) == []


def test_each_note_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    widths = {}
    for path in PAGES:
        page.goto(path)
        widths[path] = page.evaluate("document.documentElement.scrollWidth")
    assert widths and {path: width for path, width in widths.items() if width != 390} == {}


def test_a_note_has_contents_and_a_way_back(page):
    visit(page, "/list")
    choose(page, words="my own words")
    page.get_by_text("Read the note", exact=True).click()
    page.wait_for_selector("article")
    assert texts(page, "aside ul ul a") == texts(page, "article h2") != []
    page.locator("aside ul ul a").last.click()
    assert page.locator("article h2:target").count() == 1
    page.locator("aside").get_by_text("Naive Bayes").first.click()
    page.wait_for_url("**/*naive-bayes.md")
    page.get_by_text("Back to the lab").click()
    settle(page)
    assert page.input_value("[name=words]") == "my own words"
