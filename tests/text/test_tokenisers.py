import sys
import unicodedata
from collections import Counter
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teaching.text.scripts import compose, fold_look_alikes, marks_for
from teaching.text.stop_words import STOP_WORDS
from teaching.text.tokenisers import TOKENISERS, rich_features, split_words
from teaching.text.vectors import Vocabulary, count_vector
from tests.strategies import messages, new_messages


@pytest.mark.parametrize(
    ("name", "text", "tokens"),
    [
        ("prepared", "£ ... Call\t:)", ["£", "...", "Call", ":)"]),
        ("spaces", " Win,\nCASH ", ["win,", "cash"]),
        ("words", "won't won’t won\x92t 'won'", ["won't", "won't", "won't", "won"]),
        ("words", "snake_case 150p Cafe\u0301", ["snake", "case", "150p", "café"]),
        (
            "stems",
            "Cats.dogs,the:ponies-s\tcalling!\r\nmeetings",
            ["cat", "dog", "poni", "calling!", "meet"],
        ),
        ("words", "किताब, कुतुब।", ["किताब", "कुतुब"]),
        ("words", "İstanbul'da", ["i\u0307stanbul'da"]),
        ("words", "می\u200cخواهم ❤\ufe0f 안녕 하세요", ["میخواهم", "안녕", "하세요"]),
        ("words", "中奖500元，VIP卡", ["中", "中奖", "奖", "500", "元", "vip", "卡"]),
        ("words", "カ\u3099スです", ["ガ", "ガス", "ス", "スで", "で", "です", "す"]),
        ("rich", "किताब।", ["किताब", "।", "किताब ।", "<no digits>", "<length 0+>"]),
        ("rich", "中奖5", ["中", "中奖", "奖", "9", "奖 9", "<digits 1+>", "<length 0+>"]),
        ("rich", " \t", []),
        ("rich", "it's ok", ["it's", "ok", "<no digits>", "<length 0+>"]),
        ("rich", "a1 a2", ["a", "9", "a 9", "9 a", "<digits 2+>", "<length 0+>"]),
    ],
)
def test_each_tokeniser_cuts_where_it_says(name, text, tokens):
    assert TOKENISERS[name](text) == tokens


@pytest.mark.parametrize(
    ("length", "band"), [(19, 0), (20, 20), (199, 180), (200, 200), (999, 200)]
)
def test_length_bands_are_20_wide_up_to_200(length, band):
    assert rich_features("a" * length)[-1] == f"<length {band}+>"


@pytest.mark.parametrize(("digits", "band"), [(1, 1), (3, 2), (4, 4), (11, 8)])
def test_digit_bands_double(digits, band):
    assert rich_features("7" * digits)[:2] == ["9" * digits, f"<digits {band}+>"]


@given(st.text())
def test_both_spellings_of_an_accent_give_the_same_words(text):
    assert split_words(unicodedata.normalize("NFD", text)) == split_words(text)


@given(st.text())
def test_rich_features_are_distinct_and_ignore_spacing(text):
    features = rich_features(text)
    assert len(set(features)) == len(features)
    assert rich_features(f" {text.replace(' ', '  ')}\n") == features


@given(st.text("ae\u0301\u0316\u0323\u0344\u0f73\u093e→", max_size=8), st.integers(1, 40))
def test_composing_a_pile_of_marks_gives_what_the_standard_library_gives(piece, times):
    text = f"a{piece * times}"
    assert compose(text) == unicodedata.normalize("NFC", text)


def test_no_pile_of_marks_reaches_the_quadratic_sort_out_of_order(monkeypatch):
    seen, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda f, t: seen.append(t) or normalize(f, t))
    (word,) = split_words("x" + "\u0301\u0316" * 500)
    assert len(word) == 1001 and unicodedata.is_normalized("NFD", max(seen, key=len))


def test_every_mark_in_unicode_is_known():
    marks = [c for c in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(c)[0] == "M"]
    assert all(mark in marks_for(f"a{mark}") for mark in marks)
    assert set(marks) == set(marks_for("".join(marks)))


def test_there_are_127_stop_words():
    assert len(STOP_WORDS) == 127


@given(messages)
def test_a_count_vector_is_a_counter(words):
    assert count_vector(words) == Counter(words)


@given(st.lists(messages), st.none() | st.integers(1, 6), new_messages)
def test_a_vocabulary_keeps_the_commonest_words_and_marks_those_present(documents, size, words):
    vocabulary, counts = Vocabulary.most_frequent(documents, size), Counter(chain(*documents))
    assert [counts[word] for word in vocabulary.words] == [n for _, n in counts.most_common(size)]
    assert vocabulary.words == Vocabulary.most_frequent(documents[::-1], size).words
    present = [n for n in range(len(vocabulary)) if vocabulary.words[n] in words]
    assert vocabulary.positions(words) == present


def test_the_command_shows_every_stage(run):
    found = run("text", "The generalizations, the prizes", "--json").json
    assert found["stop_words"] == ["the", "the"]
    steps = {"1a": "generalization", "2": "generalize", "3": "general", "4": "gener"}
    assert found["porter_steps"]["generalizations"] == steps
    assert found["count_vectors"]["words"] == {"the": 2, "generalizations": 1, "prizes": 1}
    assert "prize (1a)" in run("text", "prizes").text
    assert "(none)" in run("text", "").text


INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\xad\u202e\u034f\ufe0f\u3164\U000e0041"


@pytest.mark.package_only
@pytest.mark.parametrize("name", ["words", "pairs", "rich"])
@given(st.text("FReé £5'!", max_size=8), st.sampled_from(INVISIBLE))
def test_an_invisible_character_changes_no_token(name, text, hidden):
    assert TOKENISERS[name](hidden.join(text)) == TOKENISERS[name](text)


@pytest.mark.package_only
@given(st.text("𝐅Ｒⓔé\u0301\u0323ｶﾞ²ﬁ… 5", max_size=8))
def test_rich_features_see_look_alike_letters_as_plain_ones(text):
    assert fold_look_alikes(text) == unicodedata.normalize("NFKC", text)
    assert TOKENISERS["rich"](text) == TOKENISERS["rich"](unicodedata.normalize("NFKC", text))


@given(messages)
def test_pairs_are_the_words_and_then_each_two_that_are_adjacent(words):
    pairs = [f"{words[n]} {words[n + 1]}" for n in range(len(words) - 1)]
    assert TOKENISERS["pairs"](", ".join(words).upper()) == words + pairs
