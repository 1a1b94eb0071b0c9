"""A table file into messages. No row is dropped in silence: it is read, named, or an error."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from teaching._support.corpus.columns import (
    FILE_NAMES,
    PREPARED,
    chosen_column,
    find_label,
    find_text,
    holds_numbers,
    mostly,
)
from teaching._support.corpus.labels import FEWEST, FLAGS, WORDS, as_typed, listed, simplify
from teaching._support.corpus.layout import Layout, filled
from teaching._support.corpus.messages import UNLABELLED, Message
from teaching._support.corpus.reader import Reader, is_mail
from teaching._support.corpus.rows import SEPARATORS, WRITE_CSV, NotText
from teaching._support.corpus.text_files import decode, read_bytes, split_lines
from teaching.classifier import HAM, MOST_CLASSES
from teaching.errors import UserError

TABLES = ".csv", ".tsv", ".jsonl", ".json"
PATH = re.compile(r"(\.\.?|[\w-]*|\w:)[/\\]\S+|[^\s:]+\.(txt|eml)", re.ASCII)
NOT_TABLES = {
    rb'\s*\{\s*"[^"]*"\s*:\s*\{\s*"\d+"\s*:': "JSON by columns, as pandas writes by default. "
    'Save it with to_json(path, orient="records")',
    rb'\s*\{\r?\n\s*"': "indented JSON, but no array. Save it as an array of objects",
    rb'("\w[^"\n]*" )+"\w[^"\n]*"\r?\n': f"separated by spaces, as by write.table. {WRITE_CSV}",
    rb"(?i)\s*<(!doctype html|html)": "a web page, not the data. Download the raw file",
}
NO_LABELS = (
    "If the labels are in another file, add --labels FILE. To have messages labelled, train on "
    "labelled ones with --save FILE, and then run: python -m teaching.classify FILE"
)


def read_table(
    path: Path, reader: Reader, pool: bool = False, folder: Path | None = None
) -> list[Message]:
    """Return a file's messages, with their labels as written, or those of the files that it names.

    Only a `pool` may be empty, have no labels, or be no table. The files may be in a `folder`.
    """
    reader.admit(path, [path])
    data = read_bytes(path, reader.options.encoding)
    if is_mail(data):
        if pool:
            return [Message(text, UNLABELLED) for text in reader.texts(path, data)]
        raise UserError(f"{path} is mail. Give a folder that holds spam.mbox and ham.mbox, say.")
    for start, kind in NOT_TABLES.items():
        if re.match(start, data):
            raise UserError(f"{path} is {kind}.")
    text = decode(path, data, reader.options.encoding)
    if not text.strip() and not pool:
        raise UserError(f"{path} is empty.")
    if b"\0" in data:
        reader.count_damage(str(path), data, text)
    lines = split_lines(path, text)
    try:
        table = Table(lines, reader, pool)
        if not pool or table.is_table():
            return table.messages(path, folder)
        widths = set(map(len, table.body))
        is_grid = len(table.body) > 1 and len(widths) == 1 and widths != {1}
        if is_grid and path.suffix.lower() in TABLES:
            raise UserError('no column is named as the text. Give it the heading "text".')
        reader.sentences.append("In a file with no columns, each line is a message.")
        return [Message(line, UNLABELLED) for line in lines if line.strip()]
    except UserError as error:
        raise UserError(f"{path}: {str(error).removeprefix(f'{path}, ')}") from None


def with_subject(subject: str, body: str) -> str:
    """Return a message's text, which starts with its subject if it has one."""
    return (body if isinstance(subject, NotText) else f"{subject}\n{body}").strip()


class Table(Layout):
    """A layout's body, as a column of texts and a column of labels."""

    def messages(self, path: Path, folder: Path | None) -> list[Message]:
        """Find the columns, read every row of the body, and tell the reader what was read."""
        if not self.body:
            raise UserError("there is a header, but no messages below it.")
        reader, given, titles = self.reader, self.given_text, self.titles
        names = list(map(simplify, titles))
        if given:
            text = chosen_column("--text-column", given, titles)
        else:
            text = find_text(titles, self.typical_rows(), self.labels)
        grid = self.columns(text)
        texts: Sequence[str] = grid[text]
        self.check_strings(titles[text], texts)
        files = self.files(path, folder, names[text], texts)
        if not (given or files) and holds_numbers(texts, names[text], self.width):
            raise UserError("the file holds numbers, not messages. A filter needs their text.")
        extra = [] if given else [n for n in range(self.width) if n != text]
        subjects = [n for n in extra if names[n] == "subject"]
        others = {n: cells for n, cells in enumerate(grid) if n not in (text, *subjects)}
        label = self.label_column(others) if reader.wants_labels else None
        if label is not None:
            self.count_labels(path, titles[label], grid[label])
        if self.given_id:
            reader.ids = grid[chosen_column("--id-column", self.given_id, titles)]
        what = f"column{'s' * bool(subjects)} {listed(titles[n] for n in (*subjects, text))}"
        if files:
            texts = ["\n".join(found) for found in reader.each(path, files)]
            what = f"the files named in column {titles[text]}"
        elif not any(map(str.strip, texts)):
            raise UserError(f"{what} is empty. Name the text with --text-column.")
        for column in subjects:
            texts = list(map(with_subject, grid[column], texts))
        prepared: Sequence[str | None] = [None] * len(texts)
        if PREPARED in names and (names[text] == PREPARED or not given):
            prepared = grid[names.index(PREPARED)]
        beside = "with no label" if label is None else f"and the label is column {titles[label]}"
        reader.sentences.append(f"The text is {what}, {beside}.")
        for note in self.notes():
            warnings.warn(f"{path}: {note}.", stacklevel=2)
        labels = [UNLABELLED] * len(texts) if label is None else grid[label]
        return list(map(Message, texts, labels, prepared))

    def check_strings(self, key: str, texts: Sequence[str]) -> None:
        """Refuse a JSON object that has no string under the text's key."""
        for row, cell in enumerate(texts):
            if isinstance(cell, NotText):
                raise UserError(
                    f"{self.place(row)} has {'a list or an object' if cell else 'no text'} under "
                    f"the key {key[:60]!r}. Give every object its text as a string, under one key."
                )

    def label_column(self, others: dict[int, Sequence[str]]) -> int | None:
        """Return the label's position. A pool may have none, whatever the other files have."""
        given = self.given_label
        if given and (not self.pool or given.isdecimal() or given in self.titles):
            label: int | None = chosen_column("--label-column", given, self.titles)
            if label not in others:
                raise UserError("--label-column names the text's column. Give --text-column too.")
        elif not self.header and self.width == 2 and self.has_labels:
            (label,) = others
        else:
            label = find_label(self.titles, others, self.labels)
        if self.pool:
            return label if label is None or any(map(self.labels.is_label, others[label])) else None
        if label is None:
            raise self.no_labels()
        return label

    def no_labels(self) -> UserError:
        """Return the error for a table with no column of labels, with its likeliest cause."""
        first = self.header or self.body[0]
        pieces = set(re.split(f"[{SEPARATORS}]", ",".join(first))) - set(first)
        words = Counter("".join(cells[0].split()[:1]).lower() for cells in self.body)
        if not self.header and 1 < len(words) <= MOST_CLASSES and min(words.values()) >= FEWEST:
            option = as_typed("--classes", sorted(words))
            return UserError(f"the first word of each line may be its label. If so, add {option}.")
        if filled(first) < 2 or (not self.header and any(map(self.is_known, pieces))):
            return UserError(
                f"there are no labels. It starts: {self.quote(self.body[0])}. Each row needs a "
                "text and a label. Use one separator throughout: a tab, a comma, a semicolon or |. "
                + NO_LABELS
            )
        return UserError(
            "there are no labels, or no column is named as a label. The columns are "
            f"{listed(self.titles, 20)}. Choose one with --label-column, and if one of its values "
            f"means spam, give that with --spam-labels. {NO_LABELS}"
        )

    def count_labels(self, path: Path, title: str, cells: Sequence[str]) -> None:
        """Check the label's column, and count its labels among those of the corpus."""
        labels, tally = self.labels, Counter(cells)
        means_ham = WORDS.get(simplify(title).removeprefix("is")) == HAM
        if means_ham and not (labels.spam or labels.classes or any(map(labels.is_word, tally))):
            no = next((cell.strip() for cell in tally if FLAGS.get(simplify(cell)) == HAM), "VALUE")
            raise UserError(
                f"the column {title} says which messages are ham. "
                f"Give the value that means spam, as in --spam-labels {no}."
            )
        if self.header and title in tally and self.body[cells.index(title)] == self.header:
            raise UserError(f"{self.place(cells.index(title))} repeats the header. Remove it.")
        if not any(map(str.strip, tally)):
            raise UserError(f"there are no labels in the column {title}. {NO_LABELS}")
        if self.width > 2:
            labels.otherwise = f" If {title} is the wrong column, choose one with --label-column."
        row = 0
        for cell, count in tally.items():  # in the order in which they first occur
            row = cells.index(cell, row)
            if not cell.strip():
                raise UserError(f"{self.place(row)} has no label. Give it one, or remove it.")
            labels.meet(cell, count, f"{path}, {self.place(row)}")

    def files(
        self, table: Path, folder: Path | None, name: str, cells: Sequence[str]
    ) -> list[Path]:
        """Return the files that a column names, or none if it holds the messages themselves."""
        start = folder or table.parent

        def locate(cell: str) -> Path:
            return start / cell.strip().replace("\\", "/")

        some = [cell[:300] for cell in cells[:20]]
        look_like_paths = folder or name in FILE_NAMES or all(map(PATH.fullmatch, some))
        if not look_like_paths and not mostly(os.path.isfile, list(map(locate, some))):
            return []
        files, top = list(map(locate, cells)), os.path.abspath(start / "..")
        for row, file in enumerate(files):
            if not os.path.isfile(file):
                raise UserError(
                    f"{self.place(row)} names a file, but there is no {str(file)[:200]!r}. Give "
                    "the folder from which the paths start as --data, and this file as --labels."
                )
            if not Path(os.path.abspath(file)).is_relative_to(top):  # it could be anything private
                raise UserError(f"{self.place(row)} names a file outside {top}. Move it nearer.")
        return files
