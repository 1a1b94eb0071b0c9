"""The table and the plots of a model that learns epoch by epoch."""

from collections.abc import Mapping, Sequence

from teaching._support.report import Cell, Heading, LineChart, Report, Table, fixed, percent
from teaching.mlp.model import Tested

Line = Sequence[tuple[float, float]]


def add_epochs(
    report: Report, epochs: Sequence[tuple[Tested, Tested]], more_losses: Mapping[str, Line]
) -> None:
    """Add the error and the loss, on the training set and the test set, from epoch 0 on."""
    rows: list[list[Cell]] = [
        [n, percent(a.error), percent(b.error), fixed(a.loss, 4), fixed(b.loss, 4)]
        for n, (a, b) in enumerate(epochs)
    ]
    header = ["epoch", "training error", "test error", "training loss", "test loss"]
    sets = dict(zip(("training", "test"), zip(*epochs)))
    errors = {name: [(n, t.error) for n, t in enumerate(line)] for name, line in sets.items()}
    losses = {name: [(n, t.loss) for n, t in enumerate(line)] for name, line in sets.items()}
    (train, _), (test, _) = epochs[-1]
    lines, title = {**losses, **more_losses}, "The loss during training"
    charts = [LineChart("errors", "Errors during training", "Epoch", "Error", errors)]
    if len(epochs) > 3:  # beside epoch 0, the later errors are too small to tell apart
        later = {name: line[1:] for name, line in errors.items()}
        charts.append(LineChart("later_errors", "Errors from epoch 1 on", "Epoch", "Error", later))
    report.add(
        Heading("Training"),
        Table("epochs", "After each epoch; epoch 0 is before any training", header, rows),
        *charts,
        LineChart("loss", title, "Epoch", "Mean cross-entropy", lines, percent_y=False),
        f"The final accuracy is {percent(1 - train)} in training, and {percent(1 - test)} on the "
        "test set.",
    )
    report.results["untrained"], *report.results["epochs"] = (
        {"train_error": a.error, "test_error": b.error, "train_loss": a.loss, "test_loss": b.loss}
        for a, b in epochs
    )
    report.results["train_accuracy"] = 1 - train
