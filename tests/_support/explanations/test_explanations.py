"""An explanation's parts add up to the model's own prediction."""

import math
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from teaching._support.explanations.message import working
from teaching._support.report import BarChart, Report
from teaching._support.report.page import page
from teaching._support.report.terminal import Terminal
from teaching.classifier import HAM, LABELS, SPAM
from teaching.deep_mlp import DeepMLP
from teaching.logistic_regression import LogisticRegression
from teaching.mlp import MLP, Training
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.nearest_neighbour.model import vote
from tests.strategies import (
    alphas_or_zero,
    corpora,
    dictionary_sizes,
    flat,
    new_messages,
    topic_corpora,
)


def explained(model, words):
    report = Report("")
    found = working(report, model, words)
    assert "nan" not in Terminal().render(report) + page(report)
    return found, report


def value_of(fraction):
    """Work out a fraction as it is printed."""
    return eval(re.sub(r"√(\(.*\))", r"\1**0.5", fraction).replace("·", "*").replace("−", "-"))


@given(corpora(least_words=1), new_messages, alphas_or_zero, dictionary_sizes)
def test_the_rows_of_naive_bayes_add_up_to_its_posterior(corpus, words, alpha, size):
    model = NaiveBayes(alpha, size).fit(*flat(corpus))
    found, report = explained(model, words)
    joint = {}
    for label in LABELS:
        rows = found["working"][label]
        assert [math.exp(row["log"]) for row in rows] == pytest.approx(
            [value_of(row["fraction"]) for row in rows]
        )
        assert rows[-1]["sum"] == pytest.approx(model.scores(words)[label])
        assert sum(row["count"] for row in rows[1:]) + sum(
            map(words.count, found["ignored_words"])
        ) == len(words)
        joint[label] = math.prod(value_of(row["fraction"]) ** row["count"] for row in rows)
    share = joint[SPAM] / (joint[SPAM] + joint[HAM]) if any(joint.values()) else 0.5
    assert found["posterior"][SPAM] == pytest.approx(share) == model.predict(words).score
    if alpha:
        (chart,) = [block for block in report.blocks if isinstance(block, BarChart)]
        assert sum(push for _, push in chart.bars) == pytest.approx(found["log_ratio"], abs=1e-9)


@given(
    corpora() | topic_corpora(),
    new_messages,
    st.sampled_from(["overlap", "jaccard", "cosine"]),
    st.integers(1, 4),
)
def test_the_neighbours_shown_cast_the_models_vote(corpus, words, similarity, k):
    documents, labels = flat(corpus)
    model = NearestNeighbour(similarity, k).fit(documents, labels)
    found, _ = explained(model, words)
    for neighbour in found["neighbours"]:
        assert value_of(neighbour["fraction"]) == pytest.approx(neighbour["similarity"])
        assert set(neighbour["shared_terms"]) == set(words) & set(neighbour["text"].split())
    votes = [neighbour["label"] for neighbour in found["neighbours"] if neighbour["votes"]]
    assert vote(votes, k) == model.predict(words).label


MANY = [str(n) for n in range(40)]


@given(corpora(), new_messages, st.booleans())
@example({SPAM: [MANY], HAM: [["hi"]]}, MANY, False)
def test_the_effects_of_the_words_add_up_to_the_networks_output(corpus, words, deep):
    brief = Training(epochs=1)
    model = (DeepMLP((3, 2), brief) if deep else MLP(4, training=brief)).fit(*flat(corpus))
    found, _ = explained(model, words)
    total = found["baseline"] + sum(effect["effect"] for effect in found["effects"])
    assert pytest.approx(total) == model.predict(words).score
    assert found["layers"][-1]["activations"][0] == model.predict(words).score
    assert {*found["active_inputs"], *found["ignored_words"]} == set(words)


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("nearest_neighbour", "none votes: it is undecided"),
        ("naive_bayes", "and so ignored: zzz"),
        ("semi_supervised", "undecided: it has no known word"),
        ("mlp", "the biases alone give"),
    ],
)
@pytest.mark.slow
def test_text_with_no_known_word_is_explained_too(run, small, part, message):
    assert message in run(part, "--data", small, "--explain", "zzz").text
    assert run(part, "--data", small, "--explain", "", "--json").json["explanation"]["text"] == ""


@pytest.mark.parametrize(
    "model",
    [
        NaiveBayes(),
        NearestNeighbour(),
        LogisticRegression(),
        MLP(2, training=Training(epochs=1)),
        DeepMLP([2], Training(epochs=1)),
    ],
    ids=lambda model: model.kind,
)
@settings(max_examples=15)
@given(topic_corpora(), new_messages)
def test_other_classes_are_explained_under_their_own_names(model, corpus, words):
    found, report = explained(model.fit(*flat(corpus)), words)
    shown = " ".join(f"{report}{report._repr_html_()}{found}".split())
    assert not re.search(r"\b(spam|ham)\b", shown)
    assert re.search(rf"(message|it) is {model.predict(words).label}\b", shown)
    chances = found.get("posterior") or found.get("probabilities")
    assert not chances or chances == pytest.approx(model.predict_probabilities(words))
