"""Fetch the real corpora into the data folder: $TEACHING_DATA, or else ~/teaching_data."""

import hashlib
import io
import re
import sys
import tempfile
import time
import urllib.request
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teaching._apps.cli.console import Arguments, Parser, command, progress, tell
from teaching._support.corpus.folders import contents
from teaching._support.corpus.sources import CORPORA, data_folder
from teaching._support.files import writing
from teaching.errors import UserError

SIZE_CAP = 50 * 2**20  # for a download, and again for what is unpacked from it
TIME_OUT = 30  # seconds of silence; the whole download may take 20 times as long
Files = Mapping[str, bytes]
NO_CERTIFICATES = (
    "Python could not check the site's certificate. On macOS, the Python from python.org has no "
    'certificates until you double-click "Install Certificates.command" in its folder, '
    f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}. Then try again."
)


class Source(NamedTuple):
    """Where a corpus is. `members` matches the wanted names, at the end of an archive's paths."""

    addresses: Sequence[str]
    members: str
    sha256: str
    credit: str


SOURCES = {
    "sms": Source(
        [
            "https://archive.ics.uci.edu/static/public/228/sms+spam+collection.zip",
            "https://raw.githubusercontent.com/justmarkham/DAT8/"
            "ff04af83e8ac1409cd86f3cb3524e4141644c5a1/data/sms.tsv",
        ],
        "SMSSpamCollection",
        "7d039a24a6083ed9ef0f806ebad56bbb976e3aeb8de05669173bfdc4996c239d",
        "SMS Spam Collection, by Almeida and Gómez Hidalgo. UCI Machine Learning Repository, "
        "doi 10.24432/C5CC84. Terms: CC BY 4.0.",
    ),
    "phishing": Source(
        [
            "https://data.mendeley.com/public-files/datasets/f45bkkt8pr/files/"
            "edb361de-918d-469f-9106-e84823830665/file_downloaded"
        ],
        r"Dataset_5971\.csv",
        "649844f1c62a6b27e145eaf17a65f7010c56c390e11a794ea8329993a05ba71e",
        "SMS Phishing Dataset, by Mishra and Soni. Mendeley Data, doi 10.17632/f45bkkt8pr.1. "
        "Terms: CC BY 4.0.",
    ),
    "emails": Source(
        [
            "https://github.com/gognjanovski/SpamFilterMachineLearning/archive/"
            "ad39a9a1be1ef54099d4554966852dc408ea80bd.zip"
        ],
        r"(?:non)?spam-(?:train|test)/\w[\w-]*\.txt",
        "55745b79c92980589758a87cba18d537969761c825c36cd0b3b64229587c5392",
        "A subset of Ling-Spam (Androutsopoulos and others, 2000), prepared for Stanford's "
        "OpenClassroom. Terms: it has no open licence, so do not pass it on.",
    ),
}


def checksum(files: Files) -> str:
    """Return the SHA-256 of one file, or for many, that of their list as `sha256sum` prints it."""
    sums = {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
    if len(sums) == 1:
        return sums.popitem()[1]
    listing = "".join(f"{digest}  {name}\n" for name, digest in sums.items())
    return hashlib.sha256(listing.encode(errors="replace")).hexdigest()


def fetch(address: str, task: str) -> bytes:
    """Return what is at the address, within the limits of size and time."""
    request = urllib.request.Request(address, headers={"User-Agent": "teaching"})
    data, deadline = bytearray(), time.monotonic() + 20 * TIME_OUT
    with urllib.request.urlopen(request, timeout=TIME_OUT) as response:
        size = response.length or 0
        while max(size, len(data)) <= SIZE_CAP:
            if not (chunk := response.read1(2**16)):
                if len(data) < size:
                    raise ValueError("the download was cut short")
                return bytes(data)
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
            data += chunk
            progress(f"{task}: {len(data) // 1024:,} kB", len(data) / size if size else 0)
    raise ValueError(f"it is over the cap of {SIZE_CAP // 2**20} MB")


def unpack(data: bytes, source: Source, plain_name: str) -> Files:
    """Return an archive's wanted members, or the data itself if it is no archive."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return {plain_name: data}
    wanted, files, room = re.compile(f"(?:.*/)?({source.members})"), {}, SIZE_CAP
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            if match := wanted.fullmatch(member.filename):
                room -= member.file_size
                if room < 0:
                    raise ValueError(f"it unpacks to over the cap of {SIZE_CAP // 2**20} MB")
                with archive.open(member) as file:
                    files[match[1]] = file.read(member.file_size + 1)
    return files


def is_good_copy(target: Path, source: Source) -> bool:
    """Say whether the corpus is there already, and is the right one."""
    paths = [target] if target.is_file() else []
    for folder in filter(Path.is_dir, target.glob("[!.]*")):
        paths += [Path(entry) for entry in contents(folder) if entry.is_file()]
    if sum(path.stat().st_size for path in paths) > SIZE_CAP:
        return False
    files = {path.relative_to(target).as_posix(): path.read_bytes() for path in paths}
    return checksum(files) == source.sha256


def install(files: Files, target: Path) -> None:
    """Put a file or a folder in place in one step. A different one that was there is set aside."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with (
        writing(target),
        tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch,
    ):
        new = Path(scratch, "new")
        for name, data in files.items():
            path = new if len(files) == 1 else new / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        if target.exists():
            aside = Path(tempfile.mkdtemp(prefix=".replaced-", dir=target.parent), target.name)
            target.rename(aside)
            tell(f"The copy that was there is different, so it is kept as {aside}.")
        new.rename(target)


def download(name: str, source: Source, target: Path) -> bool:
    """Try each address in turn. Nothing reaches the data folder until its checksum is right."""
    unverified = False
    for address in source.addresses:
        try:
            files = unpack(fetch(address, name), source, target.name)
            if checksum(files) != source.sha256:
                raise ValueError("its content is not the expected corpus")
        except Exception as error:  # the network and each decompressor have errors of their own
            tell(f"{name}: {address} failed: {error}.")
            unverified |= "CERTIFICATE_VERIFY_FAILED" in str(error)
        else:
            install(files, target)
            return True
    if unverified:
        tell(NO_CERTIFICATES)
    what = f"the file {target.name} at" if target.name != name else "its four e-mail folders in"
    tell(f"To place it by hand, unzip {source.addresses[0]} and put {what} {target}.")
    return False


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = Parser("teaching.download", __doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {', '.join(SOURCES)}")
    names = list(dict.fromkeys(parser.parse_args(arguments).names or SOURCES))
    for name in names:
        if name not in SOURCES:
            parser.error(f"{name!r} is not offered for download: choose from {', '.join(SOURCES)}")
    missing = []
    for name in names:
        source, target = SOURCES[name], data_folder() / CORPORA[name]
        present = is_good_copy(target, source)
        if present or download(name, source, target):
            progress.clear()
            print(f"{name}: {'already at' if present else 'saved as'} {target}\n  {source.credit}")
        else:
            missing.append(name)
    if missing:
        raise UserError(f"could not download {', '.join(missing)}.")
