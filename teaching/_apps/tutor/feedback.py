"""The tutor's findings as a report: feedback for a learner, and marks for a teacher."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor import course
from teaching._apps.tutor.verdicts import NOT_WRITTEN, Marked, Verdict
from teaching._support.report import Block, Cell, Diagram, Heading, Json, Report, Table, percent
from teaching._support.report.blocks import clip
from teaching._support.report.terminal import WIDTH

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
    if verdict.note:
        blocks.append(verdict.note)
    which = "that example" if verdict.example else "the first example"
    return blocks + printing(f"On {which}, it printed:", verdict.printed)


def tally(marked: Marked) -> str:
    """Sum up a file in one line."""
    counts, later = marked.counts, len(course.for_later(marked))
    counts |= {NOT_WRITTEN: counts[NOT_WRITTEN] - later, "for later notes": later}
    parts = [f"{n} {status.replace('_', ' ')}" for status, n in counts.items() if n]
    return f"{', '.join(parts) or 'nothing checked'}; mark {marked.mark:.0%}"


def feedback(marked: Marked) -> list[Block]:
    """Return what a learner is told about one file."""
    blocks = printing("As it loaded, the file printed:", marked.printed)
    if marked.error:
        return [*blocks, marked.error]
    blocks += marked.notes
    for verdict in marked.functions:
        if said := advice(verdict):
            blocks += [Heading(f"{verdict.name}: {verdict.status}"), *said]
    later = course.for_later(marked)
    rows: list[list[Cell]] = [
        [v.name, f"after note {int(later[v.name][:2])}", ""]
        if v.name in later
        else [v.name, v.status.replace("_", " "), percent(v.mark, 0)]
        for v in marked.functions
    ]
    header = ["Function", "Result", "Mark"]
    return [*blocks, Table("functions", f"In all: {tally(marked)}", header, rows)]


def typed(file: str) -> str:
    """Return a file's name as it is typed in a command."""
    return f'"{file}"' if " " in file else file


def what_next(marked: Marked) -> list[Block]:
    """Return what a learner should do after this file."""
    if marked.exercise is None or marked.error:
        return []
    exercise = EXERCISES[marked.exercise]
    if not course.is_done_for_now(marked):
        return [f"This exercise starts in docs/notes/{exercise.note}."]
    done = "All of it passes" if marked.passed else "That is all until a later note"
    command = f"{exercise.command} --solution {typed(marked.file)}"
    so_far = course.IN_ORDER[: course.IN_ORDER.index(marked.exercise) + 1]
    return course.to_type(f"{done}. Run it for real", command) + course.next_exercise(so_far)


def marks(files: Sequence[Marked]) -> Table:
    """Return a row for each file."""
    rows: list[list[Cell]] = [
        [marked.file, marked.exercise or "none", *marked.counts.values(), percent(marked.mark, 0)]
        for marked in files
    ]
    header = ["File", "Exercise", "Passed", "Failed", "Not written", "Mark"]
    return Table("marks", "Marks", header, rows)


def own_folder(files: Sequence[Marked]) -> list[Block]:
    """List every exercise in the course's order, with how far one student has got."""
    rows: list[list[Cell]] = []
    for name in course.IN_ORDER:
        note = int(EXERCISES[name].note[:2])
        begun: list[list[Cell]] = [
            [note, name, Path(m.file).name, "does not load" if m.error else tally(m).split(";")[0]]
            for m in files
            if m.exercise == name
        ]
        rows += begun or [[note, name, "", "not begun"]]
    table = Table("course", "Your exercises", ["Note", "Exercise", "File", "So far"], rows)
    done = {marked.exercise for marked in files if course.is_done_for_now(marked)}
    begun_only = [m for name in course.IN_ORDER for m in files if m.exercise == name not in done]
    if begun_only:
        return [table, *course.to_type("Next, go on with", f"tutor {typed(begun_only[0].file)}")]
    return [table, *course.next_exercise(done)]


def as_results(marked: Marked) -> Json:
    """Return one file's entry in the JSON."""
    functions = [verdict._asdict() for verdict in marked.functions]
    return {**marked._asdict(), "mark": marked.mark, "functions": functions}


def report(files: Sequence[Marked], folder: bool, marking: bool) -> Report:
    """Return the feedback on each file; or for a folder, one student's progress or the marks."""
    exercises = [marked.exercise for marked in files]
    if folder and not marking and 2 * len(set(exercises)) > len(exercises):
        made = Report("The tutor", *own_folder(files))
    elif folder:
        hint = "For the feedback on a file, give the tutor that file alone."
        made = Report("The tutor", marks(files), hint)
    elif len(files) == 1:
        title = f"{files[0].file}: {files[0].exercise or 'no exercise'}"
        made = Report(title, *feedback(files[0]), *what_next(files[0]))
    else:
        made = Report("The tutor")
        for marked in files:
            made.add(Heading(clip(marked.file, 70)), *feedback(marked))
    made.results = {"files": [as_results(marked) for marked in files]}
    return made
