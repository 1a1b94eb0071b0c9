import math
from functools import partial
from itertools import chain
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.deep_mlp import DeepMLP
from teaching.errors import UserError
from teaching.experiments.networks.experiment import descend_with_progress
from teaching.mlp import MLP, Training, activations
from teaching.mlp.layers import Layer
from teaching.mlp.network import Network
from teaching.mlp.training import Example, data_loader, has_stalled, train_epoch
from teaching.text.vectors import Vocabulary
from tests.strategies import close_to

DOCUMENTS = [["win", "cash"], ["win", "now"], ["hi", "mum"], ["mum", "now"], ["hi"]]
ANSWERS = [SPAM, SPAM, HAM, HAM, HAM]
both_networks = pytest.mark.parametrize("part", ["mlp", "deep_mlp"])


@given(st.integers(1, 20), st.integers(1, 8))
def test_the_loader_gives_every_example_once_with_its_label(count, size):
    examples = [Example([n], [n]) for n in range(count)]
    batches = list(data_loader(examples, size, Random(0)))
    assert [len(inputs) for inputs, _ in batches[:-1]] == [size] * (math.ceil(count / size) - 1)
    assert sorted(chain.from_iterable(zip(*batch) for batch in batches)) == examples


@given(st.integers(0, 9), st.integers(1, 4))
def test_the_loader_keeps_the_order_unless_it_shuffles_and_never_reorders_its_input(count, size):
    examples = [Example([n], [0]) for n in range(count)]
    shuffled = list(data_loader(examples, size, Random(0)))
    assert list(data_loader(examples, size, Random(0))) == shuffled
    inputs = [x for batch, _ in data_loader(examples, size) for x in batch]
    assert inputs == [[n] for n in range(count)]


@given(st.lists(st.booleans(), max_size=4), st.sampled_from([0.5, 2.0]))
def test_an_epoch_steps_once_a_batch_and_gives_the_loss_before_each_step(answers, rate):
    """With a bias alone, p = σ(b), and the step is rate · (y − p)."""
    network, bias, expected = Network([Layer([[0.0]], [0.0], "sigmoid")]), 0.0, []
    for is_spam in answers:
        p = 1 / (1 + math.exp(-bias))
        expected.append(-math.log(p if is_spam else 1 - p))
        bias += rate * (is_spam - p)
    batches = (([[0.0], [0.0]], [[float(is_spam)]] * 2) for is_spam in answers)
    assert train_epoch(network, batches, rate) == close_to(expected)
    assert network.layers[0].biases == close_to([bias])


@given(st.lists(st.sampled_from([100, 95, 90, 89, 50, 0]), max_size=6), st.integers(1, 3))
@example([100, 90], 1)
@example([100, 89, 100], 2)
@example([50, 100, 89], 1)
def test_training_has_stalled_unless_a_recent_epoch_beat_every_earlier_one_by_a_tenth(
    errors, patience
):
    earlier = errors[: max(len(errors) - patience, 0)]
    moving = any(all(10 * new < 9 * old for old in earlier) for new in errors[len(earlier) :])
    assert bool(has_stalled(errors, patience)) == (bool(errors) and not moving)


@pytest.mark.worked
def test_each_epoch_is_in_a_new_order():
    examples, random = [Example([n], [0]) for n in range(20)], Random(0)
    assert next(data_loader(examples, 20, random)) != next(data_loader(examples, 20, random))


@pytest.mark.parametrize("kind", [MLP, DeepMLP])
def test_training_stops_at_the_target_or_the_last_epoch(kind):
    model = kind(training=Training(epochs=300, target_error=0))
    errors = list(model.train(DOCUMENTS, ANSWERS))
    assert errors[-1] == 0 and 0 not in errors[:-1]
    assert [model.predict(words).label for words in DOCUMENTS] == ANSWERS
    assert model.predict(["win"]).score > model.predict(["hi"]).score
    assert len(list(kind(training=Training(epochs=7)).train([["hi"], ["hi"]], [SPAM, HAM]))) == 7


def test_the_seed_decides_the_weights():
    one, again, other = (
        MLP(4, training=Training(seed=s)).fit(DOCUMENTS, ANSWERS) for s in (1, 1, 2)
    )
    first, same, different = (model.network.layers[0].weights for model in (one, again, other))
    assert first == same != different


def test_an_epoch_of_one_batch_is_one_step_down_the_gradient():
    model = MLP(3, training=Training(learning_rate=0.3, epochs=1, seed=5)).fit(DOCUMENTS, ANSWERS)
    network = model.new_network(Random(5))
    inputs = [model.vocabulary.positions(words) for words in DOCUMENTS]
    targets = [[float(label == SPAM)] for label in ANSWERS]
    network.update(network.backward(network.forward(inputs), targets), 0.3)
    for layer, expected in zip(model.network.layers, network.layers):
        assert list(chain(*layer.weights)) == pytest.approx(list(chain(*expected.weights)))


def test_training_takes_its_batches_from_a_new_shuffle_in_each_epoch():
    model = MLP(3, training=Training(batch_size=2, epochs=2, seed=5)).fit(DOCUMENTS, ANSWERS)
    examples, random = model.examples(DOCUMENTS, ANSWERS), Random(5)
    network = model.new_network(random)
    for inputs, targets in [*data_loader(examples, 2, random), *data_loader(examples, 2, random)]:
        network.update(network.backward(network.forward(inputs), targets), 0.1)
    assert model.network.layers[0].weights == network.layers[0].weights


def test_progress_is_the_share_of_the_epoch_that_is_done():
    model, heard = MLP(3, training=Training(batch_size=2, epochs=1)), []
    examples = model.start(DOCUMENTS, ANSWERS, (SPAM, HAM))
    list(descend_with_progress(model, examples, lambda task, done: heard.append((task, done))))
    assert heard == [("epoch 1", 0), ("epoch 1", 2 / 5), ("epoch 1", 4 / 5)]


@pytest.mark.parametrize("kind", [MLP, DeepMLP])
def test_the_tested_loss_is_the_mean_surprise_at_the_right_label(kind):
    model = kind(training=Training(epochs=1)).fit(DOCUMENTS, ANSWERS)
    documents, answers = DOCUMENTS * 15, [HAM, *ANSWERS[1:]] * 15  # more than one batch
    labels, chances = zip(*map(model.predict, documents))
    surprise = [-math.log(p if y == SPAM else 1 - p) for p, y in zip(chances, answers)]
    wrong = sum(label != y for label, y in zip(labels, answers))
    expected = wrong / 75, pytest.approx(sum(surprise) / 75)
    assert model.test(model.examples(documents, answers)) == expected


def test_starting_weights_fill_glorots_range_and_four_times_that_for_a_sigmoid():
    for model, gains in (MLP(), [1, 4]), (DeepMLP(), [4, 4, 1]):
        model.vocabulary = Vocabulary(map(str, range(50)))
        for layer, gain in zip(model.new_network(Random(0)).layers, gains, strict=True):
            limit = gain * math.sqrt(6 / (len(layer.weights) + len(layer.biases)))
            assert 0.95 * limit < max(map(abs, chain(*layer.weights))) <= limit
            assert not any(layer.biases)


def test_the_outputs_are_read_as_specified():
    assert [MLP().label_of([p]) for p in (0.5, 0.51)] == [HAM, SPAM]
    assert [MLP(threshold=0.9).label_of([p]) for p in (0.9, 0.91)] == [HAM, SPAM]
    assert [DeepMLP().label_of([p, 1 - p]) for p in (0.4, 0.5, 0.6)] == [HAM, UNDECIDED, SPAM]
    assert (MLP().shape()[0][0], DeepMLP().settings) == (100, {"hidden": [64, 32]})
    assert Training() == (0.1, 8, 30, 0.002, None, 0, 3)


@pytest.mark.parametrize(
    ("name", "allowed", "refused"),
    [
        ("learning_rate", 1e-12, [0]),
        ("batch_size", 1, [0, 1.5]),
        ("epochs", 1, [0, 1.5]),
        ("patience", 1, [0, 1.5]),
        ("seed", 0, [-1, 1.5]),
        ("target_error", 1, [-0.1, 1.5]),
        ("vocabulary_size", 1, [0, 1.5]),
    ],
)
def test_a_training_setting_out_of_range_is_refused_by_name(name, allowed, refused):
    MLP(training=Training(**{name: allowed}))
    for value in refused:
        with pytest.raises(UserError, match=name):
            MLP(training=Training(**{name: value}))


def test_a_layer_has_whole_units_and_a_threshold_is_a_probability():
    assert MLP(hidden=1, threshold=1).label_of([1.0]) == HAM
    for hidden in 0, 1.5:
        with pytest.raises(UserError, match="`hidden`"):
            MLP(hidden)
    with pytest.raises(UserError, match="threshold"):
        MLP(threshold=1.5)


@pytest.mark.parametrize("threshold", [0, 0.1, 0.9, 1])
def test_the_threshold_has_no_part_in_training(threshold):
    usual, other = MLP(4).fit(DOCUMENTS, ANSWERS), MLP(4, threshold).fit(DOCUMENTS, ANSWERS)
    assert other.history == usual.history
    assert [other.predict(words) for words in DOCUMENTS] == [
        usual.with_threshold(threshold).predict(words) for words in DOCUMENTS
    ]
    assert usual.threshold == usual.settings["threshold"] == 0.5


@pytest.mark.parametrize("make", [partial(MLP, 4), partial(DeepMLP, [4])])
@pytest.mark.parametrize(("commonest", "expected"), [(SPAM, UNDECIDED), (HAM, HAM)])
def test_the_biases_alone_never_call_a_message_spam(make, commonest, expected):
    rarest = HAM if commonest == SPAM else SPAM
    model = make(training=Training(0.5, epochs=200)).fit(
        [[], [], ["a"], ["b"]], [commonest] * 3 + [rarest]
    )
    assert (model.predict([]).score > 0.5) == (commonest == SPAM)
    assert [model.predict(words).label for words in ([], ["unknown"])] == [expected] * 2
    assert model.predict(["a"]).label == commonest
    assert model.history[-1].error == 0  # a training error is the network's own answer


@both_networks
@pytest.mark.parametrize("rate", [1e4, 1e12])
def test_a_run_that_diverges_ends_with_a_message(run, small, part, rate):
    assert "Lower --learning-rate" in run(part, "--data", small, "--learning-rate", rate).error


@both_networks
def test_the_test_set_never_decides_when_to_stop(run, small, tmp_path, part):
    flipped = tmp_path / "flipped.tsv"
    flipped.write_text("spam\thi mum\nham\twin cash\n")
    shape = ["--hidden", 5] if part == "mlp" else [5, 4]
    runs = [
        run(part, *shape, "--train", small, "--test", test, "--json").json
        for test in (small, flipped)
    ]
    assert len({tuple(epoch["train_error"] for epoch in found["epochs"]) for found in runs}) == 1
    assert all(epoch["train_error"] == epoch["test_error"] for epoch in runs[0]["epochs"])


@both_networks
def test_the_gradient_check_covers_every_group_and_can_fail(run, small, monkeypatch, part):
    options = part, "--data", small, "--epochs", 1, "--vocabulary-size", 200, "--check-gradients"
    found = run(*options, "--json").json
    assert found["vocabulary_size"] == 200
    assert len(found["gradient_check"]) == {"mlp": 4, "deep_mlp": 6}[part]
    assert all(group["worst_error"] < 1e-6 for group in found["gradient_check"])
    for name in "relu_slope", "sigmoid_slope":
        monkeypatch.setattr(activations, name, lambda activation: 1.0)
    assert "DO NOT agree" in run(*options).text
