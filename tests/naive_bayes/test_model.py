import math
from collections import Counter
from copy import deepcopy
from fractions import Fraction
from itertools import chain, combinations_with_replacement

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from teaching.classifier import HAM, LABELS, SPAM, UNDECIDED
from teaching.errors import UserError
from teaching.experiments.naive_bayes.rescoring import labels_by_ratio
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import UNSEEN, posterior_from_ratio
from tests.naive_bayes.test_formulas import exact_probability
from tests.strategies import (
    alphas,
    alphas_or_zero,
    corpora,
    dictionary_sizes,
    flat,
    labels,
    new_messages,
)


def cells(score):
    return tuple(score[cell] for cell in ("tp", "fp", "fn", "tn"))


@given(corpora(), corpora())
def test_adding_messages_gives_new_counts_as_if_all_had_been_counted_at_once(first, second):
    before = Counts.of(*flat(first))
    kept = deepcopy(before)
    after = before.plus(*flat(second))
    both = {label: first[label] + second[label] for label in LABELS}
    assert before == kept
    assert after.vocabulary == set(chain(*both[SPAM], *both[HAM]))
    for label in LABELS:
        assert after.messages[label] == len(both[label])
        assert +Counter(after.words[label]) == Counter(chain(*both[label]))


@given(corpora(), corpora(), new_messages)
def test_a_second_fit_forgets_the_first(first, second, words):
    model = NaiveBayes().fit(*flat(first))
    model.predict(words), model.log_ratio(words)
    fresh = NaiveBayes().fit(*flat(second))
    assert model.fit(*flat(second)).predict(words) == fresh.predict(words)
    assert model.log_ratio(words) == fresh.log_ratio(words)


@given(corpora(), new_messages, alphas_or_zero, dictionary_sizes)
def test_the_prediction_agrees_with_exact_fractions(corpus, words, alpha, size):
    model = NaiveBayes(alpha, size).fit(*flat(corpus))
    scored = [word for word in words if size or word in model.counts.vocabulary]
    spam, ham = (
        len(corpus[label])
        * math.prod(exact_probability(corpus, word, label, alpha, size) for word in scored)
        for label in LABELS
    )
    expected = UNDECIDED if spam == ham or not (scored or size) else SPAM if spam > ham else HAM
    share = Fraction(spam) / (spam + ham) if spam + ham else 0.5
    assert model.predict(words) == (expected, pytest.approx(float(share), rel=1e-12))
    assert labels_by_ratio(model, [words]) == [model.predict(words).label]
    assert posterior_from_ratio(model.log_ratio(words))[SPAM] == pytest.approx(float(share))


@given(corpora(), new_messages, alphas, dictionary_sizes)
def test_log_r_is_the_difference_of_the_log_sums(corpus, words, alpha, size):
    model = NaiveBayes(alpha, size).fit(*flat(corpus))
    scores = model.scores(words)
    assert model.log_ratio(words) == pytest.approx(scores[SPAM] - scores[HAM], abs=1e-12)


@pytest.mark.package_only  # to the last digit
@given(corpora(), new_messages, alphas, st.randoms(use_true_random=True))
def test_the_log_sum_ignores_word_order(corpus, words, alpha, random):
    model = NaiveBayes(alpha).fit(*flat(corpus))
    assert model.scores(random.sample(words, len(words))) == model.scores(words)


@given(corpora(), labels, alphas)
def test_a_fixed_dictionary_sums_to_one_with_its_unseen_words(corpus, label, alpha):
    p = NaiveBayes(alpha, 20_000).fit(*flat(corpus)).probabilities[label]
    assert sum(p.values()) + (20_000 - len(p)) * p[UNSEEN] == pytest.approx(1)


@given(corpora(), labels, alphas, st.sampled_from([None, 7]), st.integers(0, 3))
def test_the_likelihood_sums_to_one_over_all_count_vectors(corpus, label, alpha, size, length):
    model = NaiveBayes(alpha, size).fit(*flat(corpus))
    words = [*model.counts.vocabulary, *map(str, range(len(model.counts.vocabulary), size or 0))]
    assume(words)
    ignored = [] if size else ["yacht", "tea"]
    vectors = combinations_with_replacement(words, length)
    total = sum(math.exp(model.log_likelihood([*vector, *ignored], label)) for vector in vectors)
    assert total == pytest.approx(1)


@pytest.mark.worked
def test_a_message_of_100_000_words_does_not_underflow():
    model = NaiveBayes().fit([["win"], ["hi"]], [SPAM, HAM])
    words = ["win"] * 50_001 + ["hi"] * 49_999
    assert model.predict(words) == (SPAM, pytest.approx(4 / 5))
    assert model.scores(words)[SPAM] < -70_000


def test_a_dictionary_must_hold_the_vocabulary():
    training = [["win", "cash"], ["hi"]], [SPAM, HAM]
    assert NaiveBayes(dictionary_size=3).fit(*training).predict(["hi"]).label == HAM
    with pytest.raises(UserError, match="`dictionary_size` 2 is below the 3 words"):
        NaiveBayes(dictionary_size=2).fit(*training)


def test_a_dictionary_has_a_whole_number_of_words_and_at_least_one():
    assert NaiveBayes(dictionary_size=1).dictionary_size == 1
    for size in 0, 1.5:
        with pytest.raises(UserError, match="dictionary_size"):
            NaiveBayes(dictionary_size=size)


@given(corpora(), alphas, dictionary_sizes)
def test_refitting_keeps_the_settings(corpus, alpha, size):
    model = NaiveBayes(alpha, size).fit(*flat(corpus))
    assert model.refitted(model.counts).probabilities == model.probabilities


def test_the_default_dictionary_grows_and_says_so(run, tmp_path):
    path = tmp_path / "wordy.tsv"
    path.write_text(f"spam\t{' '.join(map(str, range(20_500)))}\nham\thi\n")
    text = run("naive_bayes", "--train", path, "--test", path).text
    assert "a dictionary of 20,501 words" in text and "grown from 20,000" in text


def test_no_test_word_enters_the_vocabulary(run, tmp_path):
    (tmp_path / "train").write_text("spam,win cash\nham,hi\n")
    (tmp_path / "test").write_text("spam,a yacht\nham,tea\n")
    for part in "naive_bayes", "mlp":
        found = run(part, "--train", tmp_path / "train", "--test", tmp_path / "test", "--json").json
        assert found["vocabulary_size"] == 3


def test_the_reference_figures_on_sms(run, real, tmp_path):
    lines = (real("sms") / "SMSSpamCollection").read_bytes().splitlines(keepends=True)
    (tmp_path / "train").write_bytes(b"".join(lines[:4459]))
    (tmp_path / "test").write_bytes(b"".join(lines[4459:]))
    found = run(
        "naive_bayes",
        "--train",
        tmp_path / "train",
        "--test",
        tmp_path / "test",
        "--json",
        "--dictionary-size",
        20_000,
    ).json
    assert (found["data"], found["vocabulary_size"]) == (
        {"messages": 5574, SPAM: 747, HAM: 4827, "classes": {SPAM: 747, HAM: 4827}},
        7936,
    )
    assert (cells(found["train"]), cells(found["test"])) == ((594, 10, 8, 3847), (139, 11, 6, 959))
    sweep = {
        row["alpha"]: (cells(row["train"]), cells(row["test"])) for row in found["alpha_sweep"]
    }
    assert list(sweep) == [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1]
    assert sweep[1 / 32] == ((595, 9, 7, 3848), (139, 10, 6, 960))
    assert sweep[1 / 4] == ((588, 9, 14, 3848), (139, 11, 6, 959))
    assert sweep[1] == ((563, 3, 39, 3854), (135, 5, 10, 965))
