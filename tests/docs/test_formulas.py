"""GitHub sets a formula only if its dollar signs have the right neighbours.

The opening $ must start a line, or follow a space or a round bracket. So a formula straight after
a quotation mark or a hyphen is shown as raw TeX. No letter or digit may follow the closing $.
These rules come from reports such as https://github.com/github/markup/issues/1742.
"""

import re

import pytest

from tests.quotations import ROOT

CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
FORMULA = re.compile(r"(?P<before>[^\s(])?\$[^$]+\$(?P<after>\w)?")


def formulas_shown_raw(text):
    formulas = FORMULA.finditer(CODE.sub("`code`", text))
    return [formula[0] for formula in formulas if formula["before"] or formula["after"]]


def test_github_sets_every_formula():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    raw = {page.name: formulas_shown_raw(page.read_text(encoding="utf-8")) for page in pages}
    assert {name: formulas for name, formulas in raw.items() if formulas} == {}


@pytest.mark.parametrize("text", ['"$n$ factorial"', "“$n$”", "order-$n$", "the $k$th"])
def test_a_formula_with_a_wrong_neighbour_is_noticed(text):
    assert formulas_shown_raw(f'$a$, ($b$) and `"$c$"`, "order $d$", but {text}') == [
        re.search(r"\S?\$[nk]\$t?", text)[0]
    ]
