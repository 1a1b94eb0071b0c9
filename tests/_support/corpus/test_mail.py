"""Mail, in the layouts that courses hand out. The messages in mail/ are model-written."""

import csv
import html
import mailbox
import subprocess
import sys
import warnings
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teaching._support.corpus import ReadOptions, load, load_split, mail, read_texts
from teaching.errors import UserError
from teaching.linked_list.reading import read_document, read_documents

HERE = Path(__file__).parent
MAIL = HERE / "mail"
CLEAN = [message[:2] for message in load(HERE / "forms/tab-no-header.txt").train]
MIME = "Résumé zebra\n{}"
HEAD = b"From: a@example.com\nTo: b@example.org\nSubject: hi\n"


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    """Return a function from a file's bytes to its texts."""
    path = tmp_path_factory.mktemp("mail") / "message"

    def texts_of(contents, encoding="utf-8"):
        path.write_bytes(contents)
        return read_texts(path, encoding)

    return texts_of


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("layout", "form", "said"),
    [
        ("mime", MIME, "ham/ and spam/"),
        ("spamassassin", MIME, "easy_ham/, hard_ham/, spam/ and spam_2/"),
        ("mbox", MIME, "ham.mbox and spam.mbox"),
        ("mbox-in-folders", MIME, "ham/ and spam/"),
        ("index/full/index", MIME, "the files named in column 2"),
        ("index/labels.csv", MIME, "the files named in column file_name"),
        ("ling-spam", "note\n\n{}", "part1/ and part2/"),
        ("train-test", "{}\n", "test/ham/"),
        ("file-a-class", "{}", "ham_data.txt and spam_data.txt"),
    ],
)
def test_each_layout_gives_the_same_messages(layout, form, said):
    corpus = load(MAIL / layout)
    found = [message[:2] for message in (*corpus.train, *corpus.test)]
    assert sorted(found) == sorted((form.format(text), label) for text, label in CLEAN)
    assert len(corpus.test) == (4 if layout == "train-test" else 0)
    assert said in corpus.reading


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("layout", "labels"),
    [
        *((name, ()) for name in ("train-dev", "takeout", "thunderbird", "maildir")),
        ("labels-beside/mails", MAIL / "labels-beside/labels.txt"),
        ("labels-by-line/text.txt", MAIL / "labels-by-line/labels.txt"),
    ],
)
def test_a_mail_store_or_a_hand_out_gives_its_messages_and_nothing_else(layout, labels):
    corpus = load(MAIL / layout, ReadOptions(labels=labels))
    found = [(text.strip().split("\n")[-1], y) for text, y, _ in (*corpus.train, *corpus.test)]
    assert sorted(found) == sorted(CLEAN)
    assert len(corpus.test) == (4 if layout == "train-dev" else 0)


def test_apple_mail_has_files_of_its_own(tmp_path):
    for box in "INBOX.mbox", "Junk.mbox":
        for name in "Info.plist", "Data/Attachments/1/menu.txt", "Data/Messages/1.emlx":
            (tmp_path / box / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / box / name).write_bytes(HEAD + b"\nsoon")
    assert [m[:2] for m in load(tmp_path).train] == [("hi\nsoon", "ham"), ("hi\nsoon", "spam")]


@pytest.mark.parametrize(
    "name",
    ["All mail Including Spam and Trash.mbox", "Todo el correo, con Spam y Papelera.mbox"],
)
def test_an_export_of_all_mail_is_not_taken_for_spam(tmp_path, name):
    for file in name, "ham.mbox":
        (tmp_path / file).write_bytes((MAIL / "mbox/ham.mbox").read_bytes())
    with pytest.raises(UserError, match="holds both spam and ham"):
        load(tmp_path)


@pytest.mark.parametrize(
    "source",
    ["labels-beside", "labels-beside/labels.txt", "labels-beside/mails", "labels-by-line/text.txt"],
)
def test_labels_that_are_kept_apart_are_pointed_to_the_option(run, source):
    assert "--labels" in run("naive_bayes", "--data", MAIL / source).error


def test_labels_that_are_kept_apart_stay_in_step_with_their_messages(tmp_path):
    def read(texts, labels):
        (tmp_path / "texts").write_bytes(texts)
        (tmp_path / "labels").write_bytes(labels)
        corpus = load(tmp_path / "texts", ReadOptions(labels=tmp_path / "labels"))
        return [message[:2] for message in corpus.train]

    assert read(b"a\n\nb\n", b"label\r\n1\r\n0\r\n0") == [("a", "spam"), ("", "ham"), ("b", "ham")]
    with pytest.raises(UserError, match=r"has 2 lines, but .* has 3 messages"):
        read(b"a\nb\nc\n", b"1\n0\n")
    with pytest.raises(UserError, match="line 2 has no label"):
        read(b"a\nb\nc\n", b"1\n\n0\n")
    (tmp_path / "labels").write_text("m01.eml,spam\n")
    sources = MAIL / "labels-by-line/text.txt", MAIL / "labels-beside/mails"
    options = ReadOptions(labels=[MAIL / "labels-by-line/labels.txt", tmp_path / "labels"])
    with pytest.warns(UserWarning, match="does not name 14 of the files"):
        assert len(load_split(*sources, options=options).test) == 1
    with pytest.raises(UserError, match="twice with --train and --test"):
        load_split(*sources, options=ReadOptions(labels=tmp_path / "labels"))


with (MAIL / "awkward/expected.tsv").open(encoding="utf-8") as expected:
    AWKWARD = [row[:3] for row in csv.reader(expected, delimiter="\t")][1:]
DAMAGED = "base64-cut-short.eml", "boundary-never-found.eml", "boundary-in-angles.eml"


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(("name", "has", "lacks"), AWKWARD)
def test_awkward_mail_keeps_its_words_and_gains_no_junk(texts, recwarn, name, has, lacks, end):
    (text,) = texts((MAIL / "awkward" / name).read_bytes().replace(b"\n", end))
    assert has in text and not (lacks and lacks in text) and "\ufffd" not in text
    assert ["damaged" in str(note.message) for note in recwarn] == [True] * (name in DAMAGED)
    if name.startswith(("boundary", "header")):
        assert text == "notice\nclaim your free prize" + " today" * ("never" not in name)


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Type: text/html\n\n<p>win &#" + b"9" * 5000 + b" now",
        b"Content-Type: multipart/mixed; boundary=b\n\n<p>win</p> now\n" + b"Q2xh" * 19,
        b"\n--b\nContent-Type: text/html\n\n<p>win now\n--b\nContent-Type: a/b\n\nQ2xh\n--b--",
        b"Content-Transfer-Encoding: base64\n\nwin now\n" + b"Q2xh" * 19,
    ],
    ids=range(4),
)
def test_what_cannot_be_decoded_is_left_out_and_counted(texts, rest):
    with pytest.warns(UserWarning, match="2 e-mails, such as e-mail 1 of .* damaged") as notes:
        found = texts((b"From a\n" + HEAD + rest + b"\n\n") * 2)
    assert [text.split() for text in found] == [["hi", "win", "now"]] * 2 and len(notes) == 1


def test_the_last_alternative_that_can_be_shown_is_kept(texts):
    kinds = b"plain\n\nstub", b"html\n\n<p>body", b"html\n\n<img>", b"calendar\n\nBEGIN:VCALENDAR"
    parts = b"".join(b"--b\nContent-Type: text/%b\n" % kind for kind in kinds)
    head = HEAD + b"Content-Type: multipart/alternative; boundary=b\n\n"
    assert texts(head + parts + b"--b--\n") == ["hi\nbody"]


def test_stray_bytes_are_replaced_and_get_one_note():
    with pytest.warns(UserWarning, match="8 files.* could not be decoded") as notes:
        corpus = load(MAIL / "mixed-bytes")
    found = {
        (text.replace("\ufffd900", "£900").replace("\ufffd", ""), y) for text, y, _ in corpus.train
    }
    assert found == {(f"{text}\nmore text", label) for text, label in CLEAN}
    assert len(notes) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_text_in_another_encoding_is_refused_and_not_replaced(texts, encoding):
    lines = ["明天见，别忘了带书", "恭喜你中奖了"]
    with pytest.raises(UserError, match=r"is not UTF-8 text.*--encoding " + encoding):
        texts("\n".join(lines).encode(encoding))
    assert texts("\n".join(lines).encode(encoding), encoding) == lines


@pytest.mark.parametrize(
    "text",
    [
        "URGENT: call me\n\nnow",
        "From: Mum\nTo: you\ncall me",
        "From here on\nNote: it is free\n\nall week",
        "Received: one parcel\n\nthanks",
        "Subject: one\nSubject: two",
    ],
)
def test_nothing_of_plain_text_is_lost_as_a_header(texts, text):
    assert texts(text.encode()) == [line for line in text.split("\n") if line]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("contents", "text"),
    [
        (b"Subject: hi\nNote: bring cash\nsoon", "hi\nNote: bring cash\nsoon"),
        (b"Subject: =?utf-8?q?caf=C3=A9?=\n\nsoon", "café\nsoon"),
        (b"\xef\xbb\xbf" + HEAD.replace(b"\n", b"\r\n") + b"\r\na\r\nb", "hi\na\nb"),
        (HEAD.replace(b"hi", "café".encode()) + b"\nsoon", "café\nsoon"),
        (HEAD.replace(b"hi", b"=?made-up?q?a?=\n =?utf-8?q?b?= c") + b"\nsoon", "ab c\nsoon"),
        (HEAD + b"no blank line", "hi\nno blank line"),
        (HEAD + "Content-Type: text/plain; charset=made-up\n\ncafé".encode(), "hi\ncafé"),
        (HEAD.replace(b"hi", b"=?gb2312?b?w+LZTQ==?=") + b"\nsoon", "免費\nsoon"),
        (HEAD + b"Content-Type: text/plain" + b" ;" * 100_000 + b"\n\nsoon", "hi\nsoon"),
        (
            b"From a 9:00\n" + HEAD + b"\none\n\nFrom here on\n>From me",
            "hi\none\n\nFrom here on\nFrom me",
        ),
    ],
    ids=range(10),
)
def test_awkward_mail_is_one_message(texts, contents, text):
    assert texts(contents) == [text]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<td>one</td><td>t<b>w</b>o<br>three", "one two three"),
        ("<script>a < b</script><!-- c -->fish &amp; chips &", "fish & chips &"),
        ("fr<odd>e</odd>e<div>cash", "free cash"),
        ("<![odd]>one <![if x]>two", "one two"),
        ('one <a href="x>two <p>three', "one two three"),
    ],
)
def test_html_is_reduced_to_its_text(texts, page, text):
    assert texts(HEAD + b"Content-Type: text/html\n\n" + page.encode()) == [f"hi\n{text}"]


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_the_kind_of_line_end_makes_no_difference_to_an_e_mail(texts, end):
    assert texts((HEAD + b"\nsee you\nat six\n").replace(b"\n", end)) == ["hi\nsee you\nat six"]


def test_an_mbox_with_old_mac_line_ends_is_refused_and_not_merged(texts):
    with pytest.raises(UserError, match="lines end in CR"):
        texts((b"From a\n" + HEAD + b"\nsee you\n\n").replace(b"\n", b"\r") * 2)


def test_an_mbox_may_start_with_a_byte_order_mark(texts):
    box = (MAIL / "mbox/spam.mbox").read_bytes()
    assert texts(b"\xef\xbb\xbf" + box) == texts(box.replace(b"\n", b"\r\n")) == texts(box)


def test_mail_past_a_limit_is_refused(tmp_path, monkeypatch):
    def texts(contents):
        (tmp_path / "mail").write_bytes(contents)
        return read_document(tmp_path / "mail")

    nested = b"".join(
        b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(5000)
    )
    wide = b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nx\n" * 5000
    for contents in nested, wide, b"Content-Type: message/rfc822\n\n" * 5000:
        with pytest.raises(UserError, match="over the limit of 500 MIME parts, nested 20 deep"):
            texts(HEAD + contents)
    monkeypatch.setattr(mail, "LARGEST", 50)
    with pytest.raises(UserError, match="for one e-mail"):
        texts(HEAD + b"\nsome words")


def test_documents_are_read_from_mail():
    document = read_document(MAIL / "mime/spam/12.eml")
    assert (document.count("rome"), document.count("from:")) == (1, 0)
    assert len(read_documents(MAIL / "mbox")) == 15


def test_progress_runs_through_a_folder_and_through_an_mbox():
    for layout in "mime", "mbox":
        shares = []
        load(MAIL / layout, progress=lambda _, share, shares=shares: shares.append(round(share, 9)))
        assert shares == sorted(shares) and len(set(shares)) >= 15 and 0.9 < shares[-1] <= 1


def test_reading_a_table_does_not_import_the_mail_parsers():
    code = "import sys, teaching.corpus as c; c.load('sample'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=HERE.parents[2], text=True)
    assert not {"email", "mailbox", "html.parser"} & set(modules.split())


words = st.text(st.characters(categories=["L", "N", "P", "Sm", "Sc"]), min_size=1, max_size=8)
prose = st.lists(words | st.just("From"), min_size=1, max_size=12)


@st.composite
def written_mails(draw):
    """Draw an e-mail as a mail program might write it, and its words."""
    subject = [word for word in draw(prose) if "=" not in word]  # "=?" would start an encoded word
    body = draw(prose)
    plain = draw(st.sampled_from([" ", "\n"])).join(body)
    page = f"<style>p {{}}</style><p>{html.escape(plain)}</p>"
    how = {
        "cte": draw(st.sampled_from(["8bit", "base64", "quoted-printable"])),
        "charset": draw(st.sampled_from(["utf-8", "gb18030"])),
    }
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.com", " ".join(subject)
    kind = draw(st.sampled_from(["plain", "html", "both"]))
    message.set_content(*((page, "html") if kind == "html" else (plain,)), **how)
    if kind == "both":
        message.add_alternative(page, "html", **how)
    if draw(st.booleans()):
        message.add_attachment("not the message", filename="notes.txt")
    for number, part in enumerate(filter(EmailMessage.is_multipart, message.walk())):
        part.set_boundary(f"part {number} of the message")  # which would otherwise be random
    return message.as_bytes(), "".join(subject + body)


@given(st.lists(written_mails(), min_size=1, max_size=3))
def test_any_written_mail_reads_back_to_its_text(texts, tmp_path_factory, mails):
    path = tmp_path_factory.mktemp("box") / "inbox"
    box = mailbox.mbox(path)
    for contents, _ in mails:
        box.add(contents)
    box.close()
    alone = [text for contents, _ in mails for text in texts(contents)]
    assert ["".join(text.split()) for text in alone] == [letters for _, letters in mails]
    assert read_texts(path) == alone


PIECES = [
    *(HEAD, b"From a\n", b"\n", b"\n\n", b"\r", b"\0", b"\xff", b" ", b'"', b"--b\n", b"--b--\n"),
    *(b"Subject: ", b"=?", b"utf-7", b"idna", b"?b?", b"?q?", b"?=", b"+2AA-", b"begin 644 x\n"),
    *(b"Content-Type: ", b"text/html", b"message/rfc822", b"message/delivery-status"),
    *(b"multipart/alternative", b"; boundary=b", b"; charset=", b"; charset*=", b"*0", b"''"),
    *(b"Content-Transfer-Encoding: ", b"base64", b"uuencode", b"<![", b"<!", b"<a ", b"&#", b">"),
]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from([b"", HEAD]), st.lists(st.sampled_from(PIECES) | st.binary(), max_size=20))
def test_no_bytes_cause_a_traceback(texts, start, pieces):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            found = texts(start + b"".join(pieces))
        except UserError as error:
            assert "message" in str(error)
        else:
            assert b"\0" not in "".join(found).encode()  # which also fails on half a character


@pytest.mark.parametrize("name", ["base64 ", "BASE64;", "\n base64 (as usual)"])
def test_a_transfer_encoding_is_its_first_word(texts, name):
    assert texts(HEAD + f"Content-Transfer-Encoding: {name}\n\nd2lu".encode()) == ["hi\nwin"]


@pytest.mark.parametrize(
    ("declared", "real", "text"),
    [
        ("windows-874", "cp874", "สวัสดี"),
        ("gb2312", "gbk", "免費發票"),
        ("x-gbk", "gbk", "免費發票"),
        ("ks_c_5601-1987", "cp949", "똠"),
        ("iso-8859-1", "cp1252", "€5"),
        ("us-ascii", "utf-8", "café"),
    ],
)
def test_a_charset_means_what_mail_programs_mean_by_it(texts, declared, real, text):
    contents = HEAD + f"Content-Type: text/plain; charset={declared}\n\n{text}".encode(real)
    assert texts(contents) == [f"hi\n{text}"]
