"""An e-mail into its text: the subject and the body, as a mail program would show them."""

import base64
import codecs
import re
from email import policy
from email.message import Message
from email.parser import BytesParser
from html.parser import HTMLParser

from teaching.errors import UserError

LARGEST, DEEPEST, MOST_PARTS, LONGEST_HEADER = 40 * 2**20, 20, 500, 4_000
# The tags that part two words. A browser runs the text on across any other, even an unknown one.
BREAKS = re.compile(
    "address|article|aside|blockquote|body|br|button|caption|center|d[dlt]|div|figcaption|footer|"
    "form|h[1-6r]|header|img|input|li|main|nav|[ou]l|option|p|pre|section|t[dhr]|table|title"
)
# Mail programs often declare one charset, and write in a larger one that contains it.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "euc_kr": "cp949"}
SUPERSETS |= {"shift_jis": "cp932", "tis-620": "cp874", "iso8859-1": "cp1252", "ascii": "utf-8"}
NOT_BASE64 = re.compile(rb"(?m)^.*(?:[-_:.,<>]|\S[ \t]+\S)")  # a line, such as a list's footer
BOUNDARY = re.compile(rb"(?im)^--.*\n(?=content-[a-z-]+:)")
SHOWN = "plain", "html"
ENCODED = re.compile(rb"[A-Za-z0-9+/=]{60,}")


class Part(Message):
    """A part of an e-mail, which stops the parser as soon as the e-mail is past a limit."""

    depth, parts = 0, 0
    whole: "Part | None" = None

    def attach(self, part: "Part") -> None:  # type: ignore[override]
        """Add a part inside this one."""
        part.whole = self if self.whole is None else self.whole
        part.depth = self.depth + 1
        part.whole.parts += 1
        if part.depth > DEEPEST or part.whole.parts > MOST_PARTS:
            raise UserError(f"is over the limit of {MOST_PARTS} MIME parts, nested {DEEPEST} deep")
        super().attach(part)

    def set_raw(self, name: str, value: str) -> None:
        """Keep a header only if the text depends on it, and no more than is quick to parse."""
        name, value = name.lower(), value[:LONGEST_HEADER]
        if name == "content-transfer-encoding":  # `email` knows only the bare word
            value = "".join(re.findall(r"[\w-]+", value.lower())[:1])
        if name.startswith(("subject", "content-")):
            super().set_raw(name, value)


class Mail:
    """An e-mail's `text`, and whether it was `damaged`. `encoding` is for undeclared charsets."""

    def __init__(self, data: bytes, encoding: str) -> None:
        if len(data) > LARGEST:
            raise UserError(f"is over the limit of {LARGEST >> 20} MB for one e-mail")
        self.encoding, self.damaged = encoding, False
        try:
            mail = BytesParser(Part).parsebytes(data)
            self.text = f"{self.subject(mail)}\n{self.body(mail)}".strip()
        except UserError:
            raise
        except (ValueError, TypeError):  # as `email` and `html` do for some impossible values
            head, _, rest = ENCODED.sub(b"", data).partition(b"\n\n")
            kept = re.findall(rb"(?im)^subject:(.*)", head) + re.split(rb"<[^<>]*>|&#\w*", rest)
            self.text, self.damaged = b" ".join(kept).decode(encoding, "replace").strip(), True

    def codec(self, charset: str | None) -> str:
        """Return Python's name for a charset. Spam often declares one that does not exist."""
        name = re.sub("^windows-", "cp", (charset or "").lower().removeprefix("x-"))
        try:
            name = codecs.lookup(name.replace("cp31j", "cp932")).name
            b"a".decode(name, "replace")  # some codecs are not for text
        except (LookupError, ValueError):
            return self.encoding
        # Punycode is for names, not for text, and takes quadratic time.
        return self.encoding if name == "punycode" else SUPERSETS.get(name, name)

    def subject(self, mail: Message) -> str:
        """Return the subject on one line, with words such as =?utf-8?q?caf=C3=A9?= decoded."""
        raw = dict(mail.raw_items()).get("subject", "").encode("ascii", "surrogateescape")
        charset = "ascii" if raw.isascii() else self.codec(mail.get_content_charset())
        text = " ".join(raw.decode(charset, "replace").split())
        if "=?" in text:
            text = re.sub(r"(?<==\?)[\w-]+(?=[*\w-]*\?[bqBQ]\?)", lambda m: self.codec(m[0]), text)
            text = policy.default.header_factory("subject", text)
        return " ".join(text.split())

    def body(self, part: Message) -> str:
        """Return the text of a part and those inside it: one of any alternatives, no attachment."""
        kind, subtype = part.get_content_type().split("/")
        if part.get_content_disposition() == "attachment":
            return ""
        if part.is_multipart():
            inside: list[Message] = part.get_payload()  # type: ignore[assignment]
            if subtype != "alternative":
                return "\n".join(filter(str.strip, map(self.body, inside)))
            # RFC 2046 prefers the last alternative that can be shown.
            inside.sort(key=lambda p: p.is_multipart() or p.get_content_subtype() in SHOWN)
            return next(filter(str.strip, map(self.body, reversed(inside))), "")
        data = self.decoded(part) if kind in ("text", "multipart") else b""
        if kind == "multipart" or ("content-type" not in part and BOUNDARY.search(data)):
            return self.salvaged(data)
        return self.leaf(part, data)

    def salvaged(self, data: bytes) -> str:
        """Return the text of parts whose boundary was declared wrongly, or not at all."""
        self.damaged = True
        first, *pieces = BOUNDARY.split(re.sub(rb"(?m)^--\S.*--$", b"", data), MOST_PARTS)
        parts = [BytesParser(Part).parsebytes(piece, headersonly=True) for piece in pieces]
        texts = [self.leaf(p, self.decoded(p)) for p in parts if p.get_content_maintype() == "text"]
        preamble = Page().text(ENCODED.sub(b"", first).decode(self.encoding, "replace"))
        return "\n".join(filter(str.strip, [preamble, *texts]))

    def leaf(self, part: Message, data: bytes) -> str:
        """Return the text of a part that is plain text or HTML."""
        charset = part.get_content_charset()
        if part.get_content_subtype() == "html":
            meta = re.search(rb"(?i)<meta[^<>]{1,200}charset=[\"']?([\w-]+)", data[:4096])
            charset = charset or (meta[1].decode() if meta and b"16" not in meta[1] else None)
            return Page().text(data.decode(self.codec(charset), "replace"))
        text = data.decode(self.codec(charset), "replace")
        is_joined = str(part.get_param("delsp")).lower() == "yes"  # RFC 3676's format=flowed
        return re.sub(" \r?\n", "", text) if is_joined else text

    def decoded(self, part: Message) -> bytes:
        """Undo the transfer encoding. `email` gives up on base64 that is cut short, or runs on."""
        if is_base64 := part["content-transfer-encoding"] == "base64":
            del part["content-transfer-encoding"]
        data: bytes = part.get_payload(decode=True)  # type: ignore[assignment]
        if not is_base64:
            return data
        end = found.start() if (found := NOT_BASE64.search(data)) else len(data)
        runs = re.findall(rb"[^=]+=*", re.sub(rb"[^A-Za-z0-9+/=]", b"", data[:end]))
        footer, lost = ENCODED.subn(b"", data[end:])
        self.damaged |= bool(lost) or any(len(run) % 4 for run in runs)
        runs = [run.rstrip(b"=") for run in runs]  # one letter over is less than a byte
        whole = [base64.b64decode((run[:-1] if len(run) % 4 == 1 else run) + b"==") for run in runs]
        return b"".join(whole) + (footer and b"\n" + footer)


class Page(HTMLParser):
    """Reduces HTML to its text."""

    hidden = False

    def text(self, html: str) -> str:
        """Return the page's words."""
        self.pieces: list[str] = []
        self.feed(html.replace("<![", "<! [") + "<br>")  # the parser fails on an unknown <![…]>
        # What follows a tag that never ends is left over. `close` would take quadratic time on it.
        self.handle_data(re.sub("<[^<>]*>", " ", self.rawdata))
        return " ".join("".join(self.pieces).split())

    def handle_starttag(self, tag: str, attrs: object) -> None:
        """Start to hide text, if it is a script or a style."""
        self.handle_endtag(tag)
        self.hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        """End the word, if the tag is one that does."""
        self.hidden = False
        self.pieces.append(" " if BREAKS.fullmatch(tag) else "")

    def handle_data(self, data: str) -> None:
        """Keep the text between two tags."""
        self.pieces.append("" if self.hidden else data)
