"""Messages drawn as linked lists, and the terms that two of them share."""

from collections.abc import Sequence

from teaching._support.report import Cell, Diagram, Report, Table, out_of, percent
from teaching._support.report.blocks import clip
from teaching.linked_list import Document
from teaching.nearest_neighbour.similarity import SIMILARITIES


def draw(document: Document) -> Diagram:
    """Draw the nodes from the head, each as [word|count], on as many lines as it takes."""
    lines = ["head"]
    for node in [*(f"[{clip(term.word, 30)}|{term.count}]" for term in document), "None"]:
        if len(lines[-1]) + len(node) > 70:
            lines.append("    ")
        lines[-1] += f" → {node}"
    return Diagram(lines)


def run(names: Sequence[str], documents: Sequence[Document]) -> Report:
    """Draw one list or two, each under its text or the name of its file."""
    report = Report("A message as a linked list")
    report.add("Each node holds a Term, drawn as [word|count], and points to the next node.")
    for name, document in zip(names, documents):
        report.add(f"“{clip(name)}”", draw(document))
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
