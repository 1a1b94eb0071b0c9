"""The short cuts of the sweep give what training and testing each model in full would."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM
from teaching.corpus import load
from teaching.evaluation.validation import Labelled, evaluate
from teaching.experiments.naive_bayes.rescoring import Sweep, without
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.spam_filter import SpamFilter
from tests.strategies import corpora, dictionary_sizes, flat, labels, new_messages

ALPHAS = [1 / 32, 0.5, 1, 8]
# "win" alone is spam at a small α and ham at a large one; "hi" and "mum" have the same counts.
CLOSE_CALL = {SPAM: [["win"]], HAM: [["hi", "mum"], ["now"], ["now"]]}


@given(corpora(), st.lists(st.tuples(new_messages, labels), max_size=6), dictionary_sizes)
@example(CLOSE_CALL, [(["win"], SPAM), (["win", "yacht", "win", "mum"], SPAM)], None)
@example(CLOSE_CALL, [(["win", "yacht"], SPAM), (["yacht"] * 3, HAM), ([], HAM)], 7)
@example({SPAM: [[]], HAM: [[]]}, [(["win"], SPAM)], None)
def test_the_sweep_scores_as_each_model_would(corpus, test, size):
    data = Labelled([words for words, _ in test], [label for _, label in test])
    expected = [evaluate(NaiveBayes(alpha, size).fit(*flat(corpus)), *data) for alpha in ALPHAS]
    assert Sweep(Counts.of(*flat(corpus)), size, ALPHAS).scores(data) == expected


def test_a_close_call_changes_with_alpha():
    scores = Sweep(Counts.of(*flat(CLOSE_CALL)), None, ALPHAS).scores(Labelled([["win"]], [SPAM]))
    assert [score.tp for score in scores] == [1, 1, 1, 0]  # at α = 1, 1/10 against 3/32


def distinct_words_below(words, counts, label, alpha, dictionary_size):
    count = counts.words[label]
    return {word: (count.get(word, 0) + alpha) / (len(count) + alpha) for word in words}


def dictionary_ignored(words, counts, label, alpha, dictionary_size):
    below = counts.total(label) + len(counts.vocabulary) * alpha
    return {word: (counts.words[label].get(word, 0) + alpha) / below for word in words}


@pytest.mark.parametrize("size", [None, 20_000])
@pytest.mark.parametrize("theirs", [distinct_words_below, dictionary_ignored])
def test_the_sweep_scores_as_a_learners_model_would(monkeypatch, theirs, size):
    monkeypatch.setattr("teaching.naive_bayes.model.word_probabilities", theirs)
    corpus, read = load("sample").split(), SpamFilter(NaiveBayes()).labelled
    train, test = read(corpus.train), read(corpus.test)
    expected = [evaluate(NaiveBayes(alpha, size).fit(*train), *test) for alpha in ALPHAS]
    assert Sweep(Counts.of(*train), size, ALPHAS).scores(test) == expected


@given(corpora(), st.sets(st.integers(0, 7)))
def test_taking_messages_away_is_counting_the_rest(corpus, numbers):
    data = Labelled(*flat(corpus))
    held_out, rest = data.part([number for number in numbers if number < len(data.labels)])
    assert without(Counts.of(*data), held_out) == Counts.of(*rest)
