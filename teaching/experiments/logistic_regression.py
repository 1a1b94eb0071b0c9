"""The logistic regression experiment: how it learns, and its largest weights."""

import heapq
from collections.abc import Sequence

from teaching._support.corpus import Corpus
from teaching._support.report import Heading, Report, fixed
from teaching._support.report.blocks import clip
from teaching.classifier import LABELS
from teaching.evaluation.validation import Labelled
from teaching.experiments.base import Option, features_option
from teaching.experiments.epochs import EpochExperiment, Epochs, add_epochs
from teaching.experiments.sections import words_table
from teaching.logistic_regression.model import (
    Inputs,
    LogisticRegression,
    weighted_sum,
)
from teaching.mlp.losses import binary_cross_entropy
from teaching.mlp.model import Performance

TOP = 10
USUAL = LogisticRegression()


def performance(model: LogisticRegression, examples: Sequence[tuple[Inputs, float]]) -> Performance:
    """Return the share of the examples that is not right, and the mean loss."""
    (positive, negative), wrong, loss = model.classes, 0, 0.0
    for inputs, target in examples:
        z = weighted_sum(model.weights, model.bias, inputs)
        wrong += model.label_of(inputs, z) != (positive if target else negative)
        loss += binary_cross_entropy(z, target)
    return Performance(wrong / len(examples), loss / len(examples))


def largest(model: LogisticRegression, sign: int) -> list[tuple[str, float]]:
    """Return the words whose weights are furthest above 0, or with a `sign` of −1 below it."""
    return heapq.nlargest(TOP, model.weights.items(), key=lambda pair: sign * pair[1])


class LogisticRegressionExperiment(EpochExperiment[LogisticRegression]):
    """Train one neuron by gradient descent."""

    model_class = LogisticRegression
    title = "Logistic regression"
    options = (
        Option("learning_rate", float, USUAL.learning_rate, "the size of each step"),
        Option("epochs", int, USUAL.epochs, "the passes over the training set"),
        features_option("words"),
    )

    def new_model(self) -> LogisticRegression:
        return LogisticRegression(**self.settings, seed=self.seed)

    def follow(
        self, model: LogisticRegression, train: Labelled, test: Labelled, classes: tuple[str, ...]
    ) -> Epochs:
        examples = model.start(*train, classes)
        unseen = model.examples(*test)
        epochs = [(performance(model, examples), performance(model, unseen))]
        for epoch in model.descend(examples):
            self.progress(f"epoch {epoch}", epoch / model.epochs)
            epochs.append((performance(model, examples), performance(model, unseen)))
        return epochs

    def add_training(
        self, report: Report, models: Sequence[LogisticRegression], epochs: Epochs
    ) -> None:
        self.models, inputs = models, len(models[0].weights)
        report.add(
            f"One neuron with {inputs:,} inputs (features: {self.tokeniser}), and a learning rate "
            f"of {self.model.learning_rate:g}. The weights start at 0, so at first every message "
            "is undecided."
        )
        report.results["vocabulary_size"] = inputs
        add_epochs(report, epochs, {})

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        if len(self.classes) == 2:
            positive, negative = self.classes
            top = {positive: largest(self.model, 1), negative: largest(self.model, -1)}
            title = f"The largest weights each way. The bias is {fixed(self.model.bias)}"
            report.results["bias"] = self.model.bias
        else:
            top = {label: largest(model, 1) for label, model in zip(self.classes, self.models)}
            title = "The largest weights of each class's neuron"
            report.results["biases"] = {c: m.bias for c, m in zip(self.classes, self.models)}
        table = words_table("largest_weights", title, "towards", "weight", top)
        report.add(Heading("What it learned"), table)
        report.results["largest_weights"] = top
        words = ", ".join(f"“{clip(word, 15)}”" for word, _ in top[self.classes[0]][:3])
        which = f" for {self.classes[0]}" * (self.classes != LABELS)
        return f"The words with the largest weights{which} are {words}."
