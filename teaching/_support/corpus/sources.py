"""Where messages come from: a built-in sample, a named corpus, or the user's own path."""

import os
import re
from pathlib import Path

from teaching._support.corpus.folders import Found, read_files, read_folder, walk
from teaching._support.corpus.labels import listed, words_in
from teaching._support.corpus.messages import Corpus, Message, ReadOptions
from teaching._support.corpus.reader import Reader
from teaching._support.corpus.table import TABLES, read_table
from teaching._support.corpus.text_files import read_bytes
from teaching._support.progress import Progress, no_progress
from teaching.errors import UserError

CORPORA = {  # each corpus's place in the data folder
    "sms": "sms/SMSSpamCollection",
    "phishing": "phishing/Dataset_5971.csv",
    "emails": "emails",
    "scam": "scam",
}
SAMPLES = {"sample": "sample.tsv", "sample_emails": "emails"}
COURSE_FILES = "sms_supervised_train.csv", "sms_test.csv", "sms_unlabelled.csv"
NOT_A_TABLE = re.compile(r"(readme|licen[cs]e|copying).*|.*\.zip", re.IGNORECASE)


def data_folder() -> Path:
    """Return the folder of the real corpora."""
    return Path(os.path.expanduser(os.environ.get("TEACHING_DATA") or "~/teaching_data"))


def sample_path(name: str = "sample") -> Path:
    """Return a sample's path: inside the package once installed, and beside it in a clone."""
    package = Path(__file__).parents[2]
    installed = package / "data" / SAMPLES[name]
    return installed if installed.exists() else package.parent / "data" / SAMPLES[name]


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
    """Read "sample", "sample_emails", a corpus's name, a file or a folder.

    With no source, read the `default` corpus if the data folder has it, and otherwise the sample.
    Where the default is "emails", the sample is the one of e-mails.
    """
    if source is None:
        source = default if (data_folder() / CORPORA[default]).exists() else "sample"
    if isinstance(source, str) and source in SAMPLES:
        return load_sample(source, options, "emails" if source == "sample_emails" else default)
    reader = Reader(options, progress)
    is_named = isinstance(source, str) and source in CORPORA
    corpus = read_path(corpus_path(str(source)) if is_named else source, reader)
    return corpus._replace(name=str(source), paths=reader.paths, reading=reader.finish())


def load_sample(name: str, options: ReadOptions, real: str) -> Corpus:
    """Read the sample that stands in for the corpus `real`."""
    for option, value in options._asdict().items():
        if value and value != ReadOptions._field_defaults[option]:
            raise UserError(
                f"--{option.replace('_', '-')} is for your own files, not for the built-in sample. "
                "Name a file with --data, or leave the option out."
            )
    note = (
        "The sample is model-written and model-labelled, so its scores say little about real "
        f"messages. For the real corpus, run: python -m teaching.download {real}"
    )
    path = sample_path("sample_emails" if real == "emails" else "sample")
    return load(path)._replace(name=name, note=note)


def load_split(
    train: str | Path,
    test: str | Path,
    unlabelled: str | Path | None = None,
    options: ReadOptions = ReadOptions(),
    progress: Progress = no_progress,
) -> Corpus:
    """Read a split that is given as separate files or folders."""
    reader = Reader(options, progress)
    first, second = read_path(train, reader), read_path(test, reader)
    for source in first, second:
        if source.test:
            raise UserError(f"{source.name} is split already. Give it as --data.")
    if not second.train:
        raise UserError(f"{test} has no messages to test on.")
    pool = None if unlabelled is None else read_pool(existing(unlabelled), reader)
    name = f"{train} (tested on {test})"
    return Corpus(name, first.train, second.train, pool, reader.paths, reading=reader.finish())


def read_texts(
    path: str | Path, encoding: str = "utf-8", text_column: str | int | None = None
) -> list[str]:
    """Return the texts in a file: its e-mails, the rows of a table, or else its lines."""
    path, reader = Path(os.path.expanduser(path)), Reader(ReadOptions(encoding, text_column))
    reader.wants_labels = False
    if path.suffix.lower() in TABLES or text_column:
        texts = [message.text for message in read_table(path, reader, pool=True)]
    else:
        texts = reader.texts(path, read_bytes(path, encoding), lines=True)
    reader.finish()
    return texts


def read_pool(source: Path, reader: Reader) -> list[Message]:
    """Read messages that need have no labels: a file, or every file in a folder."""
    if not source.is_dir():
        return read_table(source, reader, pool=True)
    reader.paths.append(source)
    files = [found.file for found in walk(source, reader)]
    return [message for messages in read_files(source, files, reader) for message in messages]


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
    """Read a folder's one table, or its two that have "train" and "test" in their names."""
    inner = [folders[0] for _, folders in found if folders]
    files = [f for f, folders in found if not folders and not NOT_A_TABLE.fullmatch(f.name)]
    tables = [file for file in files if file.suffix.lower() in TABLES and file.suffix != ".json"]
    if not tables and not inner:
        tables = files  # such as SMSSpamCollection, which has no ending
    if len(tables) == 1:
        return Corpus(str(folder), read_table(tables[0], reader))
    trains, tests = ([f for f in tables if w in words_in(f.name)] for w in ("train", "test"))
    if len(tables) == 2 and len(trains) == len(tests) == 1 and trains != tests:
        return Corpus(str(folder), read_table(trains[0], reader), read_table(tests[0], reader))
    raise UserError(
        f"{folder} is not a corpus: the names in it "
        f"({listed([*inner, *(file.name for file in files)]) or 'none'}) do not say which "
        "messages are spam and which are ham. Give the names that do with --spam-labels "
        "and --ham-labels, or give one table as --data."
    )
