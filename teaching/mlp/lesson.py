"""The experiment for both networks: the errors after each epoch, and the test score."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from teaching.classifier import LABELS, Json, Progress, Words, no_progress
from teaching.corpus.messages import Corpus, labels_of
from teaching.evaluation import count_outcomes
from teaching.evaluation.sections import Outcome, add_score, new_report
from teaching.mlp.explain import explain
from teaching.mlp.gradient_check import TOLERANCE, check_gradients
from teaching.mlp.model import NetworkClassifier
from teaching.report import Cell, Heading, LineChart, Number, Report, Table, percent
from teaching.report.blocks import clip
from teaching.spam_filter import SpamFilter
from teaching.text.lesson import stemming_table

TITLES = {"mlp": "A network with one hidden layer", "deep_mlp": "A network with two hidden layers"}


def run(
    corpus: Corpus,
    model: NetworkClassifier,
    features: str = "stems",
    text: str | None = None,
    gradients: bool = False,
    progress: Progress = no_progress,
) -> Outcome:
    """Train and test a network. Check its `gradients` if asked; explain `text` if there is one."""
    report = new_report(TITLES[model.kind], corpus)
    spam_filter, training = SpamFilter(model, features), model.training
    train, test = spam_filter.documents(corpus.train), spam_filter.documents(corpus.test)
    train_labels, test_labels, errors = labels_of(corpus.train), labels_of(corpus.test), []
    for train_error in model.train(train, train_labels, progress):
        predicted = model.test(model.examples(test, test_labels)).labels
        score = count_outcomes(test_labels, predicted)
        errors.append((train_error, score.errors / score.messages))

    layers = " → ".join(f"{units} {activation}" for units, activation in model.shape)
    report.add(
        f"{len(model.vocabulary):,} inputs (features: {features}) → {layers}. Learning rate "
        f"{training.learning_rate:g}, batches of {training.batch_size}."
    )
    report.results["settings"] = {**model.settings, **training._asdict(), "features": features}
    report.results["vocabulary_size"] = len(model.vocabulary)
    add_epochs(report, errors, training.target_error)
    report.results |= add_score(report, score, corpus)
    if gradients:
        add_gradient_check(report, model, train, train_labels)
    if text is not None:
        report.add(Heading("Explanation"), f"“{clip(text)}”")
        if features == "stems":
            report.add(stemming_table(text))
        explain(report, model, text, spam_filter.tokenise(text))
    return Outcome(report, spam_filter, score)


def add_epochs(report: Report, errors: Sequence[tuple[float, float]], target: float) -> None:
    """Add the training and test error after each epoch, and why training stopped."""
    rows: list[list[Cell]] = [[n, *map(percent, pair)] for n, pair in enumerate(errors, 1)]
    lines = {
        name: list(enumerate(line, 1)) for name, line in zip(("training", "test"), zip(*errors))
    }
    train, test = errors[-1]
    reason = "the training error reached" if train <= target else "the last, without reaching"
    report.add(
        Heading("Training"),
        Table("epochs", "Errors after each epoch", ["epoch", "training error", "test error"], rows),
        LineChart("errors", "Errors during training", "Epoch", "Error", lines),
        f"It stopped at epoch {len(errors)}: {reason} the target of {percent(target)}. The final "
        f"accuracy is {percent(1 - train)} in training, and {percent(1 - test)} on the test set.",
    )
    report.results["epochs"] = [{"train_error": a, "test_error": b} for a, b in errors]
    report.results["train_accuracy"] = 1 - train


def add_gradient_check(
    report: Report, model: NetworkClassifier, documents: Sequence[Words], labels: Sequence[str]
) -> None:
    """Check the starting weights, on a message of each class. Trained ones have little slope."""
    network = model.new_network(Random(model.training.seed))
    inputs = [model.vocabulary.positions(documents[labels.index(label)]) for label in LABELS]
    targets = [model.targets[label] for label in LABELS]
    probes = list(check_gradients(network, inputs, targets, most=40))
    rows: list[list[Cell]] = []
    results: list[Json] = []
    for (layer, is_bias), group in groupby(probes, key=lambda p: (p.layer, p.row is None)):
        if smooth := [probe for probe in group if probe.difference is not None]:
            name = f"layer {layer + 1} {'biases' if is_bias else 'weights'}"
            steepest = max(smooth, key=lambda probe: abs(probe.backpropagation))
            slopes = {
                "backpropagation": steepest.backpropagation,
                "difference": steepest.difference,
            }
            worst = max(probe.error for probe in smooth)
            shown = [Number(f"{slope:.9f}", slope) for slope in slopes.values()]
            rows.append([name, len(smooth), *shown, Number(f"{worst:.1e}", worst)])
            results.append({"group": name, "probes": len(smooth), **slopes, "worst_error": worst})
    worst = max(result["worst_error"] for result in results)
    header = [
        "parameters",
        "probes",
        "backpropagation",
        "centred difference",
        "worst relative error",
    ]
    report.add(
        Heading("Gradient check"),
        Table(
            "gradient_check", "At the starting weights: each group's steepest slope", header, rows
        ),
        f"The two {'agree' if worst <= TOLERANCE else 'DO NOT agree'}: the worst relative error is "
        f"{worst:.1e}, and the limit is {TOLERANCE:g}.",
    )
    if kinks := sum(probe.difference is None for probe in probes):
        report.add(f"Left out, for crossing a ReLU's kink: {kinks} probes.")
    report.results["gradient_check"] = results
