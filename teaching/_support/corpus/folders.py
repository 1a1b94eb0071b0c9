"""Folders of messages, whose labels are words in the names of the folders or of the files."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import NamedTuple

from teaching._support.corpus.columns import mostly
from teaching._support.corpus.labels import Labels, listed, words_in
from teaching._support.corpus.messages import UNLABELLED, Corpus, Message
from teaching._support.corpus.reader import Reader
from teaching._support.corpus.table import TABLES, read_table
from teaching._support.corpus.text_files import decode, read_bytes
from teaching._support.files import is_saved_model, listed_outputs
from teaching.classifier import HAM, LABELS, SPAM
from teaching.errors import UserError

CLUTTER = re.compile(
    r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx|icon\r|cmds|.*\.msf|table_of_contents",
    re.IGNORECASE,
)


class Found(NamedTuple):
    """A file, and the folders that lead to it from the source."""

    file: Path
    folders: tuple[str, ...] = ()


class Kind(NamedTuple):
    """Which class and which set a file's messages belong to."""

    label: str
    for_test: bool


def contents(folder: Path) -> list[os.DirEntry[str]]:
    """Return what is in a folder, by name, less what systems, editors, --out and --save leave."""
    outputs = {output.name for output in listed_outputs(folder)}

    def is_wanted(entry: os.DirEntry[str]) -> bool:
        if CLUTTER.fullmatch(entry.name):
            return False
        if entry.is_file():
            return entry.name not in outputs and not is_saved_model(entry)
        return entry.is_dir()

    return sorted(filter(is_wanted, list(os.scandir(folder))), key=lambda entry: entry.name)


def walk(source: Path, reader: Reader, folders: tuple[str, ...] = ()) -> Iterator[Found]:
    """Yield the files in a folder and below it, or the ones that a file list names."""
    if (listing := source.parent / f"filelist-{source.name}.txt").is_file():
        source = listing  # beside a folder, it speaks for that folder
    if not source.is_dir():
        yield from (Found(file, folders) for file in files_listed(source, reader))
        return
    for entry in contents(source):
        if entry.is_dir():
            yield from walk(source / entry.name, reader, (*folders, entry.name))
        elif not entry.name.startswith("filelist-"):
            yield Found(source / entry.name, folders)


def files_listed(listing: Path, reader: Reader) -> Iterator[Path]:
    """Yield the files that `filelist-<folder>.txt` names, in that folder or beside the list."""
    reader.paths.append(listing)
    folder = listing.with_name(listing.stem.removeprefix("filelist-") or listing.name)
    encoding = reader.options.encoding
    lines = decode(listing, read_bytes(listing, encoding), encoding).split("\n")
    for number, line in enumerate(lines, 1):
        if name := line.strip().replace("\\", "/"):
            file = next(filter(Path.is_file, (p / name for p in (folder, listing.parent))), None)
            if file is None:
                raise UserError(f"{listing}, line {number}: there is no file {name[:80]!r}.")
            yield file


def label_in(name: str, labels: Labels) -> str:
    """Return the label that a name is or holds, or "" if it has none, or has both kinds."""
    if labels.is_word(name):
        return name
    found = list(filter(labels.is_word, words_in(name)))
    return found[0] if len(set(map(labels.meaning, found))) == 1 else ""


def written_labels(files: list[Found], labels: Labels) -> tuple[dict[Found, str], set[Found]]:
    """Return each file's label as it is written, and the files that have it in their own name."""
    in_name = cache(lambda name: label_in(name, labels))
    by_folder = {f: next(filter(None, map(in_name, reversed(f.folders))), "") for f in files}
    by_name = {f: in_name(f.file.stem) or in_name(f.file.name) for f in files if not by_folder[f]}
    if any(f.file.name.startswith("spmsg") for f in by_name):  # Ling-Spam marks only its spam
        labels.meanings |= {"spmsg": SPAM, "msg": HAM}
        numbered = [f for f in by_name if re.search(r"\d", f.file.name)]
        by_name |= {f: "spmsg" if f.file.name.startswith("spmsg") else "msg" for f in numbered}
    # A class that has a folder takes no file by its name: spam.csv beside spam/ is no mail.
    left = set(LABELS) - set(map(labels.meaning, set(by_folder.values())))
    by_name = {f: value for f, value in by_name.items() if labels.meaning(value) in left}
    # Folders may also have the names that a table's labels may: 1 and 0, or bad and good.
    any_folder = {f: value or "".join(f.folders[-1:]) for f, value in by_folder.items()}
    if not by_name and (labels.spam or len(set(any_folder.values()) - {""}) == 2):
        return any_folder, set()
    return by_folder | by_name, set(by_name)


def read_files(
    source: Path, files: Sequence[Path], reader: Reader, lists: Container[Path] = ()
) -> list[list[Message]]:
    """Return each file's messages. Those among `lists` have one on each line."""
    others = [file for file in files if file.suffix.lower() not in TABLES]
    texts = dict(zip(others, reader.each(source, others, lists)))
    if whole := sum(len(found) == 1 for found in texts.values()):
        some = f"Of {len(files):,} files, each of {whole:,}"
        which = "Each file" if whole == len(files) else some
        reader.sentences.append(f"{which} was taken as one message.")
    return [
        [Message(text, UNLABELLED) for text in texts[f]]
        if f in texts
        else read_table(f, reader, True)
        for f in files
    ]


def read_folder(folder: Path, files: list[Found], reader: Reader) -> Corpus | None:
    """Read a folder of messages. Return None if the names in it do not give the labels."""
    labels = deepcopy(reader.labels)  # so that a folder of tables leaves no trace in them
    values, by_name = written_labels(files, labels)
    labels.meet(dict.fromkeys(values.values()))
    kinds = {
        found: Kind(label, is_test(found, found in by_name))
        for found in files
        if (label := labels.meaning(values[found]))
    }
    tally = Counter(kinds.values())
    skipped = listed("/".join(f.folders) for f in files if f not in kinds and f.folders)
    has_both = {kind.label for kind in tally} == set(LABELS)
    if not kinds or (not has_both and (skipped or by_name)):  # "spam" was only part of some name
        return None
    if skipped:
        warnings.warn(f"{folder}: skipped files with no label in {skipped}.", stacklevel=2)
    reader.labels = labels
    reader.paths += {found.file.parent for found in kinds if found.folders}
    places = listed("/".join([*found.folders, ""]) or found.file.name for found in kinds)
    reader.sentences.append(f"The text is from {places}, and the label is in the name.")
    if unread := listed(f.file.name for f in files if f not in kinds and not f.folders):
        reader.sentences.append(f"Not read: {unread}.")
    lists = {found.file for found in by_name if tally[kinds[found]] == 1}  # such as ham.txt
    each = dict(zip(kinds, read_files(folder, [found.file for found in kinds], reader, lists)))
    plain = [each[f] for f in kinds if f in by_name and f.file.suffix == ".txt"]
    if could_be_lists(plain, files_a_class=min(tally.values())):
        raise UserError(
            f"{folder}: a message could be a file or a line in {places}. If it is a file, move "
            "them to folders spam/ and ham/. If it is a line, join them into spam.txt and ham.txt."
        )
    train, test = list[Message](), list[Message]()
    for found, kind in kinds.items():
        messages = (Message(m.text, m.label or kind.label, m.prepared) for m in each[found])
        (test if kind.for_test else train).extend(messages)
    return Corpus(str(folder), train, test) if train else Corpus(str(folder), test)


def could_be_lists(files: Sequence[list[Message]], files_a_class: int) -> bool:
    """Say whether files taken as one message each are few, and of many lines with no paragraph."""
    texts = [messages[0].text.strip() for messages in files if len(messages) == 1]
    return files_a_class > 1 and mostly(
        lambda text: text.count("\n") >= files_a_class and "\n\n" not in text, texts
    )


def is_test(found: Found, labelled_by_file: bool) -> bool:
    """Say whether a file is for testing. As with a label, "ham/test.txt" goes by its folder."""
    names = *found.folders, found.file.name if labelled_by_file else ""
    return not {"test", "testing"}.isdisjoint(words_in(" ".join(names)))
