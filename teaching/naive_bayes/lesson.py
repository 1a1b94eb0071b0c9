"""The naive Bayes experiment: the test score, what was learned, and the sweep over α."""

from collections.abc import Sequence
from typing import NamedTuple

from teaching.classifier import LABELS, Words
from teaching.corpus.messages import Corpus, Message, labels_of
from teaching.evaluation.scores import Score, accuracy, count_outcomes, f_score, score_json
from teaching.evaluation.sections import Outcome, add_score, new_report
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.explain import explain
from teaching.naive_bayes.learned import add_learned
from teaching.naive_bayes.model import NaiveBayes
from teaching.report import Cell, Heading, LineChart, Report, Table, fixed, percent
from teaching.report.blocks import clip
from teaching.spam_filter import SpamFilter
from teaching.text.tokenisers import TOKENISERS

DICTIONARY_SIZE = 20_000
POWERS = range(-5, 1)
Labelled = tuple[Sequence[Words], Sequence[str]]


class Settings(NamedTuple):
    """The experiment's choices. V is the dictionary's size, unless `training_vocabulary` is set."""

    alpha: float = 0.1
    dictionary_size: int | None = None
    training_vocabulary: bool = False
    features: str = "words"

    def model(self, counts: Counts) -> NaiveBayes:
        """Return the model for these counts. The default dictionary grows to hold them."""
        size = self.dictionary_size
        # An unseen word leans to the class with fewer words. With rich features that blocks ham.
        if size is None and not self.training_vocabulary and self.features != "rich":
            size = max(DICTIONARY_SIZE, len(counts.vocabulary))
        return NaiveBayes(self.alpha, size).fit_counts(counts)

    def tokenise(self, messages: Sequence[Message]) -> Labelled:
        """Return the messages' tokens, and their labels."""
        tokeniser = TOKENISERS[self.features]
        return [tokeniser(message.text) for message in messages], labels_of(messages)

    def train(self, messages: Sequence[Message]) -> SpamFilter:
        """Return a trained filter."""
        return SpamFilter(self.model(Counts.of(*self.tokenise(messages))), self.features)


def score_of(model: NaiveBayes, data: Labelled) -> Score:
    """Score the model on labelled messages."""
    documents, labels = data
    return count_outcomes(labels, map(model.label, documents))


def run(corpus: Corpus, settings: Settings = Settings(), text: str | None = None) -> Outcome:
    """Train and test naive Bayes, and explain `text` if there is one."""
    report = new_report("Naive Bayes", corpus)
    train, test = settings.tokenise(corpus.train), settings.tokenise(corpus.test)
    model = settings.model(Counts.of(*train))
    spam_filter, score = SpamFilter(model, settings.features), score_of(model, test)

    size = model.dictionary_size
    meaning = "the training vocabulary, and other words are ignored"
    if size is not None:
        grown = size != (settings.dictionary_size or DICTIONARY_SIZE)
        meaning = f"a dictionary of {size:,} words, seen or not"
        meaning += f" (grown from {DICTIONARY_SIZE:,} to hold the training vocabulary)" * grown
    report.add(f"Features: {settings.features}. Smoothing: α = {model.alpha:g}. V is {meaning}.")
    report.results["settings"] = {
        "alpha": model.alpha,
        "dictionary_size": size,
        "features": settings.features,
    }
    report.results |= add_score(report, score, corpus)
    report.results["train"] = score_json(score_of(model, train))
    report.results |= add_learned(report, model)
    spam, ham = (fixed(model.log_likelihood(test[0][0], label), 2) for label in LABELS)
    report.add(
        f"The first test message, “{clip(corpus.test[0].text, 70)}”, has the multinomial "
        f"likelihoods log P(x|spam) = {spam} and log P(x|ham) = {ham}."
    )
    add_sweep(report, model, train, test)
    if text is not None:
        explain(report, model, text, spam_filter.tokenise(text))
    return Outcome(report, spam_filter, score)


def add_sweep(report: Report, model: NaiveBayes, train: Labelled, test: Labelled) -> None:
    """Score α = 2^i for each i. The counts do not depend on α, so they are not made again."""
    scores = {}
    for i in POWERS:
        smoothed = NaiveBayes(2.0**i, model.dictionary_size).fit_counts(model.counts)
        scores[i] = {"train": score_of(smoothed, train), "test": score_of(smoothed, test)}
    rows: list[list[Cell]] = [
        [i, fixed(2.0**i, 5), *(percent(f(s)) for f in (accuracy, f_score) for s in pair.values())]
        for i, pair in scores.items()
    ]
    header = ["i", "α", "train accuracy", "test accuracy", "train F-score", "test F-score"]
    report.add(Heading("Smoothing"), Table("alpha_sweep", "The sweep over α = 2^i", header, rows))
    for rate, name in (accuracy, "Accuracy"), (f_score, "F-score"):
        lines = {
            part: [(i, y) for i in POWERS if (y := rate(scores[i][key])) is not None]
            for part, key in (("training", "train"), ("test", "test"))
        }
        title = f"{name} against smoothing"
        report.add(LineChart(f"alpha_{rate.__name__}", title, "i, where α = 2^i", name, lines))
    report.add("The sweep shows what α does. To choose α from it would be tuning on the test set.")
    report.results["alpha_sweep"] = [
        {"alpha": 2.0**i, **{key: score_json(score) for key, score in pair.items()}}
        for i, pair in scores.items()
    ]
