"""Laws that hold for two to five classes."""

from fractions import Fraction
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from teaching.classifier import HAM, SPAM, UNDECIDED, shares, winner
from teaching.deep_mlp import DeepMLP
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.confusion import macro_average, micro_average
from teaching.evaluation.scores import Score, precision, recall
from teaching.logistic_regression import LogisticRegression
from teaching.mlp import MLP, Training
from teaching.mlp.gradient_check import TOLERANCE, check_gradients
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.one_vs_rest import OneVsRest, against_the_rest
from tests.strategies import flat, new_messages, topic_corpora

MODELS = {
    "naive Bayes": NaiveBayes,
    "nearest neighbour": NearestNeighbour,
    "three neighbours": lambda: NearestNeighbour("cosine", k=3),
    "logistic regression": lambda: LogisticRegression(epochs=2),
    "sigmoid network": lambda: MLP(2, training=Training(epochs=2)),
    "softmax network": lambda: DeepMLP([2], Training(epochs=2)),
    "wrapped naive Bayes": lambda: OneVsRest(NaiveBayes()),
}
every_model = pytest.mark.parametrize("make", MODELS.values(), ids=MODELS)
few = settings(max_examples=20)
CLASSES = ["food", "sport", "travel"]
labels = st.sampled_from(CLASSES)
outcomes = st.lists(st.tuples(labels, labels | st.just(UNDECIDED)), min_size=1, max_size=8)


def matrix_of(pairs):
    return ConfusionMatrix([a for a, _ in pairs], [p for _, p in pairs], CLASSES)


@every_model
@few
@given(topic_corpora(), new_messages)
def test_the_probabilities_sum_to_one_and_give_the_score(make, corpus, words):
    model = make().fit(*flat(corpus))
    chances, (label, score) = model.predict_probabilities(words), model.predict(words)
    assert tuple(chances) == model.classes == tuple(corpus)
    assert min(chances.values()) >= 0 and sum(chances.values()) == approx(1)
    assert score == approx(chances["food"] if len(corpus) == 2 else max(chances.values()))
    assert label == UNDECIDED or chances[label] == max(chances.values())


@every_model
@few
@given(topic_corpora(), new_messages, st.permutations("vwxyz"), st.randoms())
def test_renaming_or_reordering_the_classes_changes_nothing(make, corpus, words, names, random):
    messages, labels = flat(corpus)
    new = dict(zip(corpus, names))
    order = list(new.values())
    if len(order) > 2:  # of two classes, the first is the positive one, which has a meaning
        random.shuffle(order)
    before, after = make().fit(messages, labels), make().fit(messages, map(new.get, labels), order)
    chances = {new[label]: p for label, p in before.predict_probabilities(words).items()}
    assert after.classes == tuple(order)
    assert after.predict_probabilities(words) == approx(chances)
    assert after.predict(words).label == new.get(before.predict(words).label, UNDECIDED)


@few
@given(topic_corpora())
def test_the_softmax_networks_gradients_equal_centred_differences(corpus):
    model = DeepMLP([2])
    inputs, targets = zip(*model.start(*flat(corpus), tuple(corpus)))
    assert all(len(target) == len(corpus) and sum(target) == 1 for target in targets)
    assert max(probe.error for probe in check_gradients(model.network, inputs, targets)) < TOLERANCE


@given(topic_corpora(), new_messages)
def test_the_posterior_is_bayes_rule_in_exact_fractions(corpus, words):
    messages, labels = flat(corpus)
    vocabulary = {word for message in messages for word in message}
    joint = {}
    for label, own in corpus.items():
        tokens = [word for message in own for word in message]
        known = [word for word in words if word in vocabulary]
        factors = [Fraction(tokens.count(w) + 1, len(tokens) + len(vocabulary)) for w in known]
        joint[label] = Fraction(len(own), len(messages)) * prod(factors)
    expected = {label: float(p / sum(joint.values())) for label, p in joint.items()}
    assert NaiveBayes().fit(messages, labels).predict_probabilities(words) == approx(expected)


@given(st.dictionaries(labels, st.integers(0, 3), min_size=1))
def test_the_winner_beats_every_other_class(scores):
    unbeaten = [label for label in scores if scores[label] == max(scores.values())]
    assert winner(scores) == (unbeaten[0] if len(unbeaten) == 1 else UNDECIDED)


@given(st.dictionaries(labels, st.integers(0, 3), min_size=1))
def test_shares_sum_to_one_and_keep_the_ratios(scores):
    found = shares(scores)
    assert sum(found.values()) == approx(1)
    assert all(found[a] * scores[b] == approx(found[b] * scores[a]) for a in scores for b in scores)


@given(st.lists(labels))
def test_each_message_is_positive_for_its_own_class_alone(actual):
    columns = [against_the_rest(actual, label) for label in CLASSES]
    assert [CLASSES[row.index(SPAM)] for row in zip(*columns)] == actual
    assert all(sorted(row) == [HAM, HAM, SPAM] for row in zip(*columns))


@given(outcomes, labels)
def test_one_class_against_the_rest_counts_every_message_once(pairs, label):
    cells = [(True, label), (False, label), (True, "other"), (False, "other")]
    cells += [(True, UNDECIDED), (False, UNDECIDED)]
    seen = [(a == label, p if p in (label, UNDECIDED) else "other") for a, p in pairs]
    assert matrix_of(pairs).score(label) == Score(*map(seen.count, cells))


@given(outcomes)
def test_micro_recall_is_the_accuracy_and_macro_recall_the_mean_over_classes(pairs):
    scores = matrix_of(pairs).scores()
    right = {label: [a == p for a, p in pairs if a == label] for label, _ in pairs}
    each = [sum(found) / len(found) for found in right.values()]
    assert micro_average(recall, scores) == approx(sum(a == p for a, p in pairs) / len(pairs))
    assert macro_average(recall, scores) == approx(sum(each) / len(each))
    if all(p == UNDECIDED for _, p in pairs):
        assert macro_average(precision, scores) is micro_average(precision, scores) is None
