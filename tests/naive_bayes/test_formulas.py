import math
from decimal import Decimal
from fractions import Fraction
from itertools import chain, permutations

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from teaching import logarithms
from teaching.classifier import HAM, LABELS, SPAM
from teaching.naive_bayes import formulas
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import UNSEEN
from tests.strategies import (
    WORDS,
    alphas,
    alphas_or_zero,
    close_to,
    corpora,
    dictionary_sizes,
    flat,
    labels,
    new_messages,
    words,
)

logs = st.sampled_from([-1.0, 0.0, -2.5, -40.0, -1000.0, -1001.0, -5000.0, -math.inf])


def exact_probability(corpus, word, label, alpha, size):
    """Return p(w|c) in fractions, straight from the messages."""
    in_class, alpha = list(chain(*corpus[label])), Fraction(alpha)
    size = size or len(set(chain(*corpus[SPAM], *corpus[HAM])))
    above = in_class.count(word) + alpha
    return above / (len(in_class) + size * alpha) if above else above


@given(values=st.lists(logs | st.just(1000.0), min_size=1, max_size=3))
@example(values=[-1000.0, -1000.0])
@example(values=[-math.inf])
def test_log_sum_exp_agrees_with_decimals_that_cannot_underflow(values):
    expected = float(sum(Decimal(x).exp() for x in values).ln())
    assert logarithms.log_sum_exp(values) == close_to(expected)


@given(corpus=corpora())
def test_the_priors_are_shares_of_the_messages_and_sum_to_one(corpus):
    priors = [formulas.prior(Counts.of(*flat(corpus)), label) for label in LABELS]
    assert priors[0] == close_to(len(corpus[SPAM]) / (len(corpus[SPAM]) + len(corpus[HAM])))
    assert sum(priors) == close_to(1)


@given(corpora(least_words=1), labels, alphas, dictionary_sizes)
def test_word_probabilities_sum_to_one_for_each_meaning_of_v(corpus, label, alpha, size):
    counts = Counts.of(*flat(corpus))
    every_word = sorted(counts.vocabulary)
    every_word += [f"unseen {n}" for n in range(len(every_word), size or 0)]
    found = formulas.word_probabilities(every_word, counts, label, alpha, size)
    assert sum(found.values()) == close_to(1)


@given(
    corpus=corpora(least_words=1),
    label=labels,
    alpha=alphas_or_zero,
    dictionary_size=dictionary_sizes,
)
@example(corpus={SPAM: [[]], HAM: [["hi"]]}, label=SPAM, alpha=0, dictionary_size=None)
def test_each_word_probability_is_its_smoothed_share(corpus, label, alpha, dictionary_size):
    counts = Counts.of(*flat(corpus))
    known = [*sorted(counts.vocabulary), "yacht"]  # asking about a word does not add it to V
    found = formulas.word_probabilities(known, counts, label, alpha, dictionary_size)
    exact = {w: float(exact_probability(corpus, w, label, alpha, dictionary_size)) for w in known}
    assert found == close_to(exact)
    assert counts == Counts.of(*flat(corpus))


@given(text=new_messages, vocabulary=st.sets(words), fixed=st.booleans())
@example(text=["£", "win", "..."], vocabulary={"£", "win", "..."}, fixed=False)
def test_known_words_are_counted_and_others_ignored_or_unseen(text, vocabulary, fixed):
    expected = {word: text.count(word) for word in text if word in vocabulary}
    if fixed and len(text) > sum(expected.values()):
        expected[UNSEEN] = len(text) - sum(expected.values())
    found = formulas.message_vector(text, vocabulary, fixed)
    assert {word: x for word, x in found.items() if x} == close_to(expected)


PROBABILITIES = dict(zip(WORDS, map(Fraction, ["1/2", "1/4", "1/8", "1/10", "1/40"])))


@given(
    prior=st.sampled_from([0.5, 0.25, 0.9]),
    vector=st.dictionaries(words, st.sampled_from([1, 2, 3, 2000]), max_size=3),
)
@example(prior=0.5, vector={"win": 2000})
def test_the_log_sum_is_the_logarithm_of_the_exact_product(prior, vector):
    product = Fraction(prior) * math.prod(PROBABILITIES[word] ** x for word, x in vector.items())
    table = {word: math.log(p) for word, p in PROBABILITIES.items()}
    expected = math.log(product.numerator) - math.log(product.denominator)
    assert formulas.log_score(prior, vector, table) == close_to(expected)


@given(spam=logs, ham=logs)
def test_posteriors_are_in_proportion_and_sum_to_one(spam, ham):
    found = formulas.posterior({SPAM: spam, HAM: ham})
    joint = [Decimal(score).exp() for score in (spam, ham)]
    assert found[SPAM] == close_to(float(joint[0] / sum(joint)) if sum(joint) else 0.5)
    assert sum(found.values()) == close_to(1)


@given(counts=st.lists(st.integers(1, 2), max_size=3))
@example(counts=[3, 2])
def test_the_coefficient_counts_the_orders_of_the_words(counts):
    message = [word for word, count in enumerate(counts) for _ in range(count)]
    expected = math.log(len(set(permutations(message))))
    assert formulas.log_coefficient(counts) == close_to(expected)


@pytest.mark.worked
@pytest.mark.parametrize("length", [200, 2000])
def test_the_coefficient_of_a_long_message_does_not_overflow(length):
    expected = math.log(math.comb(2 * length, length))
    assert formulas.log_coefficient([length, length]) == close_to(expected)


@given(logs, logs)
@example(0.0, -math.inf)
@example(-5000.0, -1.0)
def test_the_odds_give_the_same_posterior_as_the_two_scores(spam, ham):
    assume(max(spam, ham) > -math.inf)
    expected = formulas.posterior({SPAM: spam, HAM: ham})
    assert formulas.posterior_from_ratio(spam - ham) == close_to(expected)
