"""The experiment for a model that learns epoch by epoch, with its table and its plots."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from teaching._support.report import Cell, Heading, LineChart, Report, Table, fixed, percent
from teaching.classifier import LABELS, Model
from teaching.evaluation.validation import Labelled, evaluate
from teaching.experiments.base import Experiment
from teaching.mlp.model import Performance
from teaching.one_vs_rest import BinaryClassifier, against_the_rest

Line = Sequence[tuple[float, float]]
Epochs = list[tuple[Performance, Performance]]  # in training and in the test, from epoch 0 on


class EpochExperiment(Experiment[Model], ABC):
    """A subclass trains one model. This does so for each class, if the model knows only two."""

    @abstractmethod
    def follow(
        self, model: Model, train: Labelled, test: Labelled, classes: tuple[str, ...]
    ) -> Epochs:
        """Train a model, and return its performance before training and after each epoch."""

    @abstractmethod
    def add_training(self, report: Report, models: Sequence[Model], epochs: Epochs) -> None:
        """Describe the training of the one model, or of those for each class."""

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        if len(self.classes) == 2 or not isinstance(self.model, BinaryClassifier):
            epochs = self.follow(self.model, train, test, self.classes)
            self.add_training(report, [self.model], epochs)
            add_final_accuracy(report, *(1 - performance.error for performance in epochs[-1]))
        else:
            self.train_against_the_rest(report, self.model, train, test)

    def train_against_the_rest(
        self, report: Report, whole: BinaryClassifier, train: Labelled, test: Labelled
    ) -> None:
        """Train a model for each class, as OneVsRest does, but following each epoch by epoch."""
        wrapper = whole.new_wrapper()
        models, runs = {label: self.new_model() for label in self.classes}, []
        for label, model in models.items():
            sets = [Labelled(words, against_the_rest(of, label)) for words, of in (train, test)]
            runs.append(self.follow(model, sets[0], sets[1], LABELS))
        whole.hand_over(wrapper.fit_models(models))
        report.add(
            f"One output tells only two classes apart, so {len(models)} models are trained, each "
            "on one class against the rest. The figures for each epoch are their mean on those "
            "two-class tasks. For the final accuracy and the test score, they work together."
        )
        self.add_training(report, list(models.values()), mean_of(runs))
        results = [evaluate(whole, *messages) for messages in (train, test)]
        add_final_accuracy(report, *(found.right / found.messages for found in results))


def mean_of(runs: Sequence[Epochs]) -> Epochs:
    """Return the mean of several runs. One that has stopped keeps its last figures."""

    def mean(performances: Sequence[Performance]) -> Performance:
        return Performance(*[sum(figures) / len(runs) for figures in zip(*performances)])

    longest = max(map(len, runs))
    padded = [run + run[-1:] * (longest - len(run)) for run in runs]
    return [(mean([a for a, _ in each]), mean([b for _, b in each])) for each in zip(*padded)]


def add_epochs(report: Report, epochs: Epochs, more_losses: Mapping[str, Line]) -> None:
    """Add the error and the loss, on the training set and the test set, from epoch 0 on."""
    rows: list[list[Cell]] = [
        [n, percent(a.error), percent(b.error), fixed(a.loss, 4), fixed(b.loss, 4)]
        for n, (a, b) in enumerate(epochs)
    ]
    header = ["epoch", "training error", "test error", "training loss", "test loss"]
    sets = dict(zip(("training", "test"), zip(*epochs)))
    errors = {name: [(n, t.error) for n, t in enumerate(line)] for name, line in sets.items()}
    losses = {name: [(n, t.loss) for n, t in enumerate(line)] for name, line in sets.items()}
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
    )
    report.results["untrained"], *report.results["epochs"] = (
        {"train_error": a.error, "test_error": b.error, "train_loss": a.loss, "test_loss": b.loss}
        for a, b in epochs
    )


def add_final_accuracy(report: Report, train: float, test: float) -> None:
    """Add the accuracy that training ended with."""
    report.add(
        f"The final accuracy is {percent(train)} in training, and {percent(test)} on the test set."
    )
    report.results["train_accuracy"] = train
