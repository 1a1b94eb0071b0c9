"""The logistic regression experiment: how it learns, its largest weights, and one message."""

import heapq
from collections.abc import Sequence

from teaching._support.corpus import Corpus
from teaching._support.report import BarChart, Cell, Heading, Json, Report, Table, fixed
from teaching._support.report.blocks import clip
from teaching.classifier import HAM, SPAM, Words
from teaching.evaluation.validation import Labelled
from teaching.experiments.base import Experiment, Option, features_option
from teaching.experiments.epochs import add_epochs
from teaching.logistic_regression.model import (
    Inputs,
    LogisticRegression,
    input_vector,
    weighted_sum,
)
from teaching.mlp.losses import binary_cross_entropy
from teaching.mlp.model import Tested

TOP, SHOWN = 10, 20
USUAL = LogisticRegression()


class LogisticRegressionExperiment(Experiment[LogisticRegression]):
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

    def test(self, examples: Sequence[tuple[Inputs, float]]) -> Tested:
        """Return the share of the examples that is not right, and the mean loss."""
        model, wrong, loss = self.model, 0, 0.0
        for inputs, target in examples:
            z = weighted_sum(model.weights, model.bias, inputs)
            wrong += model.decide(inputs, z).label != (SPAM if target else HAM)
            loss += binary_cross_entropy(z, target)
        return Tested(wrong / len(examples), loss / len(examples))

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        model = self.model
        examples = model.start(*train)
        unseen = model.examples(*test)
        epochs = [(self.test(examples), self.test(unseen))]
        for epoch in model.descend(examples):
            self.progress(f"epoch {epoch}", epoch / model.epochs)
            epochs.append((self.test(examples), self.test(unseen)))
        report.add(
            f"One neuron with {len(model.weights):,} inputs (features: {self.tokeniser}), and a "
            f"learning rate of {model.learning_rate:g}. The weights start at 0, so at first every "
            "message is undecided."
        )
        report.results["vocabulary_size"] = len(model.weights)
        add_epochs(report, epochs, {})

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        weights, bias = self.model.weights, self.model.bias
        top = {
            label: [(word, weights[word]) for word in pick(TOP, weights, key=weights.__getitem__)]
            for label, pick in ((SPAM, heapq.nlargest), (HAM, heapq.nsmallest))
        }
        rows: list[list[Cell]] = [[*spam, *ham] for spam, ham in zip(top[SPAM], top[HAM])]
        header = ["towards spam", "weight", "towards ham", "weight"]
        title = f"The largest weights each way. The bias is {fixed(bias)}"
        report.add(Heading("What it learned"), Table("largest_weights", title, header, rows))
        report.results |= {"bias": bias, "largest_weights": top}
        words = ", ".join(f"“{clip(word, 15)}”" for word, _ in top[SPAM][:3])
        return f"The words with the largest weights are {words}."

    def explain(self, report: Report, model: LogisticRegression, text: str, words: Words) -> Json:
        inputs = input_vector(words, model.importance)
        ignored = [word for word in dict.fromkeys(words) if word not in inputs]
        working: list[Json] = [{"word": "(the bias)", "input": 1.0, "weight": model.bias}]
        working += [{"word": w, "input": x, "weight": model.weights[w]} for w, x in inputs.items()]
        rows: list[list[Cell]] = []
        total, pushes = 0.0, []
        for row in working:
            row["product"] = row["input"] * row["weight"]
            row["sum"] = total = total + row["product"]
            rows.append(
                [row["word"], *(fixed(row[k]) for k in ("input", "weight", "product", "sum"))]
            )
            pushes.append((row["word"], row["product"]))
        bars = sorted(heapq.nlargest(SHOWN, pushes, lambda bar: abs(bar[1])), key=lambda b: -b[1])
        z, (label, p) = weighted_sum(model.weights, model.bias, inputs), model.predict(words)
        if ignored:
            report.add(f"With no input, and so ignored: {clip(', '.join(ignored), 400)}.")
        header = ["word", "input x", "weight w", "w · x", "running sum"]
        report.add(
            "A word's input is its importance, scaled so that the inputs together have length 1.",
            Table("explanation_words", "z = b + Σ w · x", header, rows),
            BarChart("explanation", "What pushed which way", "its share of z", bars),
            f"P(spam) = 1 / (1 + exp({fixed(-z)})) = {p:.6g}. The message is {label}"
            + ("." if inputs else ": it has no known word."),
        )
        return {"working": working, "ignored_words": ignored, "weighted_sum": z}
