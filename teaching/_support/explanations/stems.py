"""One message's words on their way to stems."""

from teaching._support.report import Cell, Table
from teaching.text import porter
from teaching.text.stop_words import STOP_WORDS
from teaching.text.tokenisers import split_pieces


def porter_steps(word: str) -> list[tuple[str, str]]:
    """Return the steps that change the word, each with what it leaves."""
    changes = []
    for step in porter.STEPS:
        if step(word) != word:
            word = step(word)
            changes.append((step.__name__.removeprefix("step_"), word))
    return changes


def stemming_table(text: str) -> Table:
    """Show what becomes of each distinct piece of the text on its way to a network."""
    rows: list[list[Cell]] = []
    for piece in dict.fromkeys(split_pieces(text)):
        if piece in STOP_WORDS:
            rows.append([piece, "a stop word", "(dropped)"])
        else:
            steps = " → ".join(f"{word} ({step})" for step, word in porter_steps(piece))
            rows.append([piece, steps or "no change", porter.stem(piece) or "(dropped)"])
    return Table("stems", "Stop words and stems", ["token", "Porter's steps", "stem"], rows)
