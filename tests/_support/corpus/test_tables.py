"""Tables as people save them. The messages in forms/ are model-written."""

import codecs
import csv
import io
import re
import warnings
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from teaching._support.corpus import Corpus, ReadOptions, load, text_files
from teaching._support.corpus.reader import Reader
from teaching._support.corpus.sources import finished
from teaching._support.corpus.table import read_table
from teaching.classifier import HAM, SPAM
from teaching.errors import UserError
from tests.strategies import labels

FORMS = Path(__file__).parent / "forms"
FIFTEEN = {"messages": 15, SPAM: 6, HAM: 9, "classes": {SPAM: 6, HAM: 9}}
CLEAN = [
    tuple(line.split("\t")[::-1])
    for line in (FORMS / "tab-no-header.txt").read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Return a function from a file's contents to its (text, label) pairs. A note is an error."""
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read_contents(contents, pool=False, notes="error", **options):
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        with warnings.catch_warnings():
            if notes:
                warnings.simplefilter(notes)
            reader = Reader(ReadOptions(**options))
            corpus = finished(Corpus("", read_table(path, reader, pool)), reader)
            return [message[:2] for message in corpus.train]

    return read_contents


@pytest.mark.parametrize(
    "name",
    [
        "tab-no-header.txt",
        "tab-header-open-quote.tsv",
        "category-message.csv",
        "all-quoted-crlf.csv",
        "excel-semicolon-bom.csv",
        "label-last-unquoted.txt",
        "header-word-is-a-label.csv",
        "text-in-fourth-column.csv",
        "message-is-an-id.csv",
        "messages.jsonl",
        "array.json",
    ],
)
def test_each_form_gives_the_same_messages(read, name):
    found = read((FORMS / name).read_bytes())
    assert [(text.removesuffix("\nand Monday"), label) for text, label in found] == CLEAN
    assert found[13][0].endswith("\nand Monday") == (name == "text-in-fourth-column.csv")
    assert (len(CLEAN), [label for _, label in CLEAN].count(SPAM)) == (15, 6)


def test_a_title_is_skipped_and_named(run):
    ran = run("naive_bayes", "--data", FORMS / "title-and-empty-rows.csv", "--json")
    assert ran.json["data"] == FIFTEEN
    assert "line 1 ('Messages for week 3,')" in ran.err and "line 3" not in ran.err


@pytest.mark.parametrize(
    ("command", "text", "label", "spam"),
    [
        ("three-numeric-classes.csv --spam-labels 1,2", "text", "label", '"1" and "2"'),
        ("stray-flag.csv --label-column verdict --spam-labels bad", "text", "verdict", '"bad"'),
        ("flag-means-ham.csv --label-column 2 --spam-labels 0", "text", "is_genuine", '"0"'),
        ("message-is-an-id.csv", "sms", "label", '"spam"'),
        ("messages.jsonl", "text", "label_text", '"spam"'),
        ("tab-no-header.txt", "2", "1", '"spam"'),
    ],
)
def test_a_report_says_what_was_read(run, command, text, label, spam):
    name, *options = command.split()
    arguments = "naive_bayes", "--data", FORMS / name, *options
    said = f"The text is column {text}, and the label is column {label}. {spam} meant spam"
    assert said in run(*arguments).text
    assert run(*arguments, "--json").json["data"] == FIFTEEN


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("one-bad-byte.csv", "line 10, is damaged: the text is UTF-8 but for that line. Correct"),
        ("mistyped-label.csv", "line 9 has the label 'spma'"),
        ("mistyped-own-label.csv --spam-labels bad", "line 9 has the label 'Bad!'"),
        ("two-kinds-of-spam.csv --spam-labels spam", "'smishing', which the options do not list"),
        ("stray-flag.csv", "no column is named as a label.*text, read and verdict.*--label-column"),
        ("flag-means-ham.csv", "is_genuine.*--label-column.*--spam-labels"),
        ("flag-but-no-label.csv", "no column is named as a label.*has_url"),
        ("word-counts.csv", "holds numbers, not messages"),
        ("only-ham.csv", "no spam to learn from"),
        ("web-page.csv", "is a web page, not the data"),
        ("lfs-pointer.csv", "is a Git LFS pointer, not the data"),
        ("archive.zip", "is a zip archive.*Unpack it"),
        ("empty.csv", "is empty"),
        ("absent.csv", "there is no file or folder"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_cause(run, command, message):
    name, *options = command.split()
    assert re.search(message, run("naive_bayes", "--data", FORMS / name, *options).error)


def test_valid_csv_is_not_second_guessed(read):
    found = read((FORMS / "multi-line-cell.csv").read_bytes())
    assert found == [("Lunch?\nyes, please", HAM), ("ok", HAM), ("win", SPAM), ("cash", SPAM)]


def test_a_subject_is_part_of_the_text_unless_a_column_is_chosen(read):
    table = "Message ID,Subject,Message,Spam/Ham\n0,win,cash now,spam\n1,hi mum,,ham\n"
    assert read(table) == [("win\ncash now", SPAM), ("hi mum", HAM)]
    assert read(table, text_column="message") == [("cash now", SPAM), ("", HAM)]


@pytest.mark.parametrize("encoding", ["cp1252", "windows-1252", "UTF8", "gbk"])
def test_the_encoding_that_failed_is_not_suggested(read, encoding):
    with pytest.raises(UserError, match="latin-1") as error:
        read(b"ham,a\nspam,\x81 b", encoding=encoding)
    suggested = re.findall(r"[a-z]+-?\d+", str(error.value).partition("--encoding")[2])
    assert codecs.lookup(encoding) not in map(codecs.lookup, suggested)


def test_a_table_that_is_sorted_by_class_is_read(read):
    with pytest.warns(UserWarning, match="line 1"):
        found = read("Nachricht,Klasse\n" + "hi mum,ham\n" * 300 + "win now,spam\n", notes=None)
    assert found == read("hi mum,-1\n" * 300 + "win now,1\n", spam_labels=["1"])
    assert found == [TWO[1]] * 300 + [TWO[0]]


def test_a_table_of_too_many_columns_is_refused(read):
    with pytest.raises(UserError, match="30,002 columns are too many"):
        read("label,text" + "," * 30_000 + "\nham,hi\n")


def test_a_table_of_too_many_lines_is_refused(read):
    with pytest.raises(UserError, match="over the limit of 2,000,000 lines"):
        read("ham,a\n" * 2_000_001)


def test_a_nul_does_not_stop_a_table(tmp_path):
    (tmp_path / "table.csv").write_text("label,text\nspam,win\0now\nham,hi mum\n")
    with pytest.warns(UserWarning, match="1 file, .* replaced"):
        assert load(tmp_path / "table.csv").train[0].text == "win\ufffdnow"


TWO = [("win now", SPAM), ("hi mum", HAM)]


@pytest.mark.parametrize(
    "contents",
    [
        "SPAM,win now\rNon-Spam,hi mum\r",
        "win now;1,0\nhi mum;0,0\n",
        "win now,1.000e+00\nhi mum,0E+00\n",
        "body,is_spam,read\nwin now,t,0\nhi mum,f,1\n",
        "type,body,is_junk\n1,win now,1\n1,hi mum,0\n",
        '"text"\t"type"\n"1"\t"win now"\t"spam"\n"2"\t"hi mum"\t"ham"\n',
        '"text"\t"type"\n"17"\t"win now"\t"spam"\n"4"\t"hi mum"\t"ham"\n',
        '[{"text": "win now", "label": 1}, {"label": 0, "text": "hi mum"}]',
        "text,is_spam\nwin now,TRUE\nhi mum,False\n",
        ",label,text,label_num\n0,spam,win now,1\n1,ham,hi mum,0\n",
        "LABEL,TEXT,URL,EMAIL\nSmishing,win now,No,yes\nham,hi mum,yes,No\n",
        "0,spam,win now\n1,ham,hi mum\n",
        "label,text,spam\n1,win now,1.0\n0,hi mum,0.0\n",
        "spam win now\nham hi mum\n",
        '{"text": "win now", "spam": true}\n\n{"spam": false, "text": "hi mum", "to": null}\n',
        "v1,v2,Unnamed: 2\nspam,win now,\nham,hi mum,\n",
        "file,text,label\n1.txt,win now,1\n2.txt,hi mum,0\n",
        "type,read,message,spam\nsms,0,win now,1\nmms,1,hi mum,0\n",
        "email,sent,message,label\nb@example.com,2 May 2020,win now,1\na@example.com,,hi mum,0\n",
        "label,text\nspam,win now,,\nham,hi mum,,\n",
        "win now,spam,,\n,,,\nhi mum,ham,,\n",
        " Label , Text \n spam ,win now\n \n ham ,hi mum",
    ],
)
def test_ordinary_exports(read, contents):
    assert read(contents) == TWO


@pytest.mark.parametrize(
    ("contents", "options"),
    [
        ("keep,hi mum\nbin,win now\n", {"spam_labels": ["bin"]}),
        ("hi mum,1\nwin now,0\n", {"spam_labels": ["0"]}),
        ("text,is_ham\nhi mum,1\nwin now,0\n", {"spam_labels": ["0"]}),
        ("Nachricht,spam\nhi mum,o\nwin now,x\n", {"spam_labels": ["x"], "label_column": "spam"}),
        ("hi mum,-1\nwin now,1\n", {"spam_labels": ["1"]}),
        (
            "work,hi mum\npromo,win now\n",
            {"spam_labels": ["promo"], "ham_labels": ["home", "work"]},
        ),
        ("a,b,c\nhi mum,1,0\nwin now,0,1\n", {"label_column": "C", "text_column": "a"}),
        ("a b c d,hi mum,1,0\ne f g h,win now,0,1\n", {"label_column": "4", "text_column": "2"}),
        ("ham,hi mum\nspam,win now\n".encode("utf-16"), {"encoding": "utf-16"}),
    ],
)
def test_options_for_what_the_defaults_cannot_read(read, contents, options):
    assert read(contents, **options) == TWO[::-1]


@pytest.mark.parametrize(
    ("contents", "texts"),
    [
        ('ham\t"open\nspam\tmiddle\nham\t6 foot 2" tall\n', ['"open', "middle", '6 foot 2" tall']),
        ('"open,ham\na, b,spam\nc,ham\n', ['"open', "a, b", "c"]),
        ('ham,"a, b"\nham,"quoted:\nspam,inside"\n', ["a, b", "quoted:\nspam,inside"]),
        ('ham\t"two\r\n\r\nlines"\r\nspam\tx\r\n', ["two\n\nlines", "x"]),
        ("ham,a\x85b\nspam,c\u2028d\x0ce\n", ["a\x85b", "c\u2028d\x0ce"]),
        ("ham,\nham\nspam,NA\nham,spam\nham,1\nham,hi\n", ["", "", "NA", "spam", "1", "hi"]),
        ('v1,v2,,,\nham,a, b, c,\nspam,"d,",,,\nham,e,,,\n', ["a, b, c", "d,", "e"]),
        ("ham,and/or\nspam,24/7\nham,see you\n", ["and/or", "24/7", "see you"]),
        ("ham,ok\nspam,ends with,\n", ["ok", "ends with,"]),
        ("ham,one, two\nspam,three, four, five\n", ["one, two", "three, four, five"]),
        (f'ham,"{"a," * 100_000}"\nspam,b\n', ["a," * 100_000, "b"]),
        ('ham\t"a ""b""\nodd\tc"\nspam\td\n', ['a "b"\nodd\tc', "d"]),
    ],
    ids=range(12),
)
def test_awkward_messages_come_back_whole(read, contents, texts):
    assert [text for text, _ in read(contents, notes="ignore")] == texts


def test_a_header_that_could_be_a_message_is_named(read):
    with pytest.warns(UserWarning, match="line 2 is the first message"):
        assert read("text,spam\nwin now,spam\nhi mum,ham\n", notes=None) == TWO


@pytest.mark.parametrize("row", ["{y}\t{text}\n", "{text}\t{y}\n", "{n}\t{y}\t{text}\n"])
@pytest.mark.parametrize("names", [(SPAM, HAM), ("food", "sport")])
def test_two_stray_quotes_do_not_swallow_the_rows_between_them(read, row, names):
    texts = ["a b", '"Bring it', "c d", "e f", 'He is 6 foot 2"', "g h", "i j", "k l"]
    rows = list(zip(texts, names * 4))
    header = row.format(n="id", y="label", text="text")
    contents = "".join(row.format(n=n, y=y, text=text) for n, (text, y) in enumerate(rows))
    assert read(header + contents) == rows


def test_a_labelled_line_is_a_row_even_where_the_writer_quotes(read):
    assert len(read((FORMS / "quote-over-rows.tsv").read_bytes())) == 15
    found = read('"ham"\t"a"\n"spam"\t"b"\nham\t"c\nspam\td"\n')
    assert found == [("a", HAM), ("b", SPAM), ('"c', HAM), ('d"', SPAM)]


def test_a_pool_ignores_options_that_were_meant_for_the_labelled_files(read):
    unlabelled = [("win", ""), ("hi", "")]
    assert read("win\nhi\n", pool=True, text_column="text") == unlabelled
    assert read("text\nwin\nhi\n", pool=True, label_column="label") == unlabelled


def test_a_pool_with_no_header_is_a_table_if_a_column_is_named_or_labelled(read):
    assert read("7\twin\n8\thi\n", pool=True, text_column="2") == [("win", ""), ("hi", "")]
    with pytest.raises(UserError, match="line 3 has no label"):
        read("ham,a\nspam,b\n,c\n,d\n,e\n", pool=True)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("label,text\nspma,first\nham,b\nspam,c\n", "line 2 has the label 'spma'"),
        ('ham,"a\nb"\nspam,c\n,d\n', "line 4 has no label"),
        ("ham,a\nspam,b\nthe rest of b\nham,c\n", "line 3 has the label 'the rest of b'"),
        ("email,Spam\na,0\nb,1\nemail,Spam\nc,0\n", "line 4 repeats the header"),
        ('ham,"a, b"\nspam,"c, d"\nham,"cut sho', "line 3 has a quote that is not closed"),
        ("a b,1,0\nc d,0,1\n", "no column is named as a label.*1, 2 and 3"),
        ("text,label,spam\na b,1,0\nc d,0,1\n", "label and spam look like labels, but they"),
        ("text,label,name\na b,0,spam\nc d,1,ham\n", "name and label look like labels, but they"),
        ("Text der SMS,echt\na b,1\nc d,0\n", "no column is named as a label.*SMS and echt"),
        ('[\n {"text": "a", "label": 1},\n]', "line [23] is not valid JSON"),
        ('[{"text": "a", "label": 1}, 7]', "item 2 is not one JSON object"),
        ('[{"text": "a", "label": 1}, {"text": "b"}]', "item 2 has no label"),
        ('{"label":{"0":"ham"},"text":{"0":"a"}}', 'pandas.*orient="records"'),
        ('"label" "text"\n"1" "ham" "a b"\n', "write.table.*write.csv"),
        ("text,label\na b,\nc d,\n", "no labels in the column label.*--save"),
        ("label,where\nspam,spam/a1\nham,ham/b2\n", "line 2 names a file, but there is no"),
        ("Dear diary\nit rained\n", "no labels. It starts: 'Dear diary'"),
        ('{"text": "a", "label": 1}\n[1]\n', "line 2 is not one JSON object"),
        ("label,file\nspam,gone\nham,too\n", "line 2 names a file, but there is no"),
        ("spam,spam/1.txt\nham,ham/2.txt\n", "line 1 names a file, but there is no"),
        (b"ham,a\r\nspam,b\r\n\xa3,ham\r\n", "line 3, is not UTF-8 text.*--encoding cp1252"),
        ("ham,a\nspam,b\n".encode("utf-16-le"), "line 1, holds a NUL.*--encoding utf-16"),
        ("ham,a\nspam,b\n".encode("utf-16"), "not UTF-8 text.*add --encoding utf-16"),
        ("label,text\nham,\nspam,\n", "column text is empty"),
        ("0.64,0.1,1\n0.2,0.3,0\n", "holds numbers, not messages"),
        ("kind,text,read\nhome,a,1\nspam,b,0\nhome,c,1\n", "line 2 has the label 'home'"),
        ("text,spam,link\na,-,1\nb,x,0\nc,-,1\n", "line 3 has the label 'x'"),
        ("text,is_ham\na,1\nb,0\n", "which messages are ham.*--spam-labels 0"),
        ("Nachricht,legitimate\n" + "a,yes\nb,no\n" * 2, "which messages are ham"),
        ('"ham","a"\n"spam","b"\n"ham","say \\"hi\\" now"\n', "line 3 has a quote.*write.csv"),
        ("label,text\n", "a header, but no messages"),
    ],
)
def test_no_row_is_dropped_or_guessed_at(read, contents, message):
    with pytest.raises(UserError, match=message):
        read(contents)


@pytest.mark.parametrize("top", ["Nachricht,Spam", "sep=,", "Week,1", "0,1", "x,y"])
def test_an_unknown_header_is_named(read, top):
    header = "text,label\n" * (top == "Week,1")
    with pytest.warns(UserWarning, match=f"line 1 \\('{top}'\\)"):
        assert read(f"{top}\n{header}" + "win now,1\nhi mum,0\n" * 3, notes=None) == TWO * 3


@pytest.mark.parametrize(
    "contents",
    [
        "win, now\n\nscore,1\nyes\n",
        'text\n"win, now"\n"score,1"\nyes\n',
        "text\nwin, now\nscore,1\nyes\n",
        "id;text;url\n7;win, now;yes\n8;score,1;no\n9;yes;no\n",
        "text\tclass\nwin, now\t\nscore,1\t\nyes\t\n",
        "label,text\n?,win, now\n?,score,1\n?,yes\n",
    ],
)
def test_a_pool_need_have_no_labels(read, contents):
    assert read(contents, pool=True) == [("win, now", ""), ("score,1", ""), ("yes", "")]


@st.composite
def saved_corpora(draw):
    """Draw messages, and a file that holds them in one of the supported layouts."""
    separator, quoted = draw(st.sampled_from("\t,;")), draw(st.booleans())
    pieces = [
        "win",
        "hi there",
        ",",
        ";",
        "\t",
        "é£",
        "\x85",
        "\u2028",
        "NA",
        "spam",
        "1",
        " ",
        "'",
    ]
    pieces += ['"', "\n"] if quoted else ['a"b']
    text = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
    rows = [
        ("see you at home", HAM),
        ("claim your prize", SPAM),
        *draw(st.lists(st.tuples(text, labels), max_size=6)),
    ]
    rows += [("are you in", HAM)] * len(rows)  # as in real files, most messages are ordinary
    names = draw(
        st.sampled_from([("spam", "ham"), ("1", "0"), ("Smishing", "nonspam"), ("1.0", "0.0")])
    )
    columns = draw(st.permutations(["text", "label", *draw(st.sampled_from([[], ["id"]]))]))
    needs_header = "id" in columns and not names[0].isalpha()  # flags might be anything there
    table = [columns] if needs_header or draw(st.booleans()) else []
    for number, (message, label) in enumerate(rows):
        cells = {"text": message, "label": names[label == HAM], "id": str(100 + number)}
        table += [[cells[column] for column in columns], *[[]] * draw(st.integers(0, 1))]
    file, end = io.StringIO(), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    if quoted:
        style = draw(st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
        csv.writer(file, delimiter=separator, quoting=style, lineterminator="\n").writerows(table)
    else:
        file.write("\n".join(map(separator.join, table)))
    return rows, draw(st.sampled_from(["", "\ufeff"])) + file.getvalue().replace("\n", end)


@settings(max_examples=200)
@given(saved=saved_corpora())
def test_a_random_corpus_in_a_random_layout_reads_back_the_same(read, saved):
    rows, contents = saved
    # With tabs, a line that starts with a label and a tab is a row, even inside quotes.
    assume(not any(re.search("\n *(spam|1) *\t", text) for text, _ in rows))
    assert read(contents) == rows


FRAGMENTS = [
    b"ham",
    b"spam",
    b"text",
    b"label",
    b"1",
    b"x y",
    *(bytes([c]) for c in b',,;\t"\n\n\r '),
]


@pytest.mark.slow
@settings(max_examples=300)
@given(
    contents=st.binary() | st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(b"".join),
    pool=st.booleans(),
    options=st.sampled_from(
        [{}, {"spam_labels": ["x y"]}, {"text_column": "1"}, {"label_column": "label"}]
    ),
)
def test_random_bytes_give_a_result_or_a_clear_error(read, contents, pool, options):
    try:
        found = read(contents, pool, "ignore", **options)
    except UserError as error:
        assert "table.csv" in str(error)
    else:
        assert found or pool
        assert pool or all(label for _, label in found)


def test_a_source_past_the_limit_is_refused_unread(run, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(text_files.SIZE_LIMIT + 1)
    assert "over the limit of 64 MB" in run("mlp", "--data", tmp_path / "huge.csv").error


@pytest.mark.parametrize(
    ("name", "messages", "spam"),
    [("sms", 5574, 747), ("phishing", 5971, 1127), ("emails", 960, 480)],
)
def test_the_real_corpora_are_read_whole(real, monkeypatch, name, messages, spam):
    monkeypatch.setenv("TEACHING_DATA", str(real(name).parent))
    corpus = load(name)
    found = [message.label for message in (*corpus.train, *corpus.test)]
    assert (len(found), found.count(SPAM)) == (messages, spam)
    assert load(real(name)).train == load(default=name).train == corpus.train


@pytest.mark.parametrize(
    ("contents", "message", "cure"),
    [
        (
            "email,post,label\nA <a@b>,win now,1\n,hi mum,0\n",
            "email is named.*post holds",
            {"text_column": "post"},
        ),
        (
            "comment,post,label\n,win now,1\nso so,hi mum,0\n",
            "comment is named.*post holds",
            {"text_column": 2},
        ),
        (
            "text,predicted_label,true_label\nwin now,ham,1\nhi mum,spam,0\n",
            "predicted_label and true_label",
            {"label_column": 3},
        ),
        (
            "text,spam?,category\nwin now,1,0\nhi mum,0,1\n",
            r"spam\? and category",
            {"label_column": "spam?"},
        ),
        (
            "text,is_ham\nwin now,False\nhi mum,True\n",
            "--spam-labels False",
            {"spam_labels": "False"},
        ),
        ("text,label\nwin now,2\nhi mum,0\n", "--spam-labels", {"spam_labels": [2]}),
    ],
)
def test_an_ambiguous_table_gets_advice_that_works(read, contents, message, cure):
    with pytest.raises(UserError, match=message):
        read(contents)
    assert read(contents, **cure) == TWO


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ('{"text": "a b", "label": 1}\n{"body": "c", "label": 0}', "line 2 has no text.*'text'"),
        ('{"data": {"text": "a b"}, "id": "x", "label": 1}', "line 1 has a list or an object"),
        ('{"text": "a", "label": 1}\n{"text": ["b"], "label": 0}', "line 2 has a list or an"),
        ('{"text": "a", "label": 1}\n{"text": "b", "label": 0}\n{"text": "c"}', "3 has no label"),
        ("text:label\nwin now:spam\nhi mum:ham\n", "Use one separator throughout"),
        ("teks,label;;;\nwin now,1;;;\nhi; mum,0;;\n", "Use one separator throughout"),
    ],
)
def test_a_refusal_names_the_key_or_the_separator(read, contents, message):
    with pytest.raises(UserError, match=message):
        read(contents)


@pytest.mark.parametrize(
    "contents",
    [
        "text|label\nwin now|spam\nhi mum|ham\n",
        "text,priority,spam?\nwin now,normal,1\nhi mum,normal,0\n",
        "text,label,sentiment\nwin now,spam,0\nhi mum,ham,1\n",
        "text,verdict,has_url\nwin now,spam,0\nhi mum,ham,1\n",
        '{"text": "win now", "about": {"a": "b c d e f g"}, "y": 1}\n{"text": "hi mum", "y": 0}',
    ],
)
def test_other_columns_and_separators_do_not_mislead(read, contents):
    assert read(contents) == TWO
