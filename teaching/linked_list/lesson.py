"""Messages drawn as linked lists, and the terms that two of them share."""

from collections.abc import Iterable, Sequence

from teaching.linked_list.document import Document, Term
from teaching.report import Cell, Diagram, Report, Table, out_of, percent
from teaching.report.blocks import clip
from teaching.text.tokenisers import split_on_spaces


def draw(terms: Iterable[Term]) -> Diagram:
    """Draw the nodes from the head, each as [word|count], on as many lines as it takes."""
    lines = ["head"]
    for node in [*(f"[{clip(term.word, 30)}|{term.count}]" for term in terms), "None"]:
        if len(lines[-1]) + len(node) > 70:
            lines.append("    ")
        lines[-1] += f" → {node}"
    return Diagram(lines)


def run(texts: Sequence[str]) -> Report:
    """Draw one list or two."""
    report = Report("A message as a linked list")
    documents = [Document(split_on_spaces(text)) for text in texts]
    report.add("Each node holds a Term, drawn as [word|count], and points to the next node.")
    for text, document in zip(texts, documents):
        report.add(f"“{clip(text)}”", draw(document))
    report.results["documents"] = [{term.word: term.count for term in d} for d in documents]
    if len(documents) == 2:
        first, second = documents
        shared = [term.word for term in first if second.count(term.word)]
        shares = [len(shared) / len(document) if shared else 0.0 for document in documents]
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
