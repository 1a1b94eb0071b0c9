"""The files that a teacher takes away: the marks as CSV, and Gradescope's results."""

import json
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from teaching._apps.cli.output import check_writable, protect
from teaching._apps.tutor.feedback import advice, marks, tally
from teaching._apps.tutor.verdicts import FAILED, PASSED, Marked
from teaching._support.report import Block, Table
from teaching._support.report.export import as_csv
from teaching._support.report.terminal import Terminal
from teaching.errors import UserError

# The last column of the marks is a checksum of the whole file, which shows any later edit.
CHECKSUM = re.compile(rb'(?<=,"crc-)[0-9a-f]{8}(?="\r?$)', re.MULTILINE)


def signed(data: bytes) -> bytes:
    """Return a CSV file with its checksum filled in."""
    return CHECKSUM.sub(b"%08x" % zlib.crc32(CHECKSUM.sub(b"", data)), data)


def as_marks(files: Sequence[Marked]) -> bytes:
    """Return the table of marks, with what went wrong in each file."""
    table = marks(files)
    rows = []
    for marked, row in zip(files, table.rows):
        failed = [v for v in marked.functions if v.status == FAILED]
        said = [f"{v.name}: {v.diagnosis or 'Wrong.'}" for v in failed]
        rows.append([*row, marked.error or " ".join([*marked.notes, *said]), "crc-00000000"])
    header = [*table.header, "Comments", "Checksum"]
    return signed(as_csv(Table("marks", "Marks", header, rows)).encode())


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


def prepare(option: str, target: Path, files: Sequence[Path]) -> None:
    """Refuse an output that cannot be written, or that would replace someone's work."""
    protect(option, files, [target])
    check_writable(option, target)
    old = target.read_bytes() if target.is_file() else b""
    if option == "--out":
        is_ours = bool(CHECKSUM.search(old)) and signed(old) == old
    else:
        is_ours = old.startswith(b'{\n  "score":')
    if old and not is_ours:
        raise UserError(
            f"{option} will not replace {target}, which the tutor did not write, or which has "
            "been changed since. Move it, or give another name."
        )
