"""Messages drawn as linked lists, and the terms that two of them share."""

from collections.abc import Sequence

from teaching._support.report import Cell, Report, Table, out_of, percent
from teaching._support.report.blocks import clip
from teaching._support.report.drawings import whole_list
from teaching.linked_list import Document
from teaching.nearest_neighbour.similarity import SIMILARITIES


def run(names: Sequence[str], documents: Sequence[Document]) -> Report:
    """Draw one list or two, each under its text or the name of its file."""
    report = Report("A message as a linked list")
    report.add("Each node holds a Term, drawn as [word|count], and points to the next node.")
    for number, (name, document) in enumerate(zip(names, documents), 1):
        report.add(f"“{clip(name)}”", whole_list(f"list_{number}", document.terms))
    report.results["documents"] = [{term.word: term.count for term in d} for d in documents]
    if len(documents) == 2:
        first, second = documents
        shared = [term.word for term in first if second.count(term.word)]
        overlap = SIMILARITIES["overlap"]
        shares = [overlap.between(first, second), overlap.between(second, first)]
        rows: list[list[Cell]] = [
            [source, out_of(len(shared), len(document)), percent(share)]
            for source, document, share in zip(("first", "second"), documents, shares)
        ]
        report.add(
            f"Shared terms: {', '.join(shared) or 'none'}.",
            Table(
                "overlap",
                "As a fraction of each message",
                ["message", "shared", "overlap"],
                rows,
            ),
        )
        report.results |= {"shared": shared, "overlap": shares}
    return report
