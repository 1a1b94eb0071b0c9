"""Where an exercise stands in the course: which note teaches what, and what comes next."""

import re
from collections.abc import Collection

from teaching._apps.learners.table import EXERCISES, exercise_of
from teaching._apps.tutor.verdicts import NOT_WRITTEN, PASSED, Marked
from teaching._support.files import shipped
from teaching._support.report import Block, Diagram

IN_ORDER = sorted(EXERCISES, key=lambda name: EXERCISES[name].note)
# The functions that a later note teaches than the one that sets their exercise.
LATER = {
    "07-smoothing.md": "word_probabilities message_vector",
    "09-features.md": "split_pieces preprocess",
    "13-forward-pass.md": "Vocabulary.positions relu softmax cross_entropy binary_cross_entropy",
    "14-backpropagation.md": "relu_slope softmax_jacobian relu_backward sigmoid_backward "
    "softmax_backward output_error",
    "15-training-networks.md": "weight_initialiser",
}


def note_of(name: str) -> str:
    """Return the note after which a function can be written."""
    first = EXERCISES[exercise_of(name)].note
    return next((note for note, names in LATER.items() if name in names.split()), first)


def where_to_read(name: str) -> str:
    """Point to the parts of a note that explain a function, and that work an example of it."""
    quoted = re.compile(rf"^# teaching/.*[:,] {re.escape(name)}(,|$)", re.MULTILINE)
    notes = sorted(shipped("docs").glob("notes/*.md"))
    texts = {path.name: path.read_text("utf-8") for path in notes}
    note = next((note for note, text in texts.items() if quoted.search(text)), note_of(name))
    parts = re.split(r"^##+ (.*)", texts.get(note, ""), flags=re.MULTILINE)
    titles = [
        t for t, text in zip(parts[1::2], parts[2::2]) if quoted.search(text) or t == "On paper"
    ]
    sections = "".join(f"“{title}” {'in' if title == titles[-1] else 'and'} " for title in titles)
    return f"Work the example by hand, beside {sections}docs/notes/{note}."


def for_later(marked: Marked) -> dict[str, str]:
    """Return the blank functions that come after all that the file has begun, with their notes."""
    if marked.exercise is None:
        return {}
    begun = [note_of(verdict.name) for verdict in marked.functions if verdict.status != NOT_WRITTEN]
    reached = max([EXERCISES[marked.exercise].note, *begun])
    return {v.name: note_of(v.name) for v in marked.functions if note_of(v.name) > reached}


def is_done_for_now(marked: Marked) -> bool:
    """Say whether every function passes, but for those of later notes."""
    later = for_later(marked)
    return {v.status for v in marked.functions if v.name not in later} == {PASSED}


def to_type(opening: str, command: str) -> list[Block]:
    """Show a command on a line of its own, so that it can be pasted."""
    return [f"{opening}:", Diagram([f"python -m teaching.{command}"])]


def next_exercise(done: Collection[str | None]) -> list[Block]:
    """Say how to begin the first exercise that is not among these."""
    for name in IN_ORDER:
        if name not in done:
            opening = f"Next, read docs/notes/{EXERCISES[name].note}, and start with"
            return to_type(opening, f"exercises {name} my_{name}.py")
    return to_type("That was the last exercise. To revise on paper", "practice")
