"""An e-mail into its text: the subject and the body, as a mail program would show them."""

import codecs
import re
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from html.parser import HTMLParser

from teaching.errors import UserError

LARGEST, DEEPEST, MOST_PARTS, LONGEST_HEADER = 40 * 2**20, 20, 500, 4_000
INLINE = {"a", "b", "big", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u"}
# Mail programs often declare one charset, and write in a larger one that contains it.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "euc_kr": "cp949"}
SUPERSETS |= {"shift_jis": "cp932", "tis-620": "cp874", "iso8859-1": "cp1252", "ascii": "utf-8"}


def mail_text(data: bytes, encoding: str) -> str:
    """Return the subject and the body. `encoding` is for text that declares no known charset."""
    if len(data) > LARGEST:
        raise UserError(f"is over the limit of {LARGEST >> 20} MB for one e-mail")
    try:
        mail = BytesParser(Part).parsebytes(data)
        return f"{subject(mail, encoding)}\n{body(mail, encoding)}".strip()
    except UserError:
        raise
    except (ValueError, TypeError):  # as `email` and `html` do for some impossible values
        raise UserError("is too malformed to read as e-mail") from None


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
        if name.lower() == "content-transfer-encoding":  # `email` knows only the bare word
            value = "".join(re.findall(r"[\w-]+", value[:LONGEST_HEADER])[:1])
        if name.lower().startswith(("subject", "content-")):
            super().set_raw(name, value[:LONGEST_HEADER])


def in_charset(data: bytes, charset: str | None, encoding: str) -> str:
    """Decode bytes. Spam often declares a charset that does not exist."""
    try:  # Python's name for windows-874 is cp874, and for x-gbk is gbk
        name = codecs.lookup(re.sub("^windows-", "cp", (charset or "").removeprefix("x-"))).name
        # Punycode is for names, not for text, and takes quadratic time
        return data.decode(encoding if name == "punycode" else SUPERSETS.get(name, name), "replace")
    except (LookupError, ValueError):
        return data.decode(encoding, "replace")


def subject(mail: Message, encoding: str) -> str:
    """Return the subject on one line, with words such as =?utf-8?q?caf=C3=A9?= decoded."""
    try:
        pieces = decode_header(mail.get("subject", ""))
    except MessageError:
        pieces = [(str(mail["subject"]), None)]
    texts = [p if isinstance(p, str) else in_charset(p, charset, encoding) for p, charset in pieces]
    return " ".join("".join(texts).split())


def body(part: Message, encoding: str) -> str:
    """Return the text of a part and of those inside it: one of any alternatives, no attachment."""
    if part.get_content_disposition() == "attachment":
        return ""
    if part.is_multipart():
        inside = (body(other, encoding) for other in part.get_payload())  # type: ignore[arg-type]
        texts = filter(str.strip, inside)
        return next(texts, "") if part.get_content_subtype() == "alternative" else "\n".join(texts)
    data = part.get_payload(decode=True)
    if part.get_content_maintype() not in ("text", "multipart") or not isinstance(data, bytes):
        return ""
    text = in_charset(data, part.get_content_charset(), encoding)
    return Page().text(text) if part.get_content_subtype() == "html" else text


class Page(HTMLParser):
    """Reduces HTML to its text. A tag parts two words, unless it is one such as <b>."""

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
        """End the word."""
        self.hidden = False
        self.pieces.append("" if tag in INLINE else " ")

    def handle_data(self, data: str) -> None:
        """Keep the text between two tags."""
        self.pieces.append("" if self.hidden else data)
