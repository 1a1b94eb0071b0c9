"""The files that a teacher takes away: the marks as CSV, and Gradescope's results."""

import json
from collections.abc import Sequence

from teaching._apps.tutor.feedback import advice, marks, tally
from teaching._apps.tutor.verdicts import FAILED, PASSED, Marked
from teaching._support.report import Block, Table
from teaching._support.report.export import as_csv
from teaching._support.report.terminal import Terminal


def as_marks(files: Sequence[Marked]) -> bytes:
    """Return the table of marks, with what went wrong in each file."""
    table = marks(files)
    rows = []
    for marked, row in zip(files, table.rows):
        failed = [v for v in marked.functions if v.status == FAILED]
        said = [f"{v.name}: {v.diagnosis or 'Wrong.'}" for v in failed]
        rows.append([*row, marked.error or " ".join([*marked.notes, *said])])
    return as_csv(Table("marks", "Marks", [*table.header, "Comments"], rows)).encode()


def as_gradescope(files: Sequence[Marked]) -> bytes:
    """Return Gradescope's results.json for one submission. A function is worth one point.

    If several files answer one exercise, only the best counts.
    """
    best = {marked.exercise: marked for marked in sorted(files, key=lambda marked: marked.mark)}
    counted = [marked for marked in files if marked is best[marked.exercise]]
    terminal = Terminal()

    def text(blocks: Sequence[Block]) -> str:
        return "\n\n".join("\n".join(terminal.block(block)) for block in blocks)

    tests = [
        {
            "name": f"{marked.exercise}: {verdict.name}",
            "score": round(verdict.mark, 4),
            "max_score": 1,
            "status": PASSED if verdict.status == PASSED else FAILED,
            "output": text(advice(verdict) or [verdict.status.replace("_", " ").capitalize()]),
            "output_format": "text",
        }
        for marked in counted
        for verdict in marked.functions
    ]
    summary = [" ".join([f"{m.file}: {m.error or tally(m)}", *m.notes]) for m in files]
    score = round(sum(verdict.mark for marked in counted for verdict in marked.functions), 4)
    results = {"score": score, "output": text(summary), "output_format": "text", "tests": tests}
    return json.dumps(results, indent=2).encode() + b"\n"
