"""In a notebook, each object has a short repr and an HTML one."""

import json
from pathlib import Path

import pytest

from teaching.classifier import HAM, SPAM
from teaching.corpus import Message, load
from teaching.evaluation import Score
from teaching.experiments.parts import MODEL_CLASSES
from teaching.linked_list import Document, LinkedList
from teaching.naive_bayes import NaiveBayes
from teaching.spam_filter import SpamFilter

MARKUP = "<script>win</script>"
MESSAGES = [Message(f"{MARKUP} cash", SPAM), Message("hi mum", HAM)]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (NaiveBayes(0.5), "not yet trained"),
        (SpamFilter(NaiveBayes(0.5), "rich").fit(MESSAGES), "0.5"),
        (Score(3, 1, 2, 4), "70.00%"),
        (load("sample").split(), "576"),
        (SpamFilter(NaiveBayes(), "spaces").fit(MESSAGES).explain(MARKUP), "running sum"),
        (LinkedList(), "size 0"),
        (LinkedList(range(5000)), "4999"),
        (Document([MARKUP, "cash"]), "<svg"),
    ],
)
def test_an_object_is_short_as_text_and_safe_as_html(value, shown):
    html = value._repr_html_()
    assert len(repr(value)) < 200 and len(html) < 20_000
    assert shown in html and "<script" not in html


@pytest.mark.parametrize("kind", MODEL_CLASSES)
def test_a_filter_explains_its_own_prediction(kind):
    spam_filter = SpamFilter(kind(), "spaces").fit(MESSAGES)
    found = spam_filter.explain(MARKUP).results["explanation"]
    assert (found["label"], found["score"]) == spam_filter.predict(MARKUP) and len(found) > 4


def test_a_subclass_is_not_explained_as_the_class_that_it_extends():
    class Mine(NaiveBayes):
        pass

    found = SpamFilter(Mine()).fit(MESSAGES).explain("cash").results["explanation"]
    assert list(found) == ["text", "tokens", "label", "score"]


def test_printing_a_report_gives_its_text():
    assert "The message is spam." in str(SpamFilter(NaiveBayes()).fit(MESSAGES).explain("cash"))


def test_the_starter_notebook_runs_in_a_real_kernel():
    nbclient = pytest.importorskip("nbclient", reason='it needs: pip install ".[notebook]"')
    nbformat = pytest.importorskip("nbformat")
    root = Path(__file__).parents[2]
    notebook = nbformat.read(root / "docs/starter.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": root}}).execute()
    results = [
        out["data"] for cell in notebook.cells for out in cell.get("outputs", []) if "data" in out
    ]
    assert sum("text/html" in result for result in results) >= 7
    assert max(len(result["text/plain"]) for result in results) < 3000
    assert "passed" in json.dumps(results[-2:])
