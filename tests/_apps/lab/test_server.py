"""The command and its guards. Every request here goes to a lab that these tests have started."""

import _thread
import html
import os
import re
import signal
import socket
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from teaching._apps.lab import pages, server
from tests._apps.lab.running import running_lab


def get(address, path, method="GET", **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, html.unescape(response.read().decode())


def test_pages_have_a_policy_and_name_no_other_site(address):
    for path in "/", *pages.VIEWS, "/lab.js", "/lab.css":
        status, headers, text = get(address, path)
        assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
        assert not re.search(r"""(src|href)="(\w+:)?//|url\(|@import""", text)


@pytest.mark.parametrize(
    ("path", "options", "status"),
    [
        ("/", {"Host": "localhost:1234"}, 200),
        ("/", {"Host": "lab.example"}, 403),
        ("/", {"Host": "127.0.0.1.example"}, 403),
        ("/", {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}, 200),
        ("/", {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"}, 403),
        ("/", {"method": "POST"}, 501),
        ("/docs/../setup.cfg", {}, 404),
        ("/docs/%2e%2e/README.md", {}, 404),
        ("/teaching/../tests/conftest.py", {}, 404),
        pytest.param("/?text=" + "a" * 65_530, {}, 414, id="too long"),
    ],
)
def test_what_is_refused(address, path, options, status):
    assert get(address, path, **options)[0] == status


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/message?alpha=nan", "“Smoothing α” must be a number from 0 to 1,000"),
        ("/message?k=2.5", "a whole number from 1 to 25"),
        ("/message?model=os", "must be one of: nearest_neighbour"),
        ("/training?epoch=1000000", "from 0 to 200"),
        ("/training?hidden=9999", "must be one of: none"),
        ("/backpropagation?x1=1e999", "from -100 to 100"),
        ("/oracle?answers=" + "c" * 61, "at most 60 characters"),
    ],
)
def test_a_setting_out_of_range_is_named(address, path, said):
    assert said in get(address, path)[2]


def test_too_long_a_message_is_refused_and_kept(address):
    text = get(address, "/message?text=" + "z" * 5001)[2]
    assert "at most 5,000 characters" in text and "z" * 5001 + "</textarea>" in text


def test_a_busy_port_is_an_error_only_if_it_was_asked_for(run, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot use port {port}" in run("lab", "--port", port, "--no-browser").error
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.listen(None) as other:
            assert other.server_address[0] == "127.0.0.1" and other.server_address[1] != port


def test_mistakes_in_the_command(run, tmp_path, monkeypatch):
    start = "lab", "--port", 0, "--no-browser"
    assert "cannot read" in run(*start, "--solution", tmp_path / "none.py").error
    monkeypatch.setattr(pages, "MOST_MESSAGES", 100)
    assert "limits are 100 and" in run(*start).error


@pytest.mark.slow
def test_other_classes_are_refused_with_advice_that_works(run, tmp_path):
    rows = [
        f"{label},message number {n}" for label in ("advert", "recipe", "chat") for n in range(9)
    ]
    (path := tmp_path / "three.csv").write_text("\n".join(["label,text", *rows]), encoding="utf-8")
    error = run("lab", "--port", 0, "--no-browser", "--data", path).error
    assert "needs spam and ham" in error and "--spam-labels and --ham-labels" in error
    merged = "--spam-labels", "advert,recipe", "--ham-labels", "chat"
    with running_lab("--data", path, *merged) as (_, address):
        assert get(address, "/")[0] == 200


@pytest.mark.slow
def test_ctrl_c_is_noticed_as_it_is_on_windows(run, small, monkeypatch):
    """There, as with `interrupt_main`, it cannot end a wait, and is seen only between two."""
    opened = []

    def open_and_interrupt(address):
        opened.append(get(address, "/")[0])
        _thread.interrupt_main()

    monkeypatch.setattr("webbrowser.open", open_and_interrupt)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert run("lab", "--port", 0, "--data", small).text.endswith("The lab has stopped.")
    finally:
        signal.signal(signal.SIGINT, before)
    assert opened == [200]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
@pytest.mark.slow
def test_ctrl_c_ends_the_lab_and_its_workers_quietly(tmp_path):
    options = {"stderr": subprocess.PIPE, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    # A test run in the background ignores Ctrl-C, and would pass that on.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with running_lab(start_new_session=True, **options) as (lab, address):
        assert get(address, "/")[0] == 200
        os.killpg(lab.pid, signal.SIGINT)
        out, errors = lab.communicate(timeout=30)  # the pipes close when the last worker has gone
    assert (lab.returncode, out.strip(), errors) == (0, "The lab has stopped.", "")
    assert not list(tmp_path.iterdir())
