"""Working through one message with any model. The commands, the lab and notebooks all use this."""

from collections.abc import Callable, Sequence
from typing import Any

from teaching._support.explanations import (
    logistic_regression,
    naive_bayes,
    nearest_neighbour,
    networks,
)
from teaching._support.explanations.stems import stemming_table
from teaching._support.report import Cell, Heading, Json, Report, Table, fixed
from teaching._support.report.blocks import clip
from teaching.classifier import UNDECIDED, Classifier, Words
from teaching.deep_mlp import DeepMLP
from teaching.logistic_regression import LogisticRegression
from teaching.mlp import MLP
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.one_vs_rest import OneVsRest, answering


def working(report: Report, model: Classifier, words: Words, texts: Sequence[str] = ()) -> Json:
    """Add the model's working, and return the same for the results.

    `texts` are those of the training messages, if they are at hand. A subclass may work in another
    way than its base class, so it gets only what is true of every model.
    """
    model = answering(model)
    if type(model) is NearestNeighbour:
        return nearest_neighbour.explain(report, model, words, texts)
    if type(model) is NaiveBayes:
        return naive_bayes.explain(report, model, words)
    if type(model) is OneVsRest:
        return against_the_rest(report, model, words)
    if type(model) in BY_NAMES:
        return BY_NAMES[type(model)](report, model, words, model.classes)
    label, score = model.predict(words)
    report.add(f"Its tokens are: {clip(' | '.join(words), 600)}.")
    report.add(f"The score is {score:.4f}, so the message is {label}.")
    return {"tokens": words}


# These are told what to call the model's classes, so they also serve a model inside a wrapper.
BY_NAMES: dict[type, Callable[[Report, Any, Words, Sequence[str]], Json]] = {
    LogisticRegression: logistic_regression.explain,
    MLP: networks.explain,
    DeepMLP: networks.explain,
}


def against_the_rest(report: Report, model: OneVsRest, words: Words) -> Json:
    """Add the working of the leading class's own model, and then every class's score."""
    scores, chances = model.scores(words), model.class_probabilities(words)
    ranked = sorted(scores, key=lambda label: -scores[label])
    first, found = model.models[ranked[0]], {}
    if type(first) in BY_NAMES:
        report.add(
            f"Each class has a model of its own, trained on that class against the rest. The "
            f"model for {ranked[0]} gives the highest score. Taken alone, it works as follows."
        )
        found = BY_NAMES[type(first)](report, first, words, (ranked[0], f"not {ranked[0]}"))
    rows: list[list[Cell]] = [[c, fixed(scores[c], 4), fixed(chances[c], 4)] for c in ranked]
    label = model.classify(words).label
    reason = ": the best classes tie" if model.can_score(words) else ": it has no known word"
    report.add(
        Table("explanation_classes", "Every class", ["class", "score", "share of the sum"], rows),
        f"Of all the classes, the message is {label}{reason * (label == UNDECIDED)}.",
    )
    return found | {"class_scores": scores, "probabilities": chances}


def add_explanation(
    report: Report,
    model: Classifier,
    tokeniser: str,
    text: str,
    words: Words,
    add_working: Callable[[Report, Any, Words], Json] = working,
) -> None:
    """Add the section that works through a text, which the tokeniser has cut into these words."""
    prediction = model.predict(words)
    report.add(Heading("Explanation"), f"“{clip(text)}”")
    if tokeniser == "stems":
        report.add(stemming_table(text))
    found = add_working(report, model, words)
    report.results["explanation"] = {"text": text, **found, **prediction._asdict()}
