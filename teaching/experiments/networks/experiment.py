"""The experiment for both networks: the error and the loss as they learn, and the test score."""

from collections.abc import Iterator, Sequence

from teaching._support.corpus import Corpus
from teaching._support.explanations.networks import explain
from teaching._support.progress import Progress
from teaching._support.report import Json, Report, percent
from teaching.classifier import Words
from teaching.deep_mlp import DeepMLP
from teaching.evaluation.validation import Labelled
from teaching.experiments.base import Experiment, Option, features_option
from teaching.experiments.epochs import add_epochs
from teaching.experiments.networks.gradients import gradient_check
from teaching.experiments.text import stemming_table
from teaching.mlp.model import MLP, Batches, NetworkClassifier
from teaching.mlp.training import Example, Training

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

    def watch(batches: Batches) -> Batches:
        task = f"epoch {len(model.history) + 1}"
        for step, batch in enumerate(batches):
            progress(task, step * model.training.batch_size / len(examples))
            yield batch

    return model.descend(examples, watch)


class NetworkExperiment(Experiment[NetworkClassifier]):
    """Train a network, and follow it from its starting weights to the end."""

    slow = True

    def new_model(self) -> NetworkClassifier:
        own = {o.name: self.settings[o.name] for o in self.options if o not in SHARED}
        training = {option.name: self.settings[option.name] for option in TRAINING}
        return self.model_class(**own, training=Training(**training, seed=self.seed))

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        model, training = self.model, self.model.training
        examples = model.start(*train)
        self.check = gradient_check(model, train) if self.settings["check_gradients"] else None
        unseen = model.examples(*test)
        epochs = [(model.test(examples), model.test(unseen))]
        for _ in descend_with_progress(model, examples, self.progress):
            epochs.append((model.history[-1], model.test(unseen)))
        layers = " → ".join(f"{units} {activation.name}" for units, activation in model.shape())
        report.add(
            f"{len(model.vocabulary):,} inputs (features: {self.tokeniser}) → {layers}. Learning "
            f"rate {training.learning_rate:g}, batches of {training.batch_size}."
        )
        report.results["settings"] |= training._asdict()
        report.results["vocabulary_size"] = len(model.vocabulary)
        add_epochs(report, epochs, {"batches, on the way": self.losses_inside_epochs()})
        reason = report.results["stopped"] = self.model.reason_to_stop()
        why = REASONS[str(reason)].format(target=percent(self.model.training.target_error))
        self.ending = f"It stopped at epoch {len(epochs) - 1}, because {why}."
        report.add(self.ending)
        if model.history[-1].error >= model.one_answer_error:
            report.add(
                "It is no better than giving one answer to everything. Try more --epochs, or a "
                "larger --learning-rate."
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

    def explain(self, report: Report, model: NetworkClassifier, text: str, words: Words) -> Json:
        if self.tokeniser == "stems":
            report.add(stemming_table(text))
        return explain(report, model, words)


class MLPExperiment(NetworkExperiment):
    """One hidden ReLU layer, and a sigmoid output."""

    model_class = MLP
    title = "A network with one hidden layer"
    options = (
        Option("hidden", int, 100, "the number of ReLU units"),
        Option("threshold", float, 0.5, "spam is above this"),
        *SHARED,
    )


class DeepMLPExperiment(NetworkExperiment):
    """Hidden sigmoid layers, and a softmax output."""

    model_class = DeepMLP
    title = "A deep network"
    options = (Option("hidden", list, [64, 32], "the units in each hidden layer"), *SHARED)
