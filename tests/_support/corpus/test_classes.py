"""Data with classes of its own. The messages in classes/ are model-written."""

import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teaching._support.corpus import Corpus, Message, ReadOptions, load, load_split
from teaching._support.corpus.messages import labels_of
from teaching.classifier import HAM, MOST_CLASSES, SPAM
from teaching.errors import UserError
from tests._support.corpus.test_sources import make

CLASSES = Path(__file__).parent / "classes"
TOPICS = {"food": 6, "sport": 6, "travel": 6}
pytestmark = pytest.mark.filterwarnings("error")


def counts(source, **options):
    """Return the number of messages in each class, in the order of the classes."""
    corpus = load(source, ReadOptions(**options))
    tally = Counter(labels_of([*corpus.train, *corpus.test]))
    assert set(tally) <= set(corpus.classes)
    return [(name, tally[name]) for name in corpus.classes]


def table(tmp_path, labels, header="label,text\n", row="{label},some words {n}\n"):
    rows = (row.format(label=label, n="x" * n) for n, label in enumerate(labels))
    return make(tmp_path, {"table.csv": header + "".join(rows)}) / "table.csv"


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("topics.csv", {}, TOPICS),
        ("folders", {}, TOPICS),
        ("mixed-case.csv", {}, TOPICS),
        ("numbers.csv", {}, {"0": 6, "1": 6, "2": 6}),
        ("two-names.csv", {}, {"food": 6, "sport": 6}),
        ("two-names.csv", {"classes": ["Sport", "food"]}, {"Sport": 6, "food": 6}),
        ("spam-and-others.csv", {"classes": [SPAM, HAM, "travel"]}, {SPAM: 6, HAM: 9, "travel": 6}),
        ("spam-and-others.csv", {"ham_labels": "travel"}, {SPAM: 6, HAM: 15}),
        ("label-first.txt", {"classes": list(TOPICS)}, TOPICS),
        (
            "topics.csv",
            {"spam_labels": "food", "ham_labels": ["sport", "travel"]},
            {SPAM: 6, HAM: 12},
        ),
        ("folders", {"spam_labels": "food", "ham_labels": ["sport", "travel"]}, {SPAM: 6, HAM: 12}),
        ("numbers.csv", {"classes": [2, 1, 0]}, {"2": 6, "1": 6, "0": 6}),
    ],
)
def test_each_data_set_has_the_right_classes(name, options, expected):
    assert counts(CLASSES / name, **options) == list(expected.items())


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("mistyped.csv", "line 9 has the label 'sprot'.*food 6, travel 6, sport 5 and sprot 1"),
        ("spam-and-others.csv", "ham 9, spam 6 and travel 6.*--classes.*--ham-labels"),
        (
            "label-first.txt",
            "first word of each line may be its label.*--classes food,sport,travel",
        ),
        ("unlabelled.csv", "there are no labels.*--save.*classify"),
        ("topics.csv --classes food,sport", "line 4 has the label 'travel'"),
        ("topics.csv --classes food,sport,travel,art", "has no art to learn from"),
        ("topics.csv --classes food", "from 2 to 100 different names"),
        ("topics.csv --classes food,Food,sport", "different names"),
        ("topics.csv --classes food,sport --spam-labels food", "cannot go with"),
        ("topics.csv --classes food,sport,travel,Undecided", 'be called "undecided"'),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(run, command, message):
    name, *options = command.split()
    assert re.search(message, run("naive_bayes", "--data", CLASSES / name, *options).error)


@pytest.mark.parametrize("as_folders", [False, True])
@pytest.mark.parametrize(
    ("labels", "options"),
    [
        (["spam", "ham", "so so"], []),
        (["normal", "hate", "offensive"], []),
        (["-1", "1"], []),
        (["0", "4"], []),
        (["yes", "no", "maybe"], []),
        (["bad", "good", "worse"], ["--spam-labels", "bad"]),
        (["bad", "good", "worse"], ["--ham-labels", "good"]),
    ],
)
def test_each_option_that_an_error_advises_works(run, tmp_path, labels, options, as_folders):
    source = table(tmp_path, labels * 5)
    if as_folders:
        files = {f"{label}/{n}": f"some words {n}" for label in labels for n in range(5)}
        source = make(tmp_path / "folders", files)
    error = run("naive_bayes", "--data", source, *options).error
    assert all(f"{label} 5" in error for label in labels)
    advice = re.findall(r"with (--.*?)(?:, or merge|\.\s)", error)
    assert len(advice) == 2
    for typed in advice:
        found = run("naive_bayes", "--data", source, "--json", *shlex.split(typed)).json
        assert found["data"]["messages"] == 5 * len(labels)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{label}\tsome words {n}\n"),
        ("", "some words {n},{label}\n"),
        ("id,airline_sentiment,airline,text\n", "{n},{label},Air,some words\n"),
        ("text,language,label\n", "some words {n},{n},{label}\n"),
        ("text,priority,category\n", "some words {n},normal,{label}\n"),
        ("", '{{"text": "some words {n}", "topic": "{label}"}}\n'),
    ],
)
def test_the_column_of_classes_is_found(tmp_path, header, row):
    names = ["comment", "food", "sport"]
    assert counts(table(tmp_path, names * 3, header, row)) == [(name, 3) for name in names]


def test_a_stray_yes_between_commas_does_not_choose_the_separator(tmp_path):
    rows = "food\tyes, please\n" + "sport\ta, b, c\nfood\td e\n" * 3
    assert counts(make(tmp_path, {"table.tsv": rows})) == [("food", 4), ("sport", 3)]


def test_of_two_label_columns_that_agree_the_one_with_names_is_taken(tmp_path):
    rows = ["0,food", "1,sport", "2,travel"] * 6
    assert dict(counts(table(tmp_path, rows, "label,category,text\n"))) == TOPICS
    assert counts(tmp_path / "table.csv", classes=[2, 1, 0]) == [("2", 6), ("1", 6), ("0", 6)]
    with pytest.raises(UserError, match="category and label look like labels, but they disagree"):
        load(table(tmp_path, [*rows, "0,sport"], "label,category,text\n"))


def test_an_accent_is_the_same_however_it_is_stored(tmp_path):
    labels = ["caf\xe9", "cafe\u0301", "tea"] * 3
    assert counts(table(tmp_path, labels)) == [("café", 6), ("tea", 3)]


def test_names_that_differ_by_a_sign_are_different_classes(tmp_path):
    assert dict(counts(table(tmp_path, ["A", "A-", "A+"] * 3))) == {"A": 3, "A-": 3, "A+": 3}


@pytest.mark.parametrize(
    "order",
    [("positive", "negative"), ("POS", "NEG"), ("sarcastic", "not sarcastic"), ("cat", "dog")],
)
def test_a_class_that_is_plainly_positive_comes_first(tmp_path, order):
    assert load(table(tmp_path, order[::-1] * 3)).classes == order


def test_flags_keep_their_names_only_with_the_option(tmp_path):
    source = table(tmp_path, ["0", "1.0", "0"])
    assert counts(source) == [(SPAM, 1), (HAM, 2)] and "--classes 1,0" in load(source).reading
    assert counts(source, classes=["1", "0"]) == [("1", 1), ("0", 2)]


def test_a_column_of_identifiers_is_refused_at_the_limit(tmp_path):
    names = [f"class {number}" for number in range(MOST_CLASSES + 1)]
    assert len(counts(table(tmp_path, names[:-1] * 3))) == MOST_CLASSES
    with pytest.raises(UserError, match="line 102 is over the limit of 100 classes"):
        load(table(tmp_path, names * 3))


def test_the_labels_of_all_the_files_are_settled_together(tmp_path):
    train = table(tmp_path, ["0", "1", "2"] * 3)
    make(tmp_path, {"test.csv": "label,text\n1,one\n0,none\n"})
    assert labels_of(load_split(train, tmp_path / "test.csv").test) == ["1", "0"]
    corpus = load_split(CLASSES / "topics.csv", CLASSES / "folders", CLASSES / "mixed-case.csv")
    assert Counter(labels_of(corpus.pool)) == Counter(labels_of(corpus.test)) == TOPICS


@pytest.mark.parametrize(
    "path",
    ["{set}/{y}/{n}", "{y}_{set}/{n}", "news-{set}/{y}/{n}", "all/{y}/{set}/2020/{n}"],
)
def test_folders_of_classes_may_hold_a_given_split(tmp_path, path):
    sets = ["train", "train", "test"]
    files = {path.format(set=s, y=y, n=n): "words" for y in TOPICS for n, s in enumerate(sets)}
    corpus = load(make(tmp_path, files))
    assert (labels_of(corpus.test), len(corpus.train)) == (list(TOPICS), 6)


def test_the_option_chooses_among_folders_and_files(tmp_path):
    with pytest.warns(UserWarning, match="no label in travel"):
        assert counts(CLASSES / "folders", classes=["sport", "food"]) == [("sport", 6), ("food", 6)]
    make(tmp_path, {"reviews.pos": "good\nfine\n", "reviews.neg": "bad\n"})
    with pytest.raises(UserError, match="--classes"):
        load(tmp_path)
    assert counts(tmp_path, classes=["pos", "neg"]) == [("pos", 2), ("neg", 1)]


@given(st.lists(st.integers(2, 30), min_size=2, max_size=5), st.integers(0, 99))
def test_a_split_keeps_the_share_of_every_class(sizes, seed):
    messages = [
        Message(f"{c} {n}", f"class {c}") for c, size in enumerate(sizes) for n in range(size)
    ]
    split = Corpus("numbers", messages).split(seed)
    assert sorted([*split.train, *split.test]) == sorted(messages)
    tested = Counter(labels_of(split.test))
    assert [tested[name] for name in split.classes] == [max(1, round(size / 5)) for size in sizes]
