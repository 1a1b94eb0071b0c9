"""The package's objects as reports, which a notebook shows as HTML and `print` as text."""

from functools import singledispatch
from itertools import islice
from typing import Any

from teaching._apps.compare.runs import Baseline
from teaching._support.corpus import Corpus
from teaching._support.corpus.messages import labels_of
from teaching._support.filter import SpamFilter
from teaching._support.report import Cell, Report, Table
from teaching._support.report.blocks import ListDrawing, clip
from teaching._support.report.page import element, escape
from teaching._support.report.terminal import Terminal
from teaching.classifier import LABELS, Classifier
from teaching.evaluation import Score
from teaching.experiments.parts import PARTS
from teaching.experiments.sections import score_tables
from teaching.linked_list import Document, LinkedList

MESSAGES, NODES = 5, 12  # the most that are shown


@singledispatch
def describe(value: Any) -> Report:
    """Return an object as a short report. A report is one already."""
    report: Report = value
    return report


@describe.register
def describe_corpus(corpus: Corpus) -> Report:
    """Count each set, and show the first few messages."""
    sets = {"train": corpus.train, "pool": corpus.pool or (), "test": corpus.test}
    sizes: list[list[Cell]] = [
        [name, len(messages), *map(labels_of(messages).count, LABELS)]
        for name, messages in sets.items()
        if messages
    ]
    first: list[list[Cell]] = [[message.label, message.text] for message in corpus.train[:MESSAGES]]
    return Report(
        f"The corpus {corpus.name}",
        *filter(None, [corpus.note]),
        Table("sizes", "Its messages", ["set", "all", *LABELS], sizes),
        Table("first", "The first few", ["label", "text"], first),
    )


@describe.register
def describe_model(model: Classifier) -> Report:
    """List the settings."""
    state = "trained" if model.trained else "not yet trained"
    rows = [[name, repr(value)] for name, value in model.settings.items()]
    return Report(
        f"{type(model).__name__}, {state}", Table("settings", "", ["setting", "value"], rows)
    )


@describe.register
def describe_filter(spam_filter: SpamFilter) -> Report:
    """Give the model, and its tokeniser."""
    report = describe(spam_filter.model)
    report.add(f"This filter cuts a message up with the tokeniser “{spam_filter.tokeniser}”.")
    return report


@describe.register
def describe_score(score: Score) -> Report:
    """Give the confusion matrix and the rates."""
    return Report(f"{score.right:,} right out of {score.messages:,}", *score_tables(score))


@describe.register(LinkedList)
def describe_list(items: LinkedList[Any]) -> Report:
    """Draw the nodes, or the first few of many."""
    texts = [clip(repr(item), 24) for item in islice(items, NODES)]
    if len(items) > NODES and items.tail:
        texts[-2:] = f"… {len(items) - NODES + 1:,} more", clip(repr(items.tail.item), 24)
    nodes = [(text, n + 1 if n + 1 < len(texts) else None) for n, text in enumerate(texts)]
    ends = {"head": 0 if nodes else None, "tail": len(nodes) - 1 if nodes else None}
    return Report(f"A linked list of size {len(items):,}", ListDrawing("list", "", nodes, ends))


@describe.register
def describe_document(document: Document) -> Report:
    """Draw the list of terms."""
    return describe(document.terms)


def as_html(value: object) -> str:
    """Return an object as a piece of a page, which takes its style from the notebook."""
    report = describe(value)
    blocks = [element(block, level=4) for block in report.blocks]
    return "\n".join([f"<div><p><b>{escape(report.title)}</b></p>", *blocks, "</div>"])


def as_text(report: Report) -> str:
    """Return a report as the terminal shows it."""
    return Terminal().render(report)


def explain(spam_filter: SpamFilter, text: str) -> Report:
    """Work through one message as --explain does. The same working is in the report's `results`."""
    # A subclass may work in another way, so it gets only what is true of every model.
    parts = (part for part in PARTS.values() if part.model_class is type(spam_filter.model))
    experiment = next(parts, Baseline)()
    experiment.tokeniser = spam_filter.tokeniser
    report = Report("One message, step by step")
    experiment.add_explanation(report, spam_filter, text)
    return report
