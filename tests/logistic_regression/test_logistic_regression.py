import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.classify import load_filter
from teaching.errors import UserError
from teaching.logistic_regression import LogisticRegression, model
from teaching.mlp.layers import Layer
from teaching.mlp.network import Network
from tests.strategies import WORDS, corpora, flat, new_messages, words

numbers = st.integers(-8, 8).map(lambda n: n / 4)
all_weights = st.fixed_dictionaries(dict.fromkeys(WORDS, numbers))
some_inputs = st.dictionaries(words, numbers)


@given(new_messages, st.dictionaries(words, st.sampled_from([0.0, 0.5, 1.0, 3.0])))
def test_the_inputs_have_length_one_and_are_in_proportion_to_the_importance(message, importance):
    inputs = model.input_vector(message, importance)
    assert set(inputs) == {word for word in importance if importance[word] and word in message}
    assert sum(x * x for x in inputs.values()) == pytest.approx(1 if inputs else 0)
    scales = [x / importance[word] for word, x in inputs.items()]
    assert all(scale > 0 and scale == pytest.approx(scales[0]) for scale in scales)


@given(all_weights, numbers, some_inputs)
def test_the_weighted_sum_is_that_of_a_layer_with_one_unit(weights, bias, inputs):
    layer = Layer([[weights[word]] for word in WORDS], [bias], "sigmoid")
    [[z]] = layer.sums([[inputs.get(word, 0) for word in WORDS]])
    assert model.weighted_sum(weights, bias, inputs) == pytest.approx(z)


@given(all_weights, numbers, some_inputs, st.sampled_from([0, 1]), st.sampled_from([0.5, 2]))
def test_a_step_moves_each_weight_against_its_centred_difference(weights, bias, inputs, y, rate):
    def loss(nudged, h):
        z = bias + h * (nudged == "bias")
        z += sum((weights[word] + h * (word == nudged)) * x for word, x in inputs.items())
        return math.log1p(math.exp(-z if y else z))

    after = dict(weights)
    new_bias = model.gradient_step(after, bias, inputs, y, rate)
    for name, old in {**weights, "bias": bias}.items():
        slope = (loss(name, 1e-5) - loss(name, -1e-5)) / 2e-5
        assert after.get(name, new_bias) == pytest.approx(old - rate * slope, abs=1e-7)


@given(corpora(least_words=1), new_messages, st.integers(0, 9))
def test_it_agrees_with_a_network_that_has_no_hidden_layer(corpus, message, seed):
    neuron = LogisticRegression(learning_rate=0.5, epochs=3, seed=seed).fit(*flat(corpus))

    def dense(inputs):
        return [[inputs.get(word, 0.0) for word in WORDS]]

    network, random = Network([Layer([[0.0]] * len(WORDS), [0.0], "sigmoid")]), Random(seed)
    examples = neuron.examples(*flat(corpus))
    for _ in range(3):
        for inputs, target in random.sample(examples, len(examples)):
            network.update(network.backward(network.forward(dense(inputs)), [[target]]), 0.5)
    [[p]] = network.forward(dense(model.input_vector(message, neuron.importance)))[-1]
    assert neuron.predict(message).score == pytest.approx(p)


def test_a_words_importance_is_the_size_of_its_naive_bayes_weight():
    neuron = LogisticRegression().fit([["win", "now"], ["hi", "now"]], [SPAM, HAM])
    assert neuron.importance == pytest.approx({"win": math.log(11), "hi": math.log(11), "now": 0})
    assert [neuron.predict([word]).label for word in ("win", "hi", "now", "yacht")] == [
        SPAM,
        HAM,
        UNDECIDED,
        UNDECIDED,
    ]


def test_the_label_follows_the_sign_of_z_and_a_tie_is_undecided():
    found = [LogisticRegression().label_of({"win": 1.0}, z) for z in (-0.01, 0.0, 0.01)]
    assert found == [HAM, UNDECIDED, SPAM]


def test_the_defaults_and_their_ranges():
    assert LogisticRegression().settings == {"learning_rate": 4, "epochs": 5, "seed": 0}
    for name, value in ("learning_rate", 0), ("epochs", 0), ("epochs", 1.5), ("seed", -1):
        with pytest.raises(UserError, match=f"`{name}`"):
            LogisticRegression(**{name: value})


def test_the_command_learns_explains_and_saves(run, tmp_path):
    text = "You have won a prize, call now to claim it"
    options = "--explain", text, "--save", tmp_path / "m.json", "--json"
    found = run("logistic_regression", *options).json
    assert found["untrained"]["train_loss"] == pytest.approx(math.log(2))
    assert found["epochs"][-1]["train_loss"] < 0.1 and len(found["epochs"]) == 5
    assert found["test"]["accuracy"] == pytest.approx(1 - found["epochs"][-1]["test_error"])
    explanation = found["explanation"]
    z = sum(row["input"] * row["weight"] for row in explanation["working"])
    assert load_filter(tmp_path / "m.json").predict(text) == (SPAM, explanation["score"])
    assert explanation["score"] == pytest.approx(1 / (1 + math.exp(-z)))
