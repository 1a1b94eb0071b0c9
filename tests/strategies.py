"""What the property tests share. The inputs are small, so that a counterexample fits on paper."""

import pytest
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM

WORDS = ["win", "cash", "hi", "mum", "now"]
words = st.sampled_from(WORDS)
messages = st.lists(words, max_size=5)
new_messages = st.lists(st.sampled_from([*WORDS, "yacht", "tea"]), max_size=6)
labels = st.sampled_from([SPAM, HAM])
alphas = st.sampled_from([1, 0.5, 2, 0.1])
alphas_or_zero = st.sampled_from([1, 0.5, 2, 0.1, 0])
dictionary_sizes = st.sampled_from([None, 7, 10])


@st.composite
def corpora(draw, least_words=0):
    """Draw {label: messages}, with at least one message in each class."""
    some = st.lists(st.lists(words, min_size=least_words, max_size=5), min_size=1, max_size=4)
    return {SPAM: draw(some), HAM: draw(some)}


@st.composite
def topic_corpora(draw):
    """Draw the same with two to five classes, none of which is spam or ham."""
    names = ["food", "music", "sport", "travel", "work"][: draw(st.integers(2, 5))]
    return {name: draw(st.lists(messages, min_size=1, max_size=2)) for name in names}


def flat(corpus):
    """Return a corpus as `fit` takes it."""
    pairs = [(words, label) for label, messages in corpus.items() for words in messages]
    return [words for words, _ in pairs], [label for _, label in pairs]


def close_to(expected):
    """Like pytest.approx, to nine digits, and for a matrix as well. Any sequence may be a row."""
    if isinstance(expected, list | tuple) and any(isinstance(x, list | tuple) for x in expected):
        return [close_to(row) for row in expected]
    return None if expected is None else pytest.approx(expected, rel=1e-9, abs=1e-12)
