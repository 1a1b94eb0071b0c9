"""`classify` labels the message that was meant: never a file's name, and never misread bytes."""

import io
import json
import sys
from pathlib import Path

import pytest

MODEL = Path(__file__).resolve().parents[2] / "saved/nearest_neighbour.json"
SPAM, HAM, UNDECIDED = "spam\t1.000000\n", "ham\t0.000000\n", "undecided\t0.500000\n"


@pytest.fixture
def classify(run, tmp_path, monkeypatch):
    """Return a function that runs the command in a folder with notes.txt and inbox/ in it."""
    monkeypatch.chdir(tmp_path)
    Path("inbox").mkdir()
    for name, text in ("notes.txt", "prize\nmum\n"), ("inbox/1", "mum"), ("inbox/2", "prize"):
        Path(name).write_text(text)

    def classify_with(*arguments, piped=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        return run("classify", MODEL, *arguments)

    return classify_with


def test_a_file_is_read_and_its_name_is_not_classified(classify):
    ran = classify("mum", "notes.txt", "prize")
    assert ran.out == HAM + SPAM + HAM + SPAM and "1 file" in ran.err and "--show" in ran.err
    assert classify("--text", "notes.txt") == (0, UNDECIDED, "")


@pytest.mark.parametrize(
    "name",
    ["notse.txt", "A.EML", "*.eml", "inbox/3", "./Inbx", "~/no such.mbox", r"C:\My Mail\a.eml"],
)
def test_a_mistyped_path_is_refused_before_any_answer(classify, name):
    error = classify("prize", name).error
    assert f"no file {name}" in error and "--text" in error
    assert classify("--text", name).out.count("\n") == 1


def test_a_name_that_could_be_a_message_is_not_classified_silently(classify):
    assert "taken as a message" in classify("my notes.txt").err
    assert "no file Inbx" in classify("--file", "Inbx").error


@pytest.mark.parametrize(
    "text",
    ["", "*", "yes/no", "/ or not", "bit.example/a", "http://a.example/b.txt", "a " * 9000, "a\0"],
    ids=range(8),
)
def test_a_message_is_not_taken_for_a_path(classify, text):
    assert classify(text) == classify("--text", text)


def test_a_folder_gets_advice_that_works_in_a_shell_with_no_wildcards(classify):
    pattern = str(Path("inbox", "*"))
    assert f"write {pattern}" in classify("inbox").error
    assert classify(pattern).out == HAM + SPAM


def test_show_says_which_line_is_which_and_keeps_text_as_text(classify):
    ran = classify("--show", "notes.txt", "prize\t\x1b[2J\n" + "x" * 99)
    assert [line.split("\t")[2:] for line in ran.out.splitlines()] == [
        ["notes.txt:1", "prize"],
        ["notes.txt:2", "mum"],
        ["argument:2", "prize \\x1b[2J " + "x" * 48 + "…"],
    ]
    found = json.loads(classify("--show", "--json", piped=b"mum").out)
    assert found == {"label": "ham", "score": 0, "source": "input:1", "start": "mum"}


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_refused_with_advice_that_works(classify, encoding, mark):
    data = f"{mark}prize\r\n".encode(encoding)
    for options in [], ["--encoding", "cp1252"]:
        assert encoding in classify(*options, piped=data).error
    assert classify("--encoding", encoding, piped=data) == (0, SPAM, "")


class Console(io.StringIO):
    """As on Windows, only `sys.stdin` itself has the text that was typed."""

    encoding = "utf-8"

    def isatty(self):
        return True


def test_typed_text_is_read_through_pythons_own_console(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Console("prize £5 奖\n"))
    assert run("classify", MODEL, "--show", "--json").json["start"] == "prize £5 奖"


def test_a_mail_file_is_one_message_and_an_mbox_is_many(classify):
    mail = "From: a@example.com\nSubject: {}\nContent-Transfer-Encoding: base64\n\n{}\n"
    mails = [mail.format("First", "cHJpemU="), mail.format("Second", "bXVt")]  # prize, and mum
    Path("one.eml").write_text(mails[0])
    Path("Sent").write_text("".join(f"From a Mon Jan  4 09:00:00 2021\n{m}\n" for m in mails))
    assert classify("one.eml", "Sent").out == SPAM + SPAM + HAM
    assert classify("Sent", "--show").out == (
        "spam\t1.000000\tSent:1\tFirst prize\nham\t0.000000\tSent:2\tSecond mum\n"
    )


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("new.csv", "text\nprize\nmum\n"),
        ("new.csv", 'label,text,spam\nodd,"prize\nprize",0\nham,mum,1\n'),
        ("new.csv", "id, text\n1, prize\n2, mum\n"),
        ("new.jsonl", '{"post": "prize"}\n{"post": "mum"}\n'),
    ],
)
def test_a_table_has_one_message_in_each_row(classify, name, contents):
    Path(name).write_text(contents)
    assert classify(name).out == SPAM + HAM


def test_a_header_alone_is_not_a_message(classify):
    Path("new.csv").write_text("id,text\n")
    assert "no messages below it" in classify("new.csv").error


def test_a_table_with_unknown_headings_needs_its_text_named(classify):
    Path("new.csv").write_text("id,post\n1,prize\n2,mum\n")
    assert "no column is named as the text" in classify("new.csv").error
    assert classify("new.csv", "--text-column", "post").out == SPAM + HAM


@pytest.mark.parametrize("senders", [("Ann Lee", "Bo Li"), ("mum", "prize"), ("a@b.c", "07700")])
def test_the_column_named_as_text_is_labelled_however_short(classify, senders):
    Path("new.csv").write_text("sender,message\n{},prize\n{},mum\n".format(*senders))
    assert classify("new.csv").out == SPAM + HAM


def test_an_e_mail_past_a_limit_is_named_and_the_rest_are_labelled(classify):
    mail = "From a\nFrom: a@example.com\nSubject: {}\n{}\n\n"
    deep = mail.format("deep", "Content-Type: message/rfc822\n\n" * 30)
    Path("Sent").write_text(mail.format("prize", "") + deep + mail.format("mum", ""))
    ran = classify("Sent", "--show")
    assert (ran.status, ran.out) == (0, f"{SPAM[:-1]}\tSent:1\tprize\n{HAM[:-1]}\tSent:3\tmum\n")
    assert "e-mail 2 of Sent is over the limit" in ran.err


def test_an_e_mail_that_is_mostly_undecodable_stops_no_other(classify):
    Path("bad.eml").write_bytes(b"From: a@example.com\nSubject: prize\n\n" + b"\xff" * 99)
    ran = classify("bad.eml", "notes.txt")
    assert ran.out == SPAM + SPAM + HAM and "damaged" in ran.err


def test_an_id_column_gives_a_file_of_predictions(classify):
    Path("new.csv").write_text('post,Id\nprize,007\nmum,"a,b"\nwhat,-3\nmum,=1+1\n')
    ran = classify("new.csv", "--id-column", "Id")
    assert ran.out == 'Id,label\n007,spam\n"a,b",ham\n-3,undecided\n\'=1+1,ham\n'
    assert "1 of the 4 rows" in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new.csv"], "The columns are number and text"),
        (["notes.txt"], "is no table with the column 'id'"),
        (["prize"], "there is no file prize"),
        ([], "needs a table"),
        (["new.csv", "--json"], "cannot go with"),
    ],
)
def test_an_id_column_that_cannot_be_used_is_refused(classify, arguments, message):
    Path("new.csv").write_text("number,text\n1,prize\n")
    assert message in classify(*arguments, "--id-column", "id").error


def test_one_bad_byte_in_piped_utf_8_brings_no_advice_to_change_the_encoding(classify):
    ran = classify(piped="привет всем\n".encode() + b"\xd0\n")
    assert ran.status == 2 and "UTF-8 but for that line" in ran.err and "--encoding" not in ran.err


def test_apple_mail_is_one_message(classify):
    mail = "From: a@example.com\nSubject: First\n\nprize\n"
    Path("1.emlx").write_text(f'{len(mail)}   \n{mail}<?xml version="1.0"?>\n<plist>mum</plist>\n')
    assert classify("1.emlx", "--show").out == "spam\t1.000000\t1.emlx:1\tFirst prize\n"


def test_the_lines_before_a_bad_one_in_redirected_input_are_answered(run, tmp_path, monkeypatch):
    (tmp_path / "lines").write_bytes(b"prize\nmum\n\xff\nprize\n")
    with (tmp_path / "lines").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        status, out, err = run("classify", MODEL)
    assert (status, out) == (2, SPAM + HAM) and "line 3" in err
