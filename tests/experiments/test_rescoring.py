"""The short cuts of the sweep give what training and testing each model in full would."""

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM
from teaching.corpus import load
from teaching.evaluation import cross_validate
from teaching.evaluation.validation import Labelled
from teaching.experiments.naive_bayes.rescoring import labels_by_each
from teaching.experiments.naive_bayes.sweep import ALPHAS, at_each_alpha, sweep, without
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.spam_filter import SpamFilter
from tests.strategies import corpora, dictionary_sizes, flat, new_messages, topic_corpora


def in_full(train, size, messages):
    models = [NaiveBayes(alpha, size).fit(*train) for alpha in ALPHAS]
    return [[model.predict(words).label for words in messages] for model in models]


@given(corpora() | topic_corpora(), st.lists(new_messages, max_size=6), dictionary_sizes)
@example({SPAM: [[]], HAM: [[]]}, [["win"]], None)
def test_the_sweep_labels_as_each_model_would(corpus, test, size):
    assert at_each_alpha(Counts.of(*flat(corpus)), size, test) == in_full(flat(corpus), size, test)


@given(corpora() | topic_corpora(), new_messages, dictionary_sizes)
def test_without_smoothing_the_weights_label_as_the_model_would(corpus, words, size):
    model = NaiveBayes(0, size).fit(*flat(corpus))
    assert labels_by_each([model], [words]) == [[model.predict(words).label]]


def test_its_validation_column_is_cross_validation(small):
    data = SpamFilter(NaiveBayes()).labelled(load(small).train)
    found = sweep(NaiveBayes().fit(*data), data, data, seed=3)
    assert [results["validation"].score(SPAM) for results in found] == [
        cross_validate(NaiveBayes(alpha), *data, seed=3) for alpha in ALPHAS
    ]


def test_each_meaning_of_v_is_scored_for_the_positive_class_that_was_chosen(run, small):
    found = run("naive_bayes", "--data", small, "--classes", "ham,spam", "--json").json
    assert found["meanings_of_v"]["training_vocabulary"]["test"] == found["test"]


def distinct_words_below(words, counts, label, alpha, dictionary_size):
    count = counts.words[label]
    return {word: (count.get(word, 0) + alpha) / (len(count) + alpha) for word in words}


def dictionary_ignored(words, counts, label, alpha, dictionary_size):
    below = counts.total(label) + len(counts.vocabulary) * alpha
    return {word: (counts.words[label].get(word, 0) + alpha) / below for word in words}


@pytest.mark.parametrize("size", [None, 20_000])
@pytest.mark.parametrize("theirs", [distinct_words_below, dictionary_ignored])
def test_the_sweep_scores_as_a_learners_model_would(monkeypatch, small, theirs, size):
    monkeypatch.setattr("teaching.naive_bayes.model.word_probabilities", theirs)
    corpus, read = load(small).split(), SpamFilter(NaiveBayes()).labelled
    train, test = read(corpus.train), read(corpus.test)
    expected = in_full(train, size, test.messages)
    assert at_each_alpha(Counts.of(*train), size, test.messages) == expected


@given(corpora(), st.sets(st.integers(0, 7)))
def test_taking_messages_away_is_counting_the_rest(corpus, numbers):
    data = Labelled(*flat(corpus))
    held_out, rest = data.split([number for number in numbers if number < len(data.labels)])
    assume(len(set(rest.labels)) == 2)
    assert without(Counts.of(*data), held_out) == Counts.of(*rest)
