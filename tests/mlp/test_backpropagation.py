from copy import deepcopy
from itertools import chain, pairwise
from random import Random

from hypothesis import assume, example, given
from hypothesis import strategies as st

from teaching.experiments.networks.gradients import some_places
from teaching.mlp import layers
from teaching.mlp.gradient_check import Probe, check_gradients
from teaching.mlp.layers import Gradient, Layer, SparseLayer
from teaching.mlp.network import Network
from tests.strategies import close_to

sizes, seeds = st.integers(1, 3), st.integers(0, 999)
SHAPES = {"mlp": ["relu", "sigmoid"], "deep_mlp": ["sigmoid", "sigmoid", "softmax"]}


def matrix(rows, columns, random):
    return [[random.randint(-15, 15) / 10 for _ in range(columns)] for _ in range(rows)]


@st.composite
def layer_cases(draw, sparse=False):
    """Draw a layer's weights and biases, and a batch's inputs and errors."""
    inputs, units, batch, random = draw(sizes), draw(sizes), draw(sizes), Random(draw(seeds))
    ones = st.lists(st.integers(0, inputs - 1), unique=True).map(sorted)
    return {
        "weights": matrix(inputs, units, random),
        "biases": matrix(1, units, random)[0],
        "inputs": [draw(ones) for _ in range(batch)] if sparse else matrix(batch, inputs, random),
        "errors": matrix(batch, units, random),
    }


def unpack(case, kind=Layer):
    case = deepcopy(case)
    return kind(case["weights"], case["biases"], "relu"), case["inputs"], case["errors"]


def dense(batch, size):
    return [[float(i in ones) for i in range(size)] for ones in batch]


def dot(first, second):
    return sum(x * y for x, y in zip(first, second, strict=True))


def assert_sums(found, case, inputs):
    columns = list(zip(*case["weights"]))
    assert found == close_to(
        [[b + dot(x, w) for b, w in zip(case["biases"], columns)] for x in inputs]
    )


def assert_gradient(layer, batch, case, inputs):
    by_unit = list(zip(*case["errors"]))
    expected = [[dot(x, errors) for errors in by_unit] for x in zip(*inputs)]
    for _ in "once", "again":
        found = layer.gradient(batch, deepcopy(case["errors"]))
        assert [found.row(i) for i in range(len(expected))] == close_to(expected)
        assert list(found.biases) == close_to([sum(errors) for errors in by_unit])


@given(inputs=st.integers(6, 8), units=st.integers(5, 7), limit=st.sampled_from([0.5, 2.0]))
def test_starting_weights_differ_and_follow_the_seed(inputs, units, limit):
    rows = layers.weight_initialiser(inputs, units, limit, Random(0))
    weights = list(chain(*rows))
    assert [len(row) for row in rows] == [units] * inputs
    assert len(set(weights)) == inputs * units
    assert max(map(abs, weights)) <= limit
    assert min(weights) < -limit / 2 and max(weights) > limit / 2
    again = layers.weight_initialiser(inputs, units, limit, Random(0))
    assert again == rows


@given(case=layer_cases())
def test_a_unit_adds_its_bias_to_its_weighted_inputs(case):
    layer, inputs, _ = unpack(case)
    assert_sums(layer.sums(inputs), case, case["inputs"])


@given(case=layer_cases())
def test_the_gradient_is_input_times_error_summed_over_the_batch(case):
    layer, inputs, _ = unpack(case)
    assert_gradient(layer, inputs, case, case["inputs"])


@given(case=layer_cases())
def test_errors_pass_back_along_the_weights(case):
    layer, _, errors = unpack(case)
    expected = [[dot(row, error) for row in case["weights"]] for error in errors]
    assert layer.pass_back(errors) == close_to(expected)


@given(case=layer_cases(sparse=True), rate=st.sampled_from([0.5, 0.1]), as_matrix=st.booleans())
def test_an_update_moves_weights_and_biases_against_the_gradient(case, rate, as_matrix):
    layer, rows, slopes = unpack(case)
    gradient = Gradient({i: row for ones, row in zip(rows, slopes) for i in ones}, slopes[0])
    every_row = [list(gradient.row(i)) for i in range(len(layer.weights))]
    layer.update(Gradient(deepcopy(every_row), slopes[0]) if as_matrix else gradient, rate)
    before, after = [*case["weights"], case["biases"]], [*layer.weights, layer.biases]
    falls = [[(old - new) / rate for old, new in zip(*rows)] for rows in zip(before, after)]
    assert falls == close_to([*every_row, case["errors"][0]])


@given(case=layer_cases(sparse=True))
def test_sparse_input_gives_the_sums_of_dense_input(case):
    layer, ones, _ = unpack(case, SparseLayer)
    assert_sums(layer.sums(ones), case, dense(ones, len(layer.weights)))
    assert layer.biases == close_to(case["biases"])


@given(case=layer_cases(sparse=True))
def test_sparse_input_gives_the_gradient_of_dense_input(case):
    layer, ones, _ = unpack(case, SparseLayer)
    assert_gradient(layer, ones, case, dense(ones, len(layer.weights)))


@st.composite
def network_cases(draw):
    """Draw one of the two networks, in a random shape with random weights, and a batch for it."""
    activations, random = SHAPES[draw(st.sampled_from(list(SHAPES)))], Random(draw(seeds))
    widths = [*(draw(sizes) for _ in activations), 2 if "softmax" in activations else 1]
    ones = st.lists(st.integers(0, widths[0] - 1), unique=True).map(sorted)
    batch = draw(st.lists(st.tuples(ones, st.booleans()), min_size=1, max_size=3))
    return {
        "layers": [
            (matrix(inputs, units, random), matrix(1, units, random)[0], activation)
            for (inputs, units), activation in zip(pairwise(widths), activations)
        ],
        "inputs": [ones for ones, _ in batch],
        "targets": [[float(spam), float(not spam)][: widths[-1]] for _, spam in batch],
    }


def build(case, first=SparseLayer):
    one, *others = deepcopy(case["layers"])
    return Network([first(*one), *(Layer(*layer) for layer in others)])


@given(case=network_cases())
def test_each_layer_reads_the_activations_of_the_one_before(case):
    network = build(case)
    found = network.forward(case["inputs"])
    assert len(found) == len(network.layers) + 1
    assert found[0] == case["inputs"]
    for layer, (below, above) in zip(network.layers, pairwise(found)):
        assert above == close_to(layer.forward(below))


@given(case=network_cases())
def test_the_packages_own_gradient_check_passes(case):
    for probe in check_gradients(build(case), case["inputs"], case["targets"]):
        if probe.difference is not None:  # at a ReLU's kink there is no slope to agree with
            assert probe.error <= 1e-6, probe


@given(case=network_cases())
def test_backward_changes_no_weight_and_remembers_nothing(case):
    network = build(case)
    activations = network.forward(case["inputs"])
    first = deepcopy(network.backward(activations, case["targets"]))
    assert len(first) == len(network.layers)
    state = [(layer.weights, layer.biases, layer.activation) for layer in network.layers]
    assert state == case["layers"]
    assert network.backward(activations, case["targets"]) == first


@given(network_cases())
def test_a_step_with_sparse_input_equals_a_step_with_dense_input(case):
    sparse, full = build(case), build(case, Layer)
    inputs = dense(case["inputs"], len(full.layers[0].weights))
    for network, batch in (sparse, case["inputs"]), (full, inputs):
        activations = network.forward(batch)
        assume(all(abs(z) > 1e-9 for z in chain(*network.layers[0].sums(batch))))  # off the kink
        network.update(network.backward(activations, case["targets"]), 0.5)
    for one, other in zip(sparse.layers, full.layers):
        assert [*one.weights, one.biases] == close_to([*other.weights, other.biases])


@given(network_cases(), st.integers(1, 3))
@example(
    {
        "layers": [([[1.0]], [-1.0], "relu"), ([[1.0]], [0.0], "sigmoid")],
        "inputs": [[0]],
        "targets": [[1.0]],
    },
    1,
)
def test_the_check_probes_every_parameter_skips_only_kinks_and_restores_the_weights(case, most):
    network, inputs = build(case), case["inputs"]
    probes = list(check_gradients(network, inputs, case["targets"]))
    assert len(probes) == sum((len(weights) + 1) * len(b) for weights, b, _ in case["layers"])
    assert [(x.weights, x.biases, x.activation) for x in network.layers] == case["layers"]
    first = network.layers[0]
    for probe in probes:
        assert probe.error <= 1e-6
        nudged = [z for z, ones in zip(first.sums(inputs), inputs) if probe.row in (None, *ones)]
        on_relu = (probe.layer, first.activation) == (0, "relu")
        at_kink = on_relu and any(abs(z[probe.unit]) < 1e-9 for z in nudged)
        assert (probe.difference is None) == at_kink
    places = some_places(network, inputs, case["targets"], most)
    limited = check_gradients(network, inputs, case["targets"], places)
    some = [(probe.layer, probe.row is None) for probe in limited]
    assert all(some.count(group) <= most for group in some)
    assert all((number, True) in some for number in range(len(network.layers)))


def test_a_kink_is_noticed_below_another_relu_layer():
    at_kink, well_on = Layer([[1.0]], [-1.0], "relu"), Layer([[1.0]], [1.0], "relu")
    network = Network([at_kink, well_on, Layer([[1.0]], [0.0], "sigmoid")])
    probes = check_gradients(network, [[1.0]], [[1.0]])
    assert {probe.layer for probe in probes if probe.difference is None} == {0}


def test_a_limited_check_spends_its_probes_on_the_rows_that_the_batch_reaches():
    network = Network([SparseLayer([[0.5]] * 9, [0.0], "sigmoid")])
    places = some_places(network, [[4, 7]], [[1.0]], most=3)
    probes = check_gradients(network, [[4, 7]], [[1.0]], places)
    assert [probe.row for probe in probes] == [4, 7, None]


def test_the_relative_error_has_a_floor_for_slopes_near_zero():
    assert Probe(0, 0, 0, 2.0, 4.0).error == close_to(0.5)
    assert Probe(0, 0, 0, -4.0, 2.0).error == close_to(1.5)
    assert Probe(0, 0, 0, 0.0, 1e-10).error == close_to(1e-7)
    assert Probe(0, 0, 0, 1.0, None).error == close_to(0)
