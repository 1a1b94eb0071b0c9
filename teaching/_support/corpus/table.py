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
from teaching._support.corpus.labels import FLAGS, WORDS, listed, simplify
from teaching._support.corpus.layout import Layout, filled
from teaching._support.corpus.messages import UNLABELLED, Message
from teaching._support.corpus.reader import Reader, is_mail
from teaching._support.corpus.rows import SEPARATORS, NotText
from teaching._support.corpus.text_files import decode, read_bytes, split_lines
from teaching.classifier import HAM
from teaching.errors import UserError

TABLES = ".csv", ".tsv", ".jsonl", ".json"
PATH = re.compile(r"(\.\.?|[\w-]*|\w:)[/\\]\S+|[^\s:]+\.(txt|eml)", re.ASCII)
NOT_TABLES = {
    rb"\s*\[\s*\{": "a JSON array. Save it as JSON Lines, one object on each line",
    rb'\s*\{\r?\n\s*"': "indented JSON. Save it as JSON Lines, one object on each line",
    rb"(?i)\s*<(!doctype html|html)": "a web page, not the data. Download the raw file",
}


def read_table(path: Path, reader: Reader, pool: bool = False) -> list[Message]:
    """Return a file's messages. Only a `pool` may be empty, have no labels, or be no table."""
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
        reader.count_damage(path, data, [text])
    lines = split_lines(path, text)
    try:
        table = Table(lines, reader.options, reader.labels, pool)
        if not pool or table.is_table():
            return table.messages(path, reader)
        widths = set(map(len, table.body))
        is_grid = len(table.body) > 1 and len(widths) == 1 and widths != {1}
        if is_grid and path.suffix.lower() in TABLES:
            raise UserError('no column is named as the text. Give it the heading "text".')
        reader.sentences.append("In a file with no columns, each line is a message.")
        return [Message(line, UNLABELLED) for line in lines if line.strip()]
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def with_subject(subject: str, body: str) -> str:
    """Return a message's text, which starts with its subject if it has one."""
    return (body if isinstance(subject, NotText) else f"{subject}\n{body}").strip()


class Table(Layout):
    """A layout's body, as a column of texts and a column of labels."""

    def messages(self, path: Path, reader: Reader) -> list[Message]:
        """Find the columns, read every row of the body, and tell the reader what was read."""
        if not self.body:
            raise UserError("there is a header, but no messages below it.")
        given, titles = self.given_text, self.titles
        names = list(map(simplify, titles))
        if given:
            text = chosen_column("--text-column", given, titles)
        else:
            text = find_text(titles, self.typical_rows(), self.labels)
        grid = self.columns(text)
        texts: Sequence[str] = grid[text]
        self.check_strings(titles[text], texts)
        files = self.files(path, names[text], texts)
        if not (given or files) and holds_numbers(texts, names[text], self.width):
            raise UserError("the file holds numbers, not messages. A filter needs their text.")
        extra = [] if given else [n for n in range(self.width) if n != text]
        subjects = [n for n in extra if names[n] == "subject"]
        others = {n: cells for n, cells in enumerate(grid) if n not in (text, *subjects)}
        label = self.label_column(others) if reader.wants_labels else None
        meanings = [UNLABELLED] * len(texts)
        if label is not None:
            meanings = self.meanings(titles[label], grid[label])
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
        return list(map(Message, texts, meanings, prepared))

    def check_strings(self, key: str, texts: Sequence[str]) -> None:
        """Refuse a line of JSON Lines that has no string under the text's key."""
        for line, cell in zip(self.lines, texts):
            if isinstance(cell, NotText):
                raise UserError(
                    f"line {line} has {'a list or an object' if cell else 'no text'} under the key "
                    f"{key[:60]!r}. Give every line its text as a string, under one key."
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
        if filled(first) < 2 or (not self.header and any(map(self.is_known, pieces))):
            advice = "Use one separator throughout: a tab, a comma, a semicolon or |"
        elif not self.header and not self.has_labels:
            advice = "Name other labels with --spam-labels"
        else:
            return UserError(
                f"no column is named as a label. The columns are {listed(self.titles, 20)}. Choose "
                "one with --label-column, and give the value that means spam with --spam-labels."
            )
        return UserError(
            f"there are no labelled messages. It starts: {self.quote(self.body[0])}. Each row "
            f"needs a text and a label, such as spam or ham, in cells of their own. {advice}."
        )

    def meanings(self, title: str, cells: Sequence[str]) -> list[str]:
        """Return SPAM or HAM for each cell of the label's column."""
        labels, tally = self.labels, Counter(cells)
        means_ham = WORDS.get(simplify(title).removeprefix("is")) == HAM
        if means_ham and not labels.spam and not any(map(labels.is_word, tally)):
            no = next((cell.strip() for cell in tally if FLAGS.get(simplify(cell)) == HAM), "VALUE")
            raise UserError(
                f"the column {title} says which messages are ham. "
                f"Give the value that means spam, as in --spam-labels {no}."
            )
        if self.header and title in tally and self.body[cells.index(title)] == self.header:
            raise UserError(f"line {self.lines[cells.index(title)]} repeats the header. Remove it.")
        labels.meet(tally)
        meanings = {cell: labels.meaning(cell) or "" for cell in tally}
        if unknown := [cell for cell in tally if not meanings[cell]]:
            cell = min(unknown, key=tally.__getitem__)  # the rarest is the likeliest slip
            problem = f"the unknown label {cell[:40]!r}, which is neither listed as spam nor ham"
            raise UserError(
                f"line {self.lines[cells.index(cell)]} has "
                f"{problem if cell.strip() else 'no label'}. Correct it, or list the labels with "
                "--spam-labels and --ham-labels, or choose another --label-column."
            )
        return [meanings[cell] for cell in cells]

    def files(self, table: Path, name: str, cells: Sequence[str]) -> list[Path]:
        """Return the files that a column names, or none if it holds the messages themselves."""

        def locate(cell: str) -> Path:
            return table.parent / cell.strip().replace("\\", "/")

        some = [cell[:300] for cell in cells[:20]]
        look_like_paths = name in FILE_NAMES or all(map(PATH.fullmatch, some))
        if not look_like_paths and not mostly(os.path.isfile, list(map(locate, some))):
            return []
        files, top = list(map(locate, cells)), os.path.abspath(table.parent / "..")
        for line, file in zip(self.lines, files):
            if not os.path.isfile(file):
                raise UserError(
                    f"line {line} names a file, but there is no {str(file)[:200]!r}. "
                    "Put the table in the folder from which its paths start."
                )
            if not Path(os.path.abspath(file)).is_relative_to(top):  # it could be anything private
                raise UserError(f"line {line} names a file outside {top}. Move the table nearer.")
        return files
