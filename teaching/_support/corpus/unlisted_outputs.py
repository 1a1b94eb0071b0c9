"""Recognising what version 1.0 wrote with --out. It left no list, so name and contents must tell.

These tables describe that version alone, and never grow: later outputs are listed in their folder.
"""

import re
from pathlib import Path

PARTS = "nearest_neighbour", "naive_bayes", "semi_supervised", "mlp", "deep_mlp"
PLOTS = "alpha_accuracy|alpha_f_score|errors|explanation|learning_curve|precision_recall"
# The tables' names, under the heading of their first column.
TABLES = {
    "": "confusion_matrix",
    "N": "running_time",
    "class": "explanation|priors",
    "epoch": "epochs",
    "i": "alpha_sweep",
    "in spam": "most_probable",
    "input": "explanation_words",
    "kind": "confidence",
    "labels": "learning_curve",
    "layer": "explanation_layers",
    "message": "overlap|worth_labelling",
    "model": "before_and_after|confidence_change|errors|mcnemar|precision_recall|scores"
    "|word_changes",
    "of spam": "most_predictive",
    "parameters": "gradient_check",
    "part": "summary",
    "rate": "rates",
    "search": "big_o",
    "token": "counts_of_stems|counts_of_words|stems",
    "tokeniser": "tokens",
    "variant": "active_learning_validation|self_training_validation",
    "word": "explanation_ham|explanation_spam",
}
CELL = r'(?:(?:"[^"\n]*")+|[-+.\de]+|-?inf|nan)'  # text is quoted, which a spreadsheet would undo
# For each pattern of names, the pattern of the whole file.
CONTENTS = {
    r"report\.html": r'<!DOCTYPE html>\n.{,400}img-src data:">\n<title>[^\n]*\n'
    r'<link rel="icon" href="data:,">\n.*</section>\n</main>\n</body>\n</html>\n',
    r"results\.json": r'\{\n  "(?:tokens": \{\n    "spaces"|documents": \[\n|.*"source": \{\n'
    r' +"name": [^\n]*\n +"note").*\n\}\n',
    rf"(?:{PLOTS})\.svg": r'<svg [^\n]* role="img" fill="#222222" [^\n]*>\n<title>.*\n</svg>\n',
} | {
    rf"(?:{names})\.csv": rf'\ufeff(?="{first}",)(?:{CELL}(?:,{CELL})+\n)+'
    for first, names in TABLES.items()
}


def is_output(path: Path) -> bool:
    """Say whether a file has both the name and the form of one of that version's outputs."""
    return any(
        re.fullmatch(name, path.name)
        and path.is_file()
        and not path.is_symlink()
        and re.fullmatch(contents, path.read_text("utf-8", "replace"), re.DOTALL)
        for name, contents in CONTENTS.items()
    )


def unlisted_outputs(folder: Path) -> list[Path]:
    """Return that version's files in a folder and, if it ran the whole course, its parts."""
    if not is_output(folder / "report.html"):
        return []  # a table that was copied out of its folder is the user's
    parts = [folder / name for name in PARTS if is_output(folder / "summary.csv")]
    parts = [part for part in parts if not part.is_symlink() and is_output(part / "report.html")]
    return [*filter(is_output, folder.iterdir()), *parts]
