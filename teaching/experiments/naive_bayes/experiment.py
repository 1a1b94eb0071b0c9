"""The naive Bayes experiment: the test score, both meanings of V, the words, the sweep over α."""

from collections.abc import Mapping
from typing import Any, ClassVar

from teaching._support.corpus import Corpus
from teaching._support.report import Cell, Heading, Report, Table, fixed
from teaching._support.report.blocks import clip
from teaching.errors import SettingError
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.validation import Labelled
from teaching.experiments.base import Experiment, Option, features_option
from teaching.experiments.naive_bayes.learned import add_learned
from teaching.experiments.naive_bayes.rescoring import rescored
from teaching.experiments.naive_bayes.sweep import add_sweep
from teaching.experiments.sections import headline, score_json
from teaching.naive_bayes import NaiveBayes

DICTIONARY_SIZE = 20_000  # the coursework's


class NaiveBayesExperiment(Experiment[NaiveBayes]):
    """Train multinomial naive Bayes, and sweep its smoothing."""

    model_class = NaiveBayes
    title = "Naive Bayes"
    options = (
        Option("alpha", float, 0.1, "the smoothing"),
        Option("dictionary_size", int, None, "V, unseen words included; coursework uses 20000"),
        Option("training_vocabulary", bool, False, "V counts the training words (the default)"),
        features_option("words"),
    )
    coursework: ClassVar[Mapping[str, Any]] = {"growing_dictionary": True}

    def new_model(self) -> NaiveBayes:
        size = self.settings["dictionary_size"]
        if self.settings["training_vocabulary"] and size is not None:
            raise SettingError("give `dictionary_size` or `training_vocabulary`, and not both.")
        return NaiveBayes(self.settings["alpha"], size)

    def train(self, report: Report, train: Labelled, test: Labelled) -> None:
        """Count once, and make a model for each meaning of V. The chosen one is `self.model`."""
        model, vocabulary = self.model, set().union(*train.messages)
        self.size = model.dictionary_size or max(DICTIONARY_SIZE, len(vocabulary))
        self.dictionary = f"a dictionary of {self.size:,} words, seen or not"
        if not model.dictionary_size and self.size > DICTIONARY_SIZE:
            self.dictionary += f" (grown from {DICTIONARY_SIZE:,} to hold the training vocabulary)"
        if self.settings.get("growing_dictionary"):
            self.model = model = NaiveBayes(model.alpha, self.size)
        model.fit(*train, self.classes)
        meaning = "the training vocabulary, and other words are ignored"
        report.add(
            f"Features: {self.tokeniser}. Smoothing: α = {model.alpha:g}. "
            f"V is {self.dictionary if model.dictionary_size else meaning}."
        )

    def add_findings(self, report: Report, corpus: Corpus, train: Labelled, test: Labelled) -> str:
        model = self.model
        finding = self.add_meanings_of_v(report, test)
        report.results["train"] = score_json(rescored(model, train))
        report.results |= add_learned(report, model)
        *others, last = [
            f"log P(x|{label}) = {fixed(model.log_likelihood(test.messages[0], label), 2)}"
            for label in model.classes
        ]
        report.add(
            f"The first test message, “{clip(corpus.test[0].text, 70)}”, has the multinomial "
            f"likelihoods {', '.join(others)} and {last}."
        )
        add_sweep(report, model, train, test, self.seed)
        return finding

    def add_meanings_of_v(self, report: Report, test: Labelled) -> str:
        """Score both meanings of V side by side, and return the same as a sentence."""
        counts, rows = self.model.counts, list[list[Cell]]()
        found = report.results["meanings_of_v"] = {}
        for name, size in ("training vocabulary", None), ("fixed dictionary", self.size):
            model = self.model
            if size != model.dictionary_size:
                model = NaiveBayes(model.alpha, size).fit_counts(counts)
            labels = [model.predict(words).label for words in test.messages]
            matrix = ConfusionMatrix(test.labels, labels, self.classes)
            words, figures = size or len(counts.vocabulary), headline(matrix)
            rows.append([name, words, *figures.values()])
            found[name.replace(" ", "_")] = {"size": words, "test": score_json(matrix)}
        header = ["meaning", "V", *figures]
        report.add(
            Heading("The two meanings of V"),
            Table("meanings_of_v", "On the test set", header, rows),
            f"The first ignores a word that training never met. The second is {self.dictionary}. "
            "It scores such a word with a count of 0, which leans to the class with fewer words.",
        )
        return (
            f"The accuracy is {rows[1][-1]} with a dictionary of {self.size:,} words, and "
            f"{rows[0][-1]} with the training vocabulary."
        )
