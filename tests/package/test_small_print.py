"""Details of the textbook that only mutation testing showed to be untested."""

import math
import re
import unicodedata
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM, Prediction, check_labels
from teaching.deep_mlp import DeepMLP
from teaching.errors import SettingError, UserError, check_whole
from teaching.evaluation.statistics import mcnemar
from teaching.evaluation.validation import Labelled, make_folds, stratified_sample
from teaching.linked_list import LinkedList
from teaching.logistic_regression import LogisticRegression
from teaching.mlp import MLP, Training
from teaching.mlp.layers import Layer
from teaching.mlp.losses import BinaryCrossEntropy
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.text.scripts import compose, marks_for

SETTINGS = {
    NearestNeighbour: "similarity k search",
    NaiveBayes: "alpha dictionary_size",
    LogisticRegression: "learning_rate epochs seed",
    MLP: "hidden threshold",
    lambda hidden: DeepMLP([hidden]): "hidden",
    lambda **settings: MLP(training=Training(**settings)): " ".join(Training._fields),
    lambda activation: Layer([], [], activation): "activation",
    lambda folds: list(make_folds(Labelled([], []), folds)): "folds",
}


def test_a_bad_setting_is_named_exactly_so_that_a_command_can_name_its_option():
    for make, names in SETTINGS.items():
        for name in names.split():
            with pytest.raises(SettingError, match=rf"^`{name}` must be .*, not 'wrong'\.$"):
                make(**{name: "wrong"})


def test_an_untrained_model_is_named():
    with pytest.raises(UserError, match=r"^this NaiveBayes has not been trained"):
        NaiveBayes().predict(["win"])


@pytest.mark.parametrize(
    ("label", "ending"), [(1, "not 1."), (Prediction(SPAM, 1), "score=1). Take its .label.")]
)
def test_only_a_prediction_given_for_a_label_gets_advice(label, ending):
    with pytest.raises(UserError, match=f"{re.escape(ending)}$"):
        check_labels([label])


def test_a_message_that_rules_out_both_classes_has_even_odds():
    model = NaiveBayes(alpha=0).fit([["win"], ["hi"]], [SPAM, HAM])
    assert model.log_ratio(["win", "hi"]) == 0


def test_a_list_of_over_20_items_is_shown_by_its_ends():
    assert repr(LinkedList(range(20))) == f"LinkedList({[*range(20)]})"
    start = ", ".join(map(str, range(15)))
    assert repr(LinkedList(range(21))) == f"LinkedList([{start}, ... 3 more ..., 18, 19, 20])"


def test_marks_are_looked_for_only_in_text_that_has_some():
    assert marks_for("cafe") == marks_for("café £5") == ""
    marks = marks_for("cafe\u0301")
    assert "\u0301" in marks and "e" not in marks


@given(st.text("\u0334\u0301\u0323\u0344\u0f73£", min_size=30, max_size=40))
@example("\u0301\u0334" * 15)
def test_a_pile_of_marks_is_composed_as_the_standard_library_would(pile):
    assert compose(f"e{pile}") == unicodedata.normalize("NFC", f"e{pile}")


def test_mcnemars_test_needs_a_prediction_for_every_message():
    with pytest.raises(ValueError, match="shorter"):
        mcnemar([SPAM, HAM], [SPAM, HAM], [SPAM])


def test_a_deep_network_given_one_number_asks_for_a_list():
    with pytest.raises(SettingError, match=r"`hidden` must list .* as in \[8\]"):
        DeepMLP(8)


def test_a_run_that_diverges_names_the_epoch():
    with pytest.raises(SettingError, match=r"^training diverged in epoch 1\. Lower"):
        MLP(training=Training(learning_rate=1e9)).fit([["a"], ["a"], ["a"]], [SPAM, HAM, HAM])


@given(st.floats(0.01, 0.99), st.sampled_from([0.0, 1.0]))
def test_the_slope_of_binary_cross_entropy_equals_a_centred_difference(p, y):
    above, below = (-math.log(q if y else 1 - q) for q in (p + 1e-7, p - 1e-7))
    assert BinaryCrossEntropy().slope([p], [y]) == pytest.approx([(above - below) / 2e-7])


def test_the_ends_of_a_range_are_allowed():
    assert [check_whole("k", k, least=2, most=3) for k in (2, 3)] == [2, 3]


def test_models_and_layers_show_their_settings():
    assert repr(NaiveBayes()) == "<NaiveBayes(alpha=1.0, dictionary_size=None), untrained>"
    assert repr(Layer([[1, 2]], [0, 0], "relu")) == "Layer(1 → 2 relu)"


def test_a_network_that_has_only_been_started_cannot_predict():
    model = MLP(2).fit([["win"], ["hi"]], [SPAM, HAM])
    model.start([["win"], ["hi"]], [SPAM, HAM], (SPAM, HAM))
    with pytest.raises(UserError, match="not been trained"):
        model.predict(["win"])


def test_a_tiny_share_draws_one_message_of_each_class():
    assert len(stratified_sample([SPAM, HAM] * 5, 0.01, Random(0))) == 2
