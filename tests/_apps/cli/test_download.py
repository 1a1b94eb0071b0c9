"""Downloads, from a server on the loopback address. The public addresses are never contacted."""

import errno
import hashlib
import io
import ssl
import threading
import urllib.error
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from teaching._apps import download
from teaching._support.corpus.sources import CORPORA
from teaching.corpus import load

REAL_SOURCES = dict(download.SOURCES)
TABLE = b"ham\thi mum\nspam\twin now\n"
EMAILS = {
    f"{label}-{part}/1.txt": b"hi" for label in ("spam", "nonspam") for part in ("train", "test")
}


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return data.getvalue()


GOOD = zipped({"readme": b"x", "SMSSpamCollection": TABLE})
STRAYS = {"../evil.txt": b"x", "top/data/spam-test/../../evil.txt": b"x", "top/run.m": b"x"}
PAGES = {
    "/good": GOOD,
    "/plain": TABLE,
    "/cut": GOOD,
    "/corrupt": GOOD.replace(b"SMSSpamCollection", b"SMSSpamCollectioX", 1),
    "/other": zipped({"SMSSpamCollection": TABLE + b"ham\tmore\n"}),
    "/page": b"<html>Service unavailable</html>",
    "/large": bytes(20_000),
    "/unmeasured": bytes(20_000),
    "/bomb": zipped({"SMSSpamCollection": bytes(20_000)}),
    "/emails": zipped({f"top/data/{name}": text for name, text in EMAILS.items()} | STRAYS),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/silent":
            self.rfile.read(1)  # until the client gives up
        elif self.path in PAGES:
            self.send_response(200)
            if self.path != "/unmeasured":
                self.send_header("Content-Length", str(len(PAGES[self.path])))
            self.end_headers()
            self.wfile.write(PAGES[self.path][: 50 if self.path == "/cut" else None])
        else:
            self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.fixture
def fetch(run, server, tmp_path, monkeypatch):
    """Return a function that downloads a corpus into tmp_path, from these pages of the server."""
    monkeypatch.setenv("TEACHING_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "SIZE_CAP", 10_000)
    monkeypatch.setattr(download, "TIME_OUT", 0.5)

    def fetch_from(*pages, name="sms"):
        digest = hashlib.sha256(TABLE).hexdigest() if name == "sms" else download.checksum(EMAILS)
        source = REAL_SOURCES[name]._replace(addresses=[server + p for p in pages], sha256=digest)
        monkeypatch.setattr(download, "SOURCES", {name: source})
        return run("download")

    return fetch_from


def everything_in(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.mark.parametrize("pages", [["/good"], ["/gone", "/page", "/plain"]])
def test_the_first_good_address_gives_the_corpus_with_its_credit(fetch, tmp_path, pages):
    assert "Almeida" in fetch(*pages).text
    assert everything_in(tmp_path) == {"sms/SMSSpamCollection": TABLE}
    assert len(load("sms").train) == 2


def test_only_the_expected_members_leave_an_archive(fetch, tmp_path):
    assert "no open licence" in fetch("/emails", name="emails").text
    assert everything_in(tmp_path) == {f"emails/{name}": text for name, text in EMAILS.items()}
    assert "already at" in fetch("/gone", name="emails").text


def test_our_own_outputs_do_not_spoil_a_good_copy(fetch, run, tmp_path):
    fetch("/emails", name="emails")
    assert run("text", "hi", "--out", tmp_path / "emails/results").status == 0
    assert "already at" in fetch("/gone", name="emails").text


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ("/gone", "404"),
        ("/cut", "cut short"),
        ("/corrupt", "differ"),
        ("/other", "not the expected corpus"),
        ("/page", "not the expected corpus"),
        ("/large", "over the cap"),
        ("/unmeasured", "over the cap"),
        ("/bomb", "unpacks to over the cap"),
        ("/silent", "timed out"),
    ],
)
def test_a_failure_leaves_nothing_and_says_how_to_do_it_by_hand(fetch, tmp_path, page, reason):
    ran = fetch(page)
    assert ran.status == 2 and reason in ran.err
    assert "by hand" in ran.err and str(tmp_path / "sms") in ran.err
    assert not any(tmp_path.iterdir())


def test_an_interruption_while_writing_leaves_no_corpus(fetch, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupt)
    assert fetch("/emails", name="emails").status == 130
    assert not any(tmp_path.iterdir())


def test_a_good_copy_is_left_alone_and_a_different_one_is_kept(fetch, tmp_path):
    (tmp_path / "sms").mkdir()
    (tmp_path / "sms/SMSSpamCollection").write_bytes(b"my edits")
    assert fetch("/cut").status == 2
    assert everything_in(tmp_path) == {"sms/SMSSpamCollection": b"my edits"}
    assert "is kept as" in fetch("/good").err
    assert "already at" in fetch("/other").text
    assert sorted(everything_in(tmp_path).values()) == [TABLE, b"my edits"]


def test_the_course_files_are_not_offered(run):
    assert "'scam' is not offered" in run("download", "scam").error


@pytest.mark.parametrize("name", REAL_SOURCES)
def test_the_checksums_and_member_names_are_those_of_the_real_corpora(real, name):
    source, target = REAL_SOURCES[name], real(name).parent / CORPORA[name]
    assert download.is_good_copy(target, source)
    archive = zipped({f"top/data/{n}": data for n, data in everything_in(real(name)).items()})
    assert download.checksum(download.unpack(archive, source, "")) == source.sha256


def test_a_python_with_no_certificates_is_told_how_to_get_them(fetch, monkeypatch):
    def unverified(*_, **__):
        problem = "[SSL: CERTIFICATE_VERIFY_FAILED] unable to get local issuer certificate"
        raise urllib.error.URLError(ssl.SSLCertVerificationError(1, problem))

    assert "Certificates" not in fetch("/gone").err
    monkeypatch.setattr(download.urllib.request, "urlopen", unverified)
    ran = fetch("/good", "/plain")
    assert ran.status == 2 and ran.err.count("Install Certificates.command") == 1


def test_a_full_disk_names_the_corpus(fetch, monkeypatch, tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "SMSSpamCollection: No space" in fetch("/good").error
    assert everything_in(tmp_path) == {}
