"""Random inputs that the tests share. They are small, so that a counterexample fits on paper."""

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


def flat(corpus):
    """Return a corpus as `fit` takes it."""
    return [*corpus[SPAM], *corpus[HAM]], [SPAM] * len(corpus[SPAM]) + [HAM] * len(corpus[HAM])
