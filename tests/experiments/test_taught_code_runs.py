"""What is taught is what runs: break a function that a note explains, and the command shows it."""

from functools import reduce
from importlib import import_module

import pytest

from teaching.naive_bayes.formulas import UNSEEN


@pytest.fixture
def spoil(monkeypatch):
    """Return a function that gives a function another body, wherever it has been imported."""

    def replace(name, body):
        module, _, path = name.partition(":")
        function = reduce(getattr, path.split("."), import_module(f"teaching.{module}"))
        monkeypatch.setattr(function, "__code__", body.__code__)

    return replace


LIST = [
    ("linked_list.nodes:LinkedList.append", lambda self, item: None),
    ("linked_list.nodes:LinkedList.__iter__", lambda self: (yield from ())),
    ("linked_list.document:Document.__iter__", lambda self: iter(())),
    ("nearest_neighbour.similarity:overlap", lambda shared, source, target: 0.5),
    ("nearest_neighbour.model:vote", lambda labels, k: "ham"),
]
LOG_SUM = [
    ("text.vectors:count_vector", lambda words: {}),
    ("naive_bayes.formulas:message_vector", lambda words, vocabulary, fixed: {}),
    ("naive_bayes.formulas:word_probabilities", lambda words, *_: dict.fromkeys(words, 0.1)),
    ("naive_bayes.formulas:log_score", lambda prior, vector, logs: 0.0),
    ("naive_bayes.formulas:posterior", lambda scores: {"spam": 0.5, "ham": 0.5}),
]
WALK = [
    ("linked_list.nodes:LinkedList.find", lambda self, matches: None),
    ("linked_list.document:Document.count", lambda self, word: 1),
    ("nearest_neighbour.similarity:shared_terms", lambda source, target: 1),
]
NEURON = [
    ("logistic_regression.model:gradient_step", lambda weights, bias, *_: bias),
    ("mlp.activations:sigmoid", lambda z: 0.5),
]


@pytest.mark.parametrize(
    ("command", "name", "body"),
    [
        *((["nearest_neighbour"], *broken) for broken in LIST),
        *((["nearest_neighbour", "--search", "lists"], *broken) for broken in WALK),
        *((["naive_bayes"], *broken) for broken in LOG_SUM),
        *((["logistic_regression"], *broken) for broken in NEURON),
    ],
)
def test_the_score_comes_from_the_taught_function(run, small, spoil, command, name, body):
    options = *command, "--train", small, "--test", small, "--json"
    before = run(*options).json["test"]["accuracy"]
    spoil(name, body)
    assert run(*options).json["test"]["accuracy"] < before


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("model:NaiveBayes.log_ratio", lambda self, words: -1.0),
        ("formulas:word_probabilities", lambda words, *_: dict.fromkeys(words, 0.1)),
    ],
)
def test_the_sweep_comes_from_the_taught_weights(run, small, spoil, name, body):
    def caught():
        sweep = run("naive_bayes", "--data", small, "--json").json["alpha_sweep"]
        return [row[key]["tp"] for row in sweep for key in ("train", "validation", "test")]

    assert all(caught())
    spoil(f"naive_bayes.{name}", body)
    assert not any(caught())


def test_the_sweep_comes_from_the_models_own_table_of_probabilities(run, small, monkeypatch):
    def all_alike(model):
        words = [*model.counts.vocabulary, UNSEEN]
        return {label: dict.fromkeys(words, 0.1) for label in model.classes}

    monkeypatch.setattr("teaching.naive_bayes.NaiveBayes.probabilities", property(all_alike))
    sweep = run("naive_bayes", "--data", small, "--json").json["alpha_sweep"]
    assert not any(row[key]["tp"] for row in sweep for key in ("train", "validation", "test"))


@pytest.mark.parametrize(("name", "body"), LOG_SUM)
def test_the_table_of_both_meanings_of_v_agrees_with_the_test_score(run, small, spoil, name, body):
    spoil(name, body)
    found = run("naive_bayes", "--data", small, "--json").json
    assert found["meanings_of_v"]["training_vocabulary"]["test"] == found["test"]


@pytest.mark.parametrize(("name", "body"), LOG_SUM[::3])
def test_every_score_of_the_study_comes_from_the_log_sum(run, small, spoil, name, body):
    options = (
        "semi_supervised",
        "--data",
        small,
        "--strategy",
        "random",
        "--method",
        "all",
        "--json",
    )
    before = run(*options).json
    spoil(name, body)
    after = run(*options).json
    for model in "supervised", "self_training", "active_learning":
        assert after[model]["test"] != before[model]["test"]


@pytest.mark.parametrize(
    ("part", "name", "body"),
    [
        ("mlp", "activations:relu_slope", lambda activation: 1.0),
        ("mlp", "activations:sigmoid_slope", lambda activation: 1.0),
        ("mlp", "losses:output_error", lambda p, y: p),
        ("deep_mlp", "activations:sigmoid_slope", lambda activation: 1.0),
        (
            "deep_mlp",
            "activations:softmax_jacobian",
            lambda p: [[p[0] * p[1], 0], [0, p[0] * p[1]]],
        ),
        ("deep_mlp", "losses:cross_entropy_slope", lambda p, y: y),
        ("deep_mlp", "losses:output_error", lambda p, y: p),
    ],
)
def test_the_gradient_check_depends_on_each_derivative(run, small, spoil, part, name, body):
    sizes = ["--hidden", 6] if part == "mlp" else [4, 3]
    options = part, *sizes, "--data", small, "--epochs", 1, "--check-gradients"
    assert "The two agree" in run(*options).text
    spoil(f"mlp.{name}", body)
    assert "The two DO NOT agree" in run(*options).text
