"""Where messages come from: a built-in sample, a named corpus, or the user's own path."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from teaching._support.corpus.apart import read_apart
from teaching._support.corpus.folders import (
    SETS,
    Found,
    given_split,
    read_files,
    read_folder,
    sets_of,
    walk,
)
from teaching._support.corpus.labels import given_labels, listed, words_in
from teaching._support.corpus.messages import Corpus, Message, ReadOptions
from teaching._support.corpus.reader import Reader
from teaching._support.corpus.table import TABLES, read_table
from teaching._support.corpus.text_files import read_bytes
from teaching._support.files import shipped
from teaching._support.progress import Progress, no_progress
from teaching.errors import UserError

CORPORA = {  # each corpus's place in the data folder
    "sms": "sms/SMSSpamCollection",
    "phishing": "phishing/Dataset_5971.csv",
    "emails": "emails",
    "scam": "scam",
}
SAMPLES = {"sample": "sample.tsv", "sample_emails": "emails", "sample_topics": "sample_topics.tsv"}
COURSE_FILES = "sms_supervised_train.csv", "sms_test.csv", "sms_unlabelled.csv"
NOT_A_TABLE = re.compile(r"(readme|licen[cs]e|copying).*|.*\.zip", re.IGNORECASE)


def data_folder() -> Path:
    """Return the folder of the real corpora."""
    return Path(os.path.expanduser(os.environ.get("TEACHING_DATA") or "~/teaching_data"))


def corpus_path(name: str) -> Path:
    """Return a named corpus's place in the data folder or, failing that, a path of that name."""
    place = data_folder() / CORPORA[name]
    for path in place, Path(name):
        if path.exists():
            return path
    advice = f"Run: python -m teaching.download {name}"
    if name == "scam":
        advice = f"Put the course's {', '.join(COURSE_FILES)} there."
    raise UserError(f"the corpus {name} is not at {place}. {advice}")


def existing(source: str | Path) -> Path:
    """Return a source's path. An empty one, as from an unset variable, is no current folder."""
    path = Path(os.path.expanduser(source))
    if not source or not path.exists():
        raise UserError(
            f"there is no file or folder {str(source)!r}. Check the path, or give --data one of: "
            f"{', '.join([*SAMPLES, *CORPORA])}."
        )
    return path


def load(
    source: str | Path | None = None,
    options: ReadOptions = ReadOptions(),
    default: str = "sms",
    progress: Progress = no_progress,
) -> Corpus:
    """Read a sample's name, a corpus's name, a file or a folder.

    With no source, read the `default` corpus if the data folder has it, and otherwise the sample.
    Where the default is "emails", the sample is the one of e-mails.
    """
    if source is None:
        source = default if (data_folder() / CORPORA[default]).exists() else "sample"
    if isinstance(source, str) and source in SAMPLES:
        return load_sample(source, options, "emails" if source == "sample_emails" else default)
    reader = Reader(options, progress)
    is_named = isinstance(source, str) and source in CORPORA
    (corpus,) = read_paths([corpus_path(str(source)) if is_named else source], reader)
    return finished(corpus._replace(name=str(source)), reader)


def finished(corpus: Corpus, reader: Reader) -> Corpus:
    """Put each message's class in place of its label as written, once all the files are read."""
    reading, meaning = reader.finish(), reader.labels.meaning

    def classed(messages: Sequence[Message]) -> list[Message]:
        return [Message(text, meaning(label) or label, rest) for text, label, rest in messages]

    train, test, pool = classed(corpus.train), classed(corpus.test), corpus.pool
    corpus = corpus._replace(train=train, test=test, pool=pool and classed(pool))
    order = reader.labels.classes or corpus.classes
    return corpus._replace(paths=reader.paths, reading=reading, order=order)


def load_sample(name: str, options: ReadOptions, real: str) -> Corpus:
    """Read a sample. The one called "sample" stands in for the corpus `real`."""
    for option in "encoding", "text_column", "label_column", "labels":
        if (value := getattr(options, option)) and value != ReadOptions._field_defaults[option]:
            raise UserError(
                f"--{option.replace('_', '-')} is for your own files, not for the built-in sample. "
                "Name a file with --data, or leave the option out."
            )
    note = "The sample is model-written and model-labelled, so its scores say little about real "
    note += "messages."
    if name != "sample_topics":
        note += f" For the real corpus, run: python -m teaching.download {real}"
    file = SAMPLES["sample_emails" if (name, real) == ("sample", "emails") else name]
    return load(shipped("data") / file, options)._replace(name=name, note=note)


def load_split(
    train: str | Path,
    test: str | Path,
    unlabelled: str | Path | None = None,
    options: ReadOptions = ReadOptions(),
    progress: Progress = no_progress,
) -> Corpus:
    """Read a split that is given as separate files or folders."""
    reader = Reader(options, progress)
    first, second = read_paths([train, test], reader)
    for source in first, second:
        if source.test:
            raise UserError(f"{source.name} is split already. Give it as --data.")
    if not second.train:
        raise UserError(f"{test} has no messages to test on.")
    pool = None if unlabelled is None else read_pool(existing(unlabelled), reader)
    name = f"{train} (tested on {test})"
    return finished(Corpus(name, first.train, second.train, pool), reader)


def read_texts(
    path: str | Path, encoding: str = "utf-8", text_column: str | int | None = None
) -> list[str]:
    """Return the texts in a file: its e-mails, the rows of a table, or else its lines."""
    return [text for _, text in read_new(path, ReadOptions(encoding, text_column))]


def read_new(
    path: str | Path, options: ReadOptions, id_column: str | None = None
) -> Iterable[tuple[str, str]]:
    """Return the texts in a file, each after its number there, or its cell in the `id_column`."""
    path, reader = Path(os.path.expanduser(path)), Reader(options)
    reader.wants_labels, reader.id_column = False, id_column
    if path.suffix.lower() in TABLES or options.text_column or id_column:
        texts = [message.text for message in read_table(path, reader, pool=True)]
    else:
        texts = reader.texts(path, read_bytes(path, options.encoding), lines=True)
    reader.finish()
    if id_column and len(reader.ids) != len(texts):
        raise UserError(f"{path} is no table with the column {id_column!r}. Check --id-column.")
    return zip(reader.ids or (str(n) for n in count(1) if n not in reader.left_out), texts)


def read_pool(source: Path, reader: Reader) -> list[Message]:
    """Read messages that need have no labels: a file, or every file in a folder."""
    if not source.is_dir():
        return read_table(source, reader, pool=True)
    reader.paths.append(source)
    files = [found.file for found in walk(source, reader)]
    return [message for messages in read_files(source, files, reader) for message in messages]


def read_paths(sources: Sequence[str | Path], reader: Reader) -> list[Corpus]:
    """Read each source, with its file of labels if those are kept apart."""
    if not (files := given_labels(reader.options.labels)):
        return [read_path(source, reader) for source in sources]
    if len(files) != len(sources):
        raise UserError("give --labels once with --data, or twice with --train and --test.")
    return [
        Corpus(str(source), read_apart(existing(source), existing(file), reader))
        for source, file in zip(sources, files)
    ]


def read_path(source: str | Path, reader: Reader) -> Corpus:
    """Read a table, a folder of messages, or a folder of tables."""
    name, path = str(source), existing(source)
    if not path.is_dir():
        return Corpus(name, read_table(path, reader))
    train, test, pool = (path / file for file in COURSE_FILES)
    if train.exists():
        corpus = Corpus(name, read_table(train, reader), read_table(test, reader))
        return corpus._replace(pool=read_pool(pool, reader) if pool.exists() else None)
    files = list(walk(path, reader))
    return read_folder(path, files, reader) or read_tables(path, files, reader)


def read_tables(folder: Path, found: list[Found], reader: Reader) -> Corpus:
    """Read a folder's one table, or those that have such words as "train" and "test" for names."""
    inner = [folders[0] for _, folders in found if folders]
    files = [f for f, folders in found if not folders and not NOT_A_TABLE.fullmatch(f.name)]
    tables = [file for file in files if file.suffix.lower() in TABLES]
    tables = [file for file in tables if file.suffix != ".json"] or tables  # which may be settings
    if not tables and not inner:
        tables = files  # such as SMSSpamCollection, which has no ending
    if len(tables) == 1:
        return Corpus(str(folder), read_table(tables[0], reader))
    sets = sets_of({file: file.name for file in tables if SETS.keys() & words_in(file.name)})
    if "train" in sets.values() and len(sets) == len(set(sets.values())) > 1:
        if unread := listed(file.name for file in tables if file not in sets):
            reader.sentences.append(f"Not read: {unread}.")
        ordered = sorted(sets, key=sets.__getitem__, reverse=True)  # the training set first
        return given_split(folder, {sets[f]: read_table(f, reader) for f in ordered}, reader)
    raise UserError(
        f"{folder} is not a corpus: the names in it "
        f"({listed([*inner, *(file.name for file in files)]) or 'none'}) do not give the labels. "
        "Give one table as --data; or the messages as --data, and the file of their labels as "
        "--labels; or list the names that are labels with --classes."
    )
