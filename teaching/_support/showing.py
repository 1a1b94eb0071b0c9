"""Gives the textbook's objects a view in a notebook, though they know nothing of reports.

Only the package's own __init__.py imports this file, and nothing imports from that one.
"""

from teaching.classifier import Classifier
from teaching.evaluation import ConfusionMatrix, Score
from teaching.linked_list import Document, LinkedList


def as_html(value: object) -> str:
    """Return an object as a piece of a page. Jupyter calls this method by its name."""
    from teaching._support.notebook import describe  # here, so that the textbook loads alone

    return describe(value)._repr_html_()


for kind in Classifier, Score, ConfusionMatrix, LinkedList, Document:
    setattr(kind, "_repr_html_", as_html)  # noqa: B010
