"""What a naive Bayes model learned: its priors, and its most telling words."""

import heapq
import math

from teaching._support.report import Cell, Heading, Json, Report, Table, fixed
from teaching.experiments.sections import words_table
from teaching.naive_bayes.model import NaiveBayes

TOP = 10


def most_probable(model: NaiveBayes, label: str) -> list[tuple[str, float]]:
    """Return the words with the highest p(w|c)."""
    p = model.probabilities[label]
    best = heapq.nsmallest(TOP, model.counts.vocabulary, key=lambda word: (-p[word], word))
    return [(word, p[word]) for word in best]


def word_ratios(model: NaiveBayes) -> dict[str, dict[str, float]]:
    """Return for each class and word R = p(w|c) / the highest p(w|c) of any other class."""
    words = list(model.counts.vocabulary)
    columns = {label: [p[word] for word in words] for label, p in model.probabilities.items()}
    top_two = [sorted(row)[-2:] for row in zip(*columns.values())]
    return {
        label: {
            word: p / rival if (rival := second if p == first else first) else math.inf
            for word, p, (second, first) in zip(words, column, top_two)
        }
        for label, column in columns.items()
    }


def most_predictive(model: NaiveBayes) -> dict[str, list[tuple[str, float]]]:
    """Return each class's words with the highest R."""
    found = {}
    for label, ratios in word_ratios(model).items():
        p = model.probabilities[label]
        best = heapq.nsmallest(TOP, [(-ratio, -p[word], word) for word, ratio in ratios.items()])
        found[label] = [(word, ratios[word]) for _, _, word in best]
    return found


def add_learned(report: Report, model: NaiveBayes) -> Json:
    """Add the priors and the word tables. Return the same for the results."""
    counts, size = model.counts, len(model.counts.vocabulary)
    totals = {label: round(counts.total(label)) for label in model.classes}
    probable = {label: most_probable(model, label) for label in model.classes}
    predictive = most_predictive(model)
    classes: list[list[Cell]] = [
        [label, round(counts.messages[label]), fixed(model.priors[label], 4), totals[label]]
        for label in model.classes
    ]
    rival = "the other" if len(model.classes) == 2 else "its nearest rival"
    predictive_title = f"The most predictive words: R = p(w|this class) / p(w|{rival})"
    report.add(
        Heading("What it learned"),
        Table(
            "priors",
            f"From a vocabulary of {size:,} words",
            ["class", "messages", "prior", "words"],
            classes,
        ),
        words_table("most_probable", "The most probable words", "in", "p(w|{})", probable),
        words_table("most_predictive", predictive_title, "of", "R", predictive),
    )
    return {
        "priors": model.priors,
        "vocabulary_size": size,
        "total_words": totals,
        "most_probable": probable,
        "most_predictive": predictive,
    }
