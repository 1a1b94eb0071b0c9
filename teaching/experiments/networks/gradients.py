"""The gradient check: backpropagation beside centred differences, and p − y beside the long way."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from teaching._support.report import Cell, Heading, Json, Number, Report, Table, fixed
from teaching.evaluation.validation import Labelled
from teaching.mlp.algebra import Matrix
from teaching.mlp.gradient_check import TOLERANCE, Place, Probe, check_gradients
from teaching.mlp.layers import Batch
from teaching.mlp.model import NetworkClassifier
from teaching.mlp.network import Network


def gradient_check(model: NetworkClassifier, train: Labelled, names: Sequence[str]) -> Report:
    """Check the starting weights, as trained ones have little slope.

    It uses a message from each of the first two classes, and calls them by these `names`.
    """
    report, network = Report("Gradient check"), model.network
    labels = model.classes[:2]
    messages = [train.messages[train.labels.index(label)] for label in labels]
    inputs, targets = zip(*model.examples(messages, labels))
    report.add(Heading(report.title))
    places = some_places(network, inputs, targets, most=40)
    errors = add_probes(report, list(check_gradients(network, inputs, targets, places)))
    errors += add_output_errors(report, network, network.forward(inputs)[-1], targets, names)
    agree = report.results["gradients_agree"] = all(error <= TOLERANCE for error in errors)
    report.add(
        f"The two {'agree' if agree else 'DO NOT agree'}: the worst relative error is "
        f"{max(errors):.1e}, and the limit is {TOLERANCE:g}."
    )
    return report


def some_places(network: Network, inputs: Batch, targets: Matrix, most: int) -> Iterator[Place]:
    """Yield at `most` so many weights, and so many biases, evenly spaced through each layer."""
    for n, gradient in enumerate(network.backward(network.forward(inputs), targets)):
        reached = sorted(gradient.rows())[:most]  # the batch gives every other row slopes of 0
        for rows in reached, [None]:
            places = list(product([n], rows, range(len(gradient.biases))))
            yield from places[:: len(places) // most + 1]


def add_probes(report: Report, probes: list[Probe]) -> list[float]:
    """Add a row for each group of parameters, and return every probe's relative error."""
    rows: list[list[Cell]] = []
    results: list[Json] = []
    for (layer, is_bias), group in groupby(probes, key=lambda p: (p.layer, p.row is None)):
        if smooth := [probe for probe in group if probe.difference is not None]:
            name = f"layer {layer + 1} {'biases' if is_bias else 'weights'}"
            top = max(smooth, key=lambda probe: abs(probe.backpropagation))
            slopes = {"backpropagation": top.backpropagation, "difference": top.difference}
            worst = max(probe.error for probe in smooth)
            shown = [fixed(slope, 9) for slope in slopes.values()]
            rows.append([name, len(smooth), *shown, Number(f"{worst:.1e}", worst)])
            results.append({"group": name, "probes": len(smooth), **slopes, "worst_error": worst})
    header = ["parameters", "probes", "backpropagation", "centred difference"]
    title = "At the starting weights: each group's steepest slope"
    report.add(Table("gradient_check", title, [*header, "worst relative error"], rows))
    if kinks := sum(probe.difference is None for probe in probes):
        report.add(f"Left out, for crossing a ReLU's kink: {kinks} probes.")
    report.results["gradient_check"] = results
    return [probe.error for probe in probes]


def add_output_errors(
    report: Report, network: Network, outputs: Matrix, targets: Matrix, names: Sequence[str]
) -> list[float]:
    """Add the output's δ by the chain rule beside p − y, and return each relative error."""
    loss, function = network.loss_function, network.layers[-1].function
    found: list[Json] = []
    errors = []
    for label, p, y in zip(names, outputs, targets):
        pairs = zip(function.backward(p, loss.slope(p, y)), loss.error(function, p, y), strict=True)
        for unit, (long, short) in enumerate(pairs):
            found.append({"label": label, "unit": unit + 1, "chain_rule": long, "shortcut": short})
            errors.append(Probe(len(network.layers) - 1, None, unit, short, long).error)
    rows: list[list[Cell]] = [
        [f["label"], f["unit"], fixed(f["chain_rule"], 9), fixed(f["shortcut"], 9)] for f in found
    ]
    route = f"through the {function.name} {'Jacobian' if len(targets[0]) > 1 else 'slope'}"
    title = "The output's error δ, by the chain rule and by the shortcut"
    report.add(Table("output_error", title, ["message", "output", route, "p − y"], rows))
    report.results["output_error"] = found
    return errors
