"""Folders of messages, whose labels are words in the names of the folders or of the files."""

import os
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from teaching._support.corpus.columns import Item, mostly
from teaching._support.corpus.labels import FEWEST, Labels, listed, words_in
from teaching._support.corpus.messages import UNLABELLED, Corpus, Message
from teaching._support.corpus.reader import Reader
from teaching._support.corpus.table import TABLES, read_table
from teaching._support.corpus.text_files import decode, read_bytes
from teaching._support.files import is_saved_model, listed_outputs
from teaching.classifier import HAM, SPAM
from teaching.errors import UserError

CLUTTER = re.compile(  # what systems, editors and mail programs keep beside the messages
    r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx|icon\r|cmds|.*\.(msf|plist)|attachments|"
    r"table_of_contents|dovecot[-.].*|maildirfolder|(msgfilterrules|popstate)\.dat|.*\.mozmsgs",
    re.IGNORECASE,
)
SETS = {"test": "test", "testing": "test", "train": "train", "training": "train"}
SETS |= dict.fromkeys(["dev", "devel", "development", "val", "valid", "validation"], "dev")
SET_WORD = rf"({'|'.join(SETS)}|unlabell?ed|unsup)(?![a-z])"
SET_NAME = re.compile(rf"(?i)^{SET_WORD}[-_ .]*|[-_ .]{SET_WORD}")
# Gmail's "All mail Including Spam and Trash.mbox", which in any language is a whole phrase.
ALL_MAIL = re.compile(r"(?i)(all mail\b|(?=.*spam)(\S+ ){4}).*\.mbox")


class Found(NamedTuple):
    """A file, and the folders that lead to it from the source."""

    file: Path
    folders: tuple[str, ...] = ()


def contents(folder: Path) -> list[os.DirEntry[str]]:
    """Return what is in a folder, by name, less what systems, editors, --out and --save leave."""
    outputs = {output.name for output in listed_outputs(folder)}

    def is_wanted(entry: os.DirEntry[str]) -> bool:
        if CLUTTER.fullmatch(entry.name):
            return False
        if entry.is_file():
            return entry.name not in outputs and not is_saved_model(entry)
        return entry.is_dir()

    entries = sorted(filter(is_wanted, list(os.scandir(folder))), key=lambda entry: entry.name)
    if {"cur", "new"} <= {entry.name for entry in entries if entry.is_dir()}:  # a Maildir
        return [entry for entry in entries if entry.is_dir() and entry.name != "tmp"]
    return entries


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
        numbered = [f for f in by_name if re.search(r"\d", f.file.name)]
        by_name |= {f: SPAM if f.file.name.startswith("spmsg") else HAM for f in numbered}
    # A class that has a folder takes no file by its name: spam.csv beside spam/ is no mail.
    taken = {None, *map(labels.meaning, set(by_folder.values()))}
    by_name = {f: value for f, value in by_name.items() if labels.meaning(value) not in taken}
    values = by_folder | by_name
    if set(map(labels.meaning, set(values.values()))) - {None} == {SPAM}:  # so an inbox is the ham
        labels.meanings.setdefault("inbox", HAM)
        for f in files:
            if not values[f] and "inbox" in words_in(" ".join([*f.folders, f.file.name])):
                values[f] = "Inbox"
    if not by_name:
        values |= other_folders(files, values, labels)
    return values, set(by_name)


def other_folders(files: list[Found], values: dict[Found, str], labels: Labels) -> dict[Found, str]:
    """Label the files that have no label yet by the outermost folders whose names differ."""
    names = {
        folders: [name for folder in folders if (name := SET_NAME.sub("", folder))]
        for folders in {f.folders for f in files}
    }
    levels = zip(*filter(None, names.values()))
    depth = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    others = {f: "".join(names[f.folders][depth : depth + 1]) for f in files if not values[f]}
    sizes = Counter(others.values())
    if labels.classes or (labels.spam and labels.ham):  # then the user has listed all that count
        return {f: name for f, name in others.items() if labels.meaning(name)}
    if labels.spam or not any(values.values()):
        has_table = any(f.file.suffix.lower() in TABLES for f in files if not f.folders)
        return {} if has_table and not any(map(labels.is_label, sizes)) else others
    return {f: name for f, name in others.items() if sizes[name] >= FEWEST}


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
    labels = reader.labels
    if mixed := listed(n for f in files for n in (*f.folders, f.file.name) if ALL_MAIL.match(n)):
        raise UserError(
            f"{folder}: {mixed} holds both spam and ham, whatever its name says. "
            "Export Inbox and Spam as separate mailboxes, and move this one away."
        )
    values, by_name = written_labels(files, labels)
    kinds = {f: labels.meaning(values[f]) or values[f] for f in files if values[f]}
    skipped = listed("/".join(f.folders) for f in files if f not in kinds and f.folders)
    if not kinds or (len(set(kinds.values())) < 2 and (skipped or by_name)):
        return None  # "spam" was only part of some name
    if skipped:
        warnings.warn(f"{folder}: skipped files with no label in {skipped}.", stacklevel=2)
    reader.paths += {found.file.parent for found in kinds if found.folders}
    places = listed("/".join([*found.folders, ""]) or found.file.name for found in kinds)
    reader.sentences.append(f"The text is from {places}, and the label is in the name.")
    if unread := listed(f.file.name for f in files if f not in kinds and not f.folders):
        reader.sentences.append(f"Not read: {unread}.")
    # As with a label, "ham/test.txt" goes by its folder.
    sets = sets_of({f: " ".join([*f.folders, f.file.name if f in by_name else ""]) for f in kinds})
    tally = Counter((kinds[f], sets[f]) for f in kinds)
    lists = {f.file for f in by_name if tally[kinds[f], sets[f]] == 1}  # such as ham.txt
    each = dict(zip(kinds, read_files(folder, [found.file for found in kinds], reader, lists)))
    plain = [each[f] for f in kinds if f in by_name and f.file.suffix == ".txt"]
    if could_be_lists(plain, files_a_class=min(tally.values())):
        raise UserError(
            f"{folder}: a message could be a file or a line in {places}. If it is a file, move "
            "them to folders spam/ and ham/. If it is a line, join them into spam.txt and ham.txt."
        )
    labels.otherwise = " A folder that --classes does not list is left out."
    messages = defaultdict[str, list[Message]](list)
    for found, inside in each.items():
        labels.meet(values[found], sum(not m.label for m in inside), str(found.file))
        messages[sets[found]] += [m._replace(label=m.label or values[found]) for m in inside]
    return given_split(folder, messages, reader)


def sets_of(names: Mapping[Item, str]) -> dict[Item, str]:
    """Return "train", "dev" or "test" for each name. There is no "dev" unless one says "train"."""
    said = {name: {SETS.get(word) for word in words_in(name)} for name in set(names.values())}
    kinds = ["test", "dev"] if any("train" in words for words in said.values()) else ["test"]
    return {item: next((k for k in kinds if k in said[n]), "train") for item, n in names.items()}


def given_split(folder: Path, sets: Mapping[str, list[Message]], reader: Reader) -> Corpus:
    """Return a folder's sets as a corpus. A development set is tested on if there is no other."""
    train, dev, test = (sets.get(name, []) for name in ("train", "dev", "test"))
    if dev and test:
        reader.sentences.append(
            f"The development set ({len(dev):,} messages) was not used, as there is a test set. "
            "To score on it, give it as --test, with --train."
        )
    elif dev:
        reader.sentences.append("The development set is the test set, as there is no other.")
    return Corpus(str(folder), train, test or dev) if train else Corpus(str(folder), test or dev)


def could_be_lists(files: Sequence[list[Message]], files_a_class: int) -> bool:
    """Say whether files taken as one message each are few, and of many lines with no paragraph."""
    texts = [messages[0].text.strip() for messages in files if len(messages) == 1]
    return files_a_class > 1 and mostly(
        lambda text: text.count("\n") >= files_a_class and "\n\n" not in text, texts
    )
