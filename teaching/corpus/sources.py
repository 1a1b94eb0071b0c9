"""Where messages come from: the built-in sample, a named corpus, or the user's own path."""

import os
from pathlib import Path

from teaching.corpus.folders import COURSE_FILES, read_folder, read_pool
from teaching.corpus.messages import Corpus, ReadOptions
from teaching.corpus.table import read_table
from teaching.errors import UserError

# Each corpus's place in the data folder.
CORPORA = {
    "sms": "sms/SMSSpamCollection",
    "phishing": "phishing/Dataset_5971.csv",
    "emails": "emails",
    "scam": "scam",
}


def data_folder() -> Path:
    """Return the folder of the real corpora."""
    return Path(os.path.expanduser(os.environ.get("TEACHING_DATA") or "~/teaching_data"))


def sample_path() -> Path:
    """Return the sample's file: inside the package once installed, and beside it in a clone."""
    package = Path(__file__).parent.parent
    installed = package / "data" / "sample.tsv"
    return installed if installed.exists() else package.parent / "data" / "sample.tsv"


def load(
    source: str | Path | None = None, options: ReadOptions = ReadOptions(), default: str = "sms"
) -> Corpus:
    """Read "sample", a corpus name, a file or a folder.

    With no source, read the `default` corpus if the data folder has it, and otherwise the sample.
    """
    if source is None:
        source = default if (data_folder() / CORPORA[default]).exists() else "sample"
    if source == "sample":
        note = (
            "The sample is model-written and model-labelled, so its scores say little about real "
            f"messages. For the real corpus, run: python -m teaching.download {default}"
        )
        return read_path(sample_path(), ReadOptions())._replace(name="sample", note=note)
    if isinstance(source, str) and source in CORPORA:
        path = data_folder() / CORPORA[source]
        if path.exists():
            return read_path(path, options)._replace(name=source)
        if not Path(source).exists():
            advice = f"Run: python -m teaching.download {source}"
            if source == "scam":
                advice = f"Put the course's {', '.join(COURSE_FILES)} there."
            raise UserError(f"the corpus {source} is not at {path}. {advice}")
    return read_path(source, options)


def load_split(
    train: str | Path,
    test: str | Path,
    unlabelled: str | Path | None = None,
    options: ReadOptions = ReadOptions(),
) -> Corpus:
    """Read a split that is given as separate files or folders."""
    first, second = read_path(train, options), read_path(test, options)
    for source in first, second:
        if source.test:
            raise UserError(f"{source.name} is split already. Give it as --data.")
    if not second.train:
        raise UserError(f"{test} has no messages to test on.")
    paths, pool = [*first.paths, *second.paths], None
    if unlabelled is not None:
        paths.append(Path(os.path.expanduser(unlabelled)))
        pool = read_pool(paths[-1], options)
    return Corpus(f"{train} (tested on {test})", first.train, second.train, pool, paths)


def read_path(source: str | Path, options: ReadOptions) -> Corpus:
    """Read a file or a folder."""
    path = Path(os.path.expanduser(source))
    if not source or not path.exists():
        raise UserError(
            f"there is no file or folder {str(source)!r}. Check the path, or give --data one of: "
            f"sample, {', '.join(CORPORA)}."
        )
    if path.is_dir():
        return read_folder(path, options)
    return Corpus(str(source), read_table(path, options), paths=[path])
