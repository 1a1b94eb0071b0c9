"""The experiment for both networks: the error and the loss as they learn, and the test score."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from teaching._support.corpus import Corpus
from teaching._support.progress import Progress
from teaching._support.report import Report, percent
from teaching.deep_mlp import DeepMLP
from teaching.evaluation.validation import Labelled
from teaching.experiments.base import Option, features_option
from teaching.experiments.epochs import EpochExperiment, Epochs, add_epochs
from teaching.experiments.networks.gradients import gradient_check
from teaching.mlp.algebra import Matrix
from teaching.mlp.layers import Batch
from teaching.mlp.model import MLP, NetworkClassifier
from teaching.mlp.training import Example, Training, data_loader

USUAL = Training()
TRAINING = (
    Option("learning_rate", float, USUAL.learning_rate, "the size of each step"),
    Option("batch_size", int, USUAL.batch_size, "the messages in each step"),
    Option("epochs", int, USUAL.epochs, "stop after so many passes"),
    Option("target_error", float, USUAL.target_error, "or at this training error"),
    Option("patience", int, USUAL.patience, "or when it has not fallen for so many epochs"),
    Option(
        "vocabulary_size", int, USUAL.vocabulary_size, "keep only so many of the commonest tokens"
    ),
)
SHARED = (
    *TRAINING,
    features_option("stems"),
    Option("check_gradients", bool, False, "compare backpropagation with centred differences"),
)
REASONS = {
    "target": "the training error reached the target of {target}",
    "stalled": "the training error had stopped falling, short of the target of {target}",
    "epochs": "that was the last one allowed",
}
POINTS = 10  # on the plot of the loss, inside each epoch


def descend_with_progress(
    model: NetworkClassifier, examples: Sequence[Example], progress: Progress
) -> Iterator[float]:
    """Train as `model.descend` does, and tell `progress` of every batch."""
    size = model.training.batch_size

    def watched_batches() -> Iterator[tuple[Batch, Matrix]]:
        task = f"epoch {len(model.history) + 1}"
        for step, batch in enumerate(data_loader(examples, size, model.random)):
            progress(task, step * size / len(examples))
            yield batch

    while not model.reason_to_stop():
        yield model.run_epoch(watched_batches(), examples)


class NetworkExperiment(EpochExperiment[NetworkClassifier]):
    """Train a network, and follow it from its starting weights to the end."""

    slow = True
    check: Report | None = None  # of the gradients

    def new_model(self) -> NetworkClassifier:
        own = {o.name: self.settings[o.name] for o in self.options if o not in SHARED}
        training = {option.name: self.settings[option.name] for option in TRAINING}
        return self.model_class(**own, training=Training(**training, seed=self.seed))

    def follow(
        self, model: NetworkClassifier, train: Labelled, test: Labelled, classes: tuple[str, ...]
    ) -> Epochs:
        examples = model.start(*train, classes)
        if self.settings["check_gradients"] and not self.check:
            first = self.classes[0]  # of several models, that of the first class is checked
            names = classes if classes == self.classes else (first, f"not {first}")
            self.check = gradient_check(model, train, names)
        unseen = model.examples(*test)
        epochs = [(model.test(examples), model.test(unseen))]
        for _ in descend_with_progress(model, examples, self.progress):
            epochs.append((model.history[-1], model.test(unseen)))
        return epochs

    def add_training(
        self, report: Report, models: Sequence[NetworkClassifier], epochs: Epochs
    ) -> None:
        model = max(models, key=lambda model: len(model.history))
        layers = " → ".join(f"{units} {activation.name}" for units, activation in model.shape())
        training, alone = model.training, len(models) == 1
        report.add(
            f"{len(model.vocabulary):,} inputs (features: {self.tokeniser}) → {layers}. Learning "
            f"rate {training.learning_rate:g}, batches of {training.batch_size}."
        )
        report.results["settings"] |= training._asdict()
        report.results["vocabulary_size"] = len(model.vocabulary)
        on_the_way = {"batches, on the way": self.losses_inside_epochs()} if alone else {}
        add_epochs(report, epochs, on_the_way)
        if self.settings.get("threshold", 0.5) != 0.5:
            report.add("These figures are at a threshold of 0.5. Yours applies after training.")
        reason = report.results["stopped"] = model.reason_to_stop()
        why = REASONS[str(reason)].format(target=percent(training.target_error))
        subject = "It" if alone else "The last model"
        self.ending = f"{subject} stopped at epoch {len(epochs) - 1}, because {why}."
        report.add(self.ending)
        if any(model.history[-1].error >= model.majority_error for model in models):
            report.add(
                f"{'It' if alone else 'At least one'} is no better than giving one answer to "
                "everything. Try more --epochs, or a larger --learning-rate."
            )

    def losses_inside_epochs(self) -> list[tuple[float, float]]:
        """Return the mean loss of each run of batches, placed at the middle of that run."""
        points = []
        for epoch, losses in enumerate(self.model.batch_losses):
            step = -(-len(losses) // POINTS)
            for start in range(0, len(losses), step):
                run = losses[start : start + step]
                points.append((epoch + (start + len(run) / 2) / len(losses), sum(run) / len(run)))
        return points

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        if self.check:
            report.add(*self.check.blocks)
            report.results |= self.check.results
        return self.ending


class MLPExperiment(NetworkExperiment):
    """One hidden ReLU layer, and a sigmoid output."""

    model_class = MLP
    title = "A network with one hidden layer"
    options = (
        Option("hidden", int, 100, "the number of ReLU units"),
        Option("threshold", float, 0.5, "spam is above this, once training is over"),
        *SHARED,
    )


class DeepMLPExperiment(NetworkExperiment):
    """Hidden sigmoid layers, and a softmax output."""

    model_class = DeepMLP
    title = "A deep network"
    first_run: ClassVar[Mapping[str, Any]] = {"hidden": [32, 16]}
    options = (Option("hidden", list, [64, 32], "the units in each hidden layer"), *SHARED)
