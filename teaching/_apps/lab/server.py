"""The web server. It answers this computer only, and no request can name a file or any code."""

import os
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl

from teaching._apps.lab.notes import served_files
from teaching._apps.lab.pages import Lab
from teaching.errors import UserError

USUAL_PORT = 8642  # the same from day to day, so that a bookmark keeps working
TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "png": "image/png"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # the address holds the message
    "Cache-Control": "no-store",
}


class Server(ThreadingTCPServer):
    """Gives each request a thread, so that a slow one holds up no other."""

    allow_reuse_address = os.name != "nt"  # on Windows, this would share a port that is in use
    daemon_threads = True
    request_queue_size = 64
    lab: Lab
    allowed_host: str | None = None  # a proxy on this computer passes on the name that it has

    @property
    def address(self) -> str:
        """What to open in a browser."""
        return f"http://127.0.0.1:{self.server_address[1]}/"


class Handler(BaseHTTPRequestHandler):
    """Answers GET. The base class refuses other methods, and an address of over 64 kB."""

    server: Server
    timeout = 10
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self) -> None:
        """Send a view, a note, or one of the few files that the pages need."""
        path, _, query = self.path.partition("?")
        # Another site can point a name of its own at 127.0.0.1, or have a browser send requests.
        host = self.headers.get("Host", "").lower().partition(":")[0]
        foreign = self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if host not in ("127.0.0.1", "localhost", self.server.allowed_host):
            advice = "Behind a proxy such as JupyterHub's, give its host name with --allow-host"
            self.send_error(403, explain=f"The lab is at {self.server.address}. {advice}")
        elif foreign and self.headers.get("Sec-Fetch-Dest") != "document":
            self.send_error(403, explain="Another site may link to the lab, and no more")
        elif path in served_files() and (kind := TYPES.get(path.rpartition(".")[2])):
            self.send(served_files()[path].read_bytes(), kind)
        elif page := self.server.lab.page(path, dict(parse_qsl(query, keep_blank_values=True))):
            self.send(page.encode(errors="replace"), "text/html")
        else:
            self.send_error(404, explain="The lab has no such page")

    def send(self, body: bytes, kind: str) -> None:
        """Send a whole answer."""
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        for name, value in HEADERS.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing: every keystroke is a request."""


def listen(port: int | None) -> Server:
    """Return a server on this port. With none, it takes the usual one, or else any that is free."""
    try:
        return Server(("127.0.0.1", USUAL_PORT if port is None else port), Handler)
    except OSError as error:
        if port is None:
            return listen(0)
        advice = "Choose another, or leave --port out."
        raise UserError(f"cannot use port {port}: {error.strerror}. {advice}") from None
