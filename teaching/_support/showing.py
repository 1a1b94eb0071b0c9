"""How an object comes to show itself in a notebook, though it knows nothing of reports."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from teaching.classifier import Classifier
from teaching.evaluation import Score
from teaching.linked_list import Document, LinkedList


def from_notebook(name: str) -> Callable[..., Any]:
    """Return a method that calls this function of notebook.py, which is loaded only then."""

    def method(*arguments: object, **named: object) -> Any:
        return getattr(import_module("teaching._support.notebook"), name)(*arguments, **named)

    return method


for kind in Classifier, Score, LinkedList, Document:
    setattr(kind, "_repr_html_", from_notebook("as_html"))  # noqa: B010
