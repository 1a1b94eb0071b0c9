"""Folders, names, the split, and the sample."""

import re
from collections import Counter
from numbers import Integral
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teaching._support.corpus import (
    Corpus,
    Message,
    ReadOptions,
    load,
    load_split,
    read_texts,
    text_files,
)
from teaching._support.corpus.messages import labels_of
from teaching.classifier import HAM, SPAM
from teaching.errors import UserError
from teaching.linked_list.reading import read_document, read_documents

TESTS = Path(__file__).parents[2]


def make(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def pairs(messages):
    return [message[:2] for message in messages]


def test_two_folders_are_one_unsplit_source_and_clutter_is_ignored(tmp_path):
    clutter = dict.fromkeys(
        ["spam/.DS_Store", "spam/Thumbs.db", "Ham/b~", "__MACOSX/x", "README"], "\0"
    )
    corpus = load(make(tmp_path, {"spam/a": "win", "Ham/b": "hi", "Ham/old/c": "", **clutter}))
    assert (pairs(corpus.train), corpus.test) == ([("hi", HAM), ("", HAM), ("win", SPAM)], [])


def test_four_folders_are_a_given_split_and_a_file_list_picks_the_files(tmp_path):
    contents = {
        "spam-train/a": "a",
        "spam-train/x": "x",
        "nonspam-train/b": "b",
        "spam-test/c": "c",
    }
    contents |= {"nonspam-test/d": "d", "filelist-spam-train.txt": "a \r\n\r\n"}
    corpus = load(make(tmp_path, contents)).split()
    assert pairs(corpus.train) == [("b", HAM), ("a", SPAM)]
    assert pairs(corpus.test) == [("d", HAM), ("c", SPAM)]


def test_a_folder_that_is_not_a_class_is_named(tmp_path):
    with pytest.warns(UserWarning, match="no label in drafts"):
        load(make(tmp_path, {"spam/a": "win", "ham/b": "hi", "drafts/c": "tea"}))


def test_a_listed_file_that_is_missing_is_named(run, tmp_path):
    make(tmp_path, {"spam/a": "win", "ham/b": "hi", "filelist-spam.txt": "gone.txt"})
    assert (
        "line 1: there is no file 'gone.txt'" in run("nearest_neighbour", "--data", tmp_path).error
    )


def test_a_folders_files_count_together_against_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "SIZE_LIMIT", 5)
    with pytest.raises(UserError, match="over the limit"):
        load(make(tmp_path, {"spam/a": "win", "ham/b": "mum"}))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "sms"], "Run: python -m teaching.download sms"),
        (["--data", "scam"], "sms_supervised_train.csv"),
        (["--data", ""], "there is no file or folder"),
        (["--data", "."], "is not a corpus"),
        (["--train", "x"], "both --train and --test"),
        (["--data", "sample", "--train", "x", "--test", "x"], "either --data alone"),
    ],
)
def test_a_source_that_cannot_be_used_says_what_to_do(
    run, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    assert message in run("naive_bayes", *arguments).error


def test_a_pool_may_be_a_folder(small, tmp_path):
    pool = load_split(small, small, make(tmp_path, {"a": "win", "b": "hi"})).pool
    assert pairs(pool) == [("win", ""), ("hi", "")]


def test_only_the_study_reads_the_prepared_column(run, tmp_path):
    rows = "textOriginal,textPreprocessed,class\n" + '"Win £5 now!","£ win !",1\nHi,,0\n' * 4
    names = "sms_supervised_train.csv", "sms_unlabelled.csv", "sms_test.csv"
    for name in names:
        (tmp_path / name).write_text(rows, encoding="utf-8")
    study = run("semi_supervised", "--data", tmp_path, "--json").json
    assert [word for word, _ in study["supervised"]["most_probable"][SPAM]] == ["!", "win", "£"]
    assert (study["supervised"]["priors"][HAM], study["data"]["messages"]) == (0.5, 24)
    assert run("naive_bayes", "--data", tmp_path, "--json").json["vocabulary_size"] == 4


@given(st.integers(3, 40), st.integers(3, 40), st.integers(0, 99), st.booleans())
def test_a_split_is_seeded_loses_nothing_and_keeps_the_classes_shares(spam, ham, seed, with_pool):
    messages = [Message(str(n), SPAM if n < spam else HAM) for n in range(spam + ham)]
    split = Corpus("numbers", messages).split(seed, with_pool)
    assert split == Corpus("numbers", messages).split(seed, with_pool)
    assert sorted([*split.train, *split.test, *(split.pool or ())]) == sorted(messages)
    for label, count in (SPAM, spam), (HAM, ham):
        shares = [(split.test, 0.2), (split.train, 0.4 if with_pool else 0.8)]
        assert all(abs(labels_of(part).count(label) - s * count) < 1 for part, s in shares)


def test_one_message_of_a_class_cannot_be_split():
    with pytest.raises(UserError, match="too little spam"):
        Corpus("x", [Message("a", SPAM), Message("b", HAM), Message("c", HAM)]).split()


def test_the_sample_is_varied_fictional_and_says_what_it_is():
    sample = load()
    texts = [message.text for message in sample.train]
    assert len(set(texts)) == 720 and Counter(labels_of(sample.train)) == {HAM: 540, SPAM: 180}
    assert "model-written" in sample.note and "teaching.download" in sample.note
    domains = re.findall(r"[\w-]+\.(?:com|org|net|co\.uk|io)\b", " ".join(texts))
    assert set(domains) <= {"example.com", "example.org", "example.net"}
    numbers = re.findall(r"\b0\d{2,4} ?\d{3,4} ?\d{3,4}\b", " ".join(texts))
    fictional = "07700900", "02079460", "08081570", "09098790"
    assert numbers and all(number.replace(" ", "").startswith(fictional) for number in numbers)


@pytest.mark.parametrize(
    ("spam", "ham", "options"),
    [
        ("Spam Mail/a", "Non-Spam/b", {}),
        ("phishing/a", "not_phishing/b", {}),
        ("spam/about ham.txt", "ham/spam filter test.txt", {}),
        ("spam_and_ham/0001.spam.txt", "spam_and_ham/0002.ham.txt", {}),
        ("spam_corpus/spam/2003/a", "spam_corpus/easyHam/b", {}),
        ("spam/a", "ham.txt", {}),
        ("Junk Email/a", "Inbox/b", {}),
        ("inbox/spam.txt", "inbox/ham.txt", {}),
        ("1/a", "0/b", {}),
        ("bad/a", "good/b", {"spam_labels": ["bad"]}),
        ("0/a", "1/b", {"spam_labels": ["0"]}),
        ("bad.txt", "good.txt", {"spam_labels": ["bad"], "ham_labels": ["good"]}),
        (
            "special offers/a",
            "work_1/b",
            {"spam_labels": ["Special Offers"], "ham_labels": ["work"]},
        ),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_label_is_a_word_in_a_name(tmp_path, spam, ham, options):
    folder = make(tmp_path, {spam: "win", ham: "hi", "Summary.txt": "two messages"})
    corpus = load(folder, ReadOptions(**options))
    assert (sorted(pairs(corpus.train)), corpus.test) == ([("hi", HAM), ("win", SPAM)], [])
    assert "Not read: Summary.txt." in corpus.reading


@pytest.mark.parametrize("dev", ["dev", "val", "validation"])
@pytest.mark.parametrize("path", ["{set}/{y}/a", "{y}_{set}.txt", "{set}.csv"])
def test_a_development_set_is_never_trained_on(tmp_path, path, dev):
    def add(name):
        files = {path.format(set=name, y=y): name for y in (SPAM, HAM)}
        table = {path.format(set=name, y=""): f"ham,{name}\nspam,{name}"}
        corpus = load(make(tmp_path, table if "csv" in path else files))
        return [{m.text for m in part} for part in (corpus.train, corpus.test)], corpus.reading

    add("train")
    sets, reading = add(dev)
    assert sets == [{"train"}, {dev}] and "The development set is the test set" in reading
    sets, reading = add("test")
    assert sets == [{"train"}, {"test"}] and "development set (2 messages) was not used" in reading


def test_dev_marks_no_set_unless_train_does(tmp_path):
    corpus = load(make(tmp_path, {"spam/a": "win", "ham/python-dev/b": "hi"}))
    assert (len(corpus.train), corpus.test) == (2, [])


def test_a_folder_may_hold_one_table_or_a_split_of_two(tmp_path):
    make(tmp_path, {"spam_train.csv": "spam,win\nham,hi\n", "README.md": "# Data"})
    assert pairs(load(tmp_path).train) == [("win", SPAM), ("hi", HAM)]
    make(tmp_path, {"spam_test.csv": "spam,cash\n"})
    assert pairs(load(tmp_path).test) == [("cash", SPAM)]


def test_a_table_is_not_taken_for_a_class_of_messages(tmp_path):
    make(tmp_path, {"spam.csv": "spam,win\ngood,hi\n", "plots/errors.svg": "<svg/>"})
    corpus = load(tmp_path, ReadOptions(spam_labels=["spam"]))
    assert pairs(corpus.train) == [("win", SPAM), ("hi", HAM)]


def test_each_class_may_have_a_table_of_its_own(tmp_path):
    make(tmp_path, {"spam.csv": 'id,text\n1,"win\nnow"\n', "ham.csv": "text\nhi\nbye\n"})
    assert pairs(load(tmp_path).train) == [("hi", HAM), ("bye", HAM), ("win\nnow", SPAM)]


def test_the_one_other_label_is_ham_only_if_all_the_files_agree(tmp_path):
    make(tmp_path, {"a": "bad,win\ngood,hi\n", "b": "label,text\nbad,cash\nworse,loan\n"})
    with pytest.raises(UserError, match=r"has the label '(good|worse)'"):
        load_split(tmp_path / "a", tmp_path / "b", options=ReadOptions(spam_labels=["bad"]))


def test_a_table_cannot_name_files_far_from_it(tmp_path):
    make(tmp_path, {"private.txt": "secret", "a/b/index": "spam ../../private.txt\n"})
    with pytest.raises(UserError, match="line 1 names a file outside"):
        load(tmp_path / "a/b/index")


@pytest.mark.parametrize("data", [[], ["--data", "sample"], ["--data", "sample_emails"]])
@pytest.mark.parametrize("option", ["--encoding", "--text-column", "--labels"])
def test_reading_options_are_refused_for_a_sample(run, data, option):
    assert f"{option} is for your own files" in run("naive_bayes", *data, option, "cp1252").error


def test_an_e_mail_exercise_has_a_sample_of_e_mails():
    sample = load(default="emails")
    assert (
        sample == load("sample", default="emails") == load("sample_emails")._replace(name="sample")
    )
    assert sample.test and "model-written" in sample.note and "download emails" in sample.note


def test_a_corpus_shows_its_sizes_and_not_every_message():
    corpus = Corpus("tiny", [Message("<b>win", SPAM)] * 1200, [Message("hi", HAM)])
    assert repr(corpus) == "<Corpus 'tiny', train: 1,200, test: 1>"
    assert "&lt;b&gt;win" in corpus._repr_html_()


LAYOUTS = {
    "folders": {f"all/{y}/{n}.txt": f"{y} words {n}" for y in (SPAM, HAM) for n in range(5)},
    "files": {f"{n}.{y}.txt": f"{y} words {n}" for y in (SPAM, HAM) for n in range(5)},
    "lists": {"spam.txt": "win\ncash", "ham.txt": "hi\nmum"},
    "table": {"collection": "spam,win\nham,hi\n"},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("place", [".", "spam_results", "all", "all/spam"])
@pytest.mark.slow
def test_our_own_outputs_are_not_messages_and_hide_none(run, small, tmp_path, layout, place):
    corpus = make(tmp_path / "corpus", LAYOUTS[layout])
    before, out = load(corpus), corpus / place
    outputs = "--out", out, "--save", out / "spam_model.txt", "--explain", "win"
    assert run("naive_bayes", "--data", small, *outputs).status == 0
    assert load(corpus) == before
    assert len(load_split(small, small, corpus).pool) == len(LAYOUTS[layout])


@pytest.mark.parametrize("source", ["a/spam/model.txt", "a", "a/index"])
def test_a_saved_model_that_is_named_as_data_is_refused(tmp_path, source):
    files = {"spam/model.txt": (TESTS / "saved/mlp.json").read_text("utf-8"), "ham/b.txt": "hi"}
    files |= {"filelist-spam.txt": "model.txt", "index": "spam spam/model.txt\nham ham/b.txt"}
    make(tmp_path / "a", files)
    with pytest.raises(UserError, match=r"model\.txt is a saved model"):
        load(tmp_path / source)


@pytest.mark.parametrize("pool", ["", "gone"])
def test_a_pool_that_is_not_there_is_not_the_current_folder(small, tmp_path, monkeypatch, pool):
    monkeypatch.chdir(make(tmp_path, {"diary.txt": "private"}))
    with pytest.raises(UserError, match="there is no file or folder"):
        load_split(small, small, pool)


def test_every_reader_knows_the_home_folder(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(make(tmp_path, {"box/a": "win"})))
    assert read_texts("~/box/a") == ["win"]
    assert read_document("~/box/a").count("win") == read_documents("~/box")[0].count("win") == 1


def test_tables_in_the_folder_of_a_class_are_read_by_row(tmp_path):
    make(tmp_path, {"spam/0.csv": "text\nwin\ncash\n", "ham/0.jsonl": '{"post": "hi"}\n' * 2})
    corpus = load(tmp_path)
    assert pairs(corpus.train) == [("hi", HAM), ("hi", HAM), ("win", SPAM), ("cash", SPAM)]
    assert "as one message" not in corpus.reading
    make(tmp_path, {"plain/spam/a": "win", "plain/ham/b": "hi"})
    assert "Each file was taken as one message." in load(tmp_path / "plain").reading


def test_a_few_files_of_many_lines_could_be_lists_and_are_refused(tmp_path):
    make(tmp_path, {f"{y}_{n}.txt": "a\nb\nc\n" for y in (SPAM, HAM) for n in (2020, 2021)})
    with pytest.raises(UserError, match="a message could be a file or a line"):
        load(tmp_path)


def test_mixed_encodings_are_refused_either_way(tmp_path):
    make(tmp_path, {"spam/a": "cash", "ham/b": ""})
    (tmp_path / "ham/b").write_text("hi", encoding="utf-16")
    for encoding in "utf-8", "utf-16":
        with pytest.raises(UserError, match=r"Save .* as UTF-8"):
            load(tmp_path, ReadOptions(encoding))


def test_a_seed_is_any_kind_of_whole_number():
    class Whole:  # as NumPy's integers are
        def __int__(self):
            return 1

    Integral.register(Whole)
    corpus = load("sample")
    assert corpus.split(Whole()) == corpus.split(1)
    with pytest.raises(UserError, match="seed"):
        corpus.split(1.5)
