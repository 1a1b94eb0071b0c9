"""The textbook's objects as short reports, for a notebook to show."""

from collections import Counter
from functools import singledispatch
from typing import Any

from teaching._support.report import Report, Table
from teaching._support.report.drawings import whole_list
from teaching._support.report.scores import confusion_table, rates_table, score_tables
from teaching.classifier import HAM, LABELS, SPAM, UNDECIDED
from teaching.evaluation import ConfusionMatrix, Score
from teaching.linked_list import Document, LinkedList

NODES = 12  # the most that are shown


@singledispatch
def describe(model: Any) -> Report:
    """Return an object as a report. For a model, that lists its settings."""
    state = f"trained on {', '.join(model.classes)}" if model.trained else "not yet trained"
    rows = [[name, repr(value)] for name, value in model.settings.items()]
    return Report(
        f"{type(model).__name__}, {state}", Table("settings", "", ["setting", "value"], rows)
    )


@describe.register
def describe_score(score: Score) -> Report:
    """Give the confusion matrix of spam and ham, and the rates."""
    cells = [
        (SPAM, SPAM),
        (HAM, SPAM),
        (SPAM, HAM),
        (HAM, HAM),
        (SPAM, UNDECIDED),
        (HAM, UNDECIDED),
    ]
    matrix = confusion_table(LABELS, Counter(dict(zip(cells, score))))
    return Report(f"{score.right:,} right out of {score.messages:,}", matrix, rates_table(score))


@describe.register
def describe_matrix(matrix: ConfusionMatrix) -> Report:
    """Give the same for any classes."""
    return Report(f"{matrix.right:,} right out of {matrix.messages:,}", *score_tables(matrix))


@describe.register(LinkedList)
def describe_list(items: LinkedList[Any]) -> Report:
    """Draw the nodes, or the first few of many."""
    drawing = whole_list("list", items).shortened(NODES)
    return Report(f"A linked list of size {len(items):,}", drawing)


@describe.register
def describe_document(document: Document) -> Report:
    """Draw the list of terms."""
    return describe_list(document.terms)
