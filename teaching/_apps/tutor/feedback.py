"""The tutor's findings as a report: feedback for a learner, and marks for a teacher."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.verdicts import FAILED, PASSED, Marked, Verdict
from teaching._support.report import Block, Cell, Diagram, Heading, Json, Report, Table, percent
from teaching._support.report.blocks import clip
from teaching._support.report.terminal import WIDTH, Terminal

ROOM = WIDTH - 2  # a Diagram is indented
PIECE = re.compile(r"""(?:'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|[^\s'"])+""")


def folded(example: str) -> Iterator[str]:
    """Break an example's long lines, but only inside brackets, so that it can still be pasted."""
    for line in example.split("\n"):
        if line.startswith("#"):
            indent = "# " + " " * 9 * line.startswith(("# expected", "# but got"))
            room = ROOM - 10 * ("→" in line)  # some consoles need two columns for an arrow
            yield from textwrap.wrap(clip(line, 900), room, subsequent_indent=indent)
            continue
        done = ""
        for piece in PIECE.findall(line):
            if len(f"{done} {piece}") > ROOM:
                yield done
                done = "   "
            done = f"{done} {piece}" if done else piece
        yield done


def printing(title: str, printed: str) -> list[Block]:
    """Show the start of what a learner's code printed."""
    lines = [clip(line, ROOM) for line in printed.splitlines()]
    return [title, Diagram(lines[:10] + ["…"] * (len(lines) > 10))] if printed.strip() else []


def advice(verdict: Verdict) -> list[Block]:
    """Return all that there is to say about one function."""
    blocks: list[Block] = [verdict.diagnosis] if verdict.diagnosis else []
    if verdict.example:
        blocks.append(Diagram(list(folded(verdict.example))))
    which = "that example" if verdict.example else "the first example"
    return blocks + printing(f"On {which}, it printed:", verdict.printed)


def tally(marked: Marked) -> str:
    """Sum up a file in one line."""
    parts = [f"{n} {status.replace('_', ' ')}" for status, n in marked.counts.items() if n]
    return f"{', '.join(parts) or 'nothing checked'}; mark {marked.mark:.0%}"


def feedback(marked: Marked) -> list[Block]:
    """Return what a learner is told about one file."""
    blocks = printing("As it loaded, the file printed:", marked.printed)
    if marked.error:
        return [*blocks, marked.error]
    for verdict in marked.functions:
        if said := advice(verdict):
            blocks += [Heading(f"{verdict.name}: {verdict.status}"), *said]
    blocks += dict.fromkeys(verdict.note for verdict in marked.functions if verdict.note)
    rows: list[list[Cell]] = [
        [v.name, v.status.replace("_", " "), percent(v.mark, 0)] for v in marked.functions
    ]
    blocks.append(
        Table("functions", f"In all: {tally(marked)}", ["Function", "Result", "Mark"], rows)
    )
    if marked.exercise and not marked.passed:
        blocks.append(f"This exercise starts in docs/notes/{EXERCISES[marked.exercise].note}.")
    return blocks


def marks(files: Sequence[Marked], in_full: bool = False) -> Table:
    """Return a row for each file. In full, it ends with what went wrong."""
    header = ["File", "Exercise", "Passed", "Failed", "Not written", "Mark", "Comments"]
    rows = []
    for marked in files:
        failed = [v for v in marked.functions if v.status == FAILED]
        comments = marked.error or " ".join(f"{v.name}: {v.diagnosis or 'Wrong.'}" for v in failed)
        counts, mark = marked.counts.values(), percent(marked.mark, 0)
        row: list[Cell] = [marked.file, marked.exercise or "none", *counts, mark, comments]
        rows.append(row if in_full else row[:-1])
    return Table("marks", "Marks", header if in_full else header[:-1], rows)


def as_results(marked: Marked) -> Json:
    """Return one file's entry in the JSON."""
    functions = [verdict._asdict() for verdict in marked.functions]
    return {**marked._asdict(), "mark": marked.mark, "functions": functions}


def report(files: Sequence[Marked], as_table: bool) -> Report:
    """Return a table of marks, or else the feedback on each file."""
    if as_table:
        hint = "For the feedback on a file, give the tutor that file alone."
        made = Report("The tutor", marks(files), hint)
    elif len(files) == 1:
        made = Report(f"{files[0].file}: {files[0].exercise or 'no exercise'}", *feedback(files[0]))
    else:
        made = Report("The tutor")
        for marked in files:
            made.add(Heading(clip(marked.file, 70)), *feedback(marked))
    made.results = {"files": [as_results(marked) for marked in files]}
    return made


def gradescope(files: Sequence[Marked]) -> Json:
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
            "output": text(
                advice(verdict) or [f"{verdict.status.replace('_', ' ').capitalize()}."]
            ),
            "output_format": "text",
        }
        for marked in counted
        for verdict in marked.functions
    ]
    return {
        "score": round(sum(verdict.mark for marked in counted for verdict in marked.functions), 4),
        "output": text([f"{marked.file}: {marked.error or tally(marked)}" for marked in files]),
        "output_format": "text",
        "tests": tests,
    }
