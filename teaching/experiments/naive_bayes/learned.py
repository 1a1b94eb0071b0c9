"""What a naive Bayes model learned: its priors, and its most telling words."""

import heapq
import math

from teaching._support.report import Cell, Heading, Json, Report, Table, fixed
from teaching.classifier import HAM, LABELS, SPAM
from teaching.naive_bayes.model import NaiveBayes

TOP = 10


def most_probable(model: NaiveBayes, label: str) -> list[tuple[str, float]]:
    """Return the words with the highest p(w|c)."""
    p = model.probabilities[label]
    best = heapq.nsmallest(TOP, model.counts.vocabulary, key=lambda word: (-p[word], word))
    return [(word, p[word]) for word in best]


def word_ratios(model: NaiveBayes, label: str) -> dict[str, float]:
    """Return R = p(w|c) / p(w|the other class) for each word."""
    p, q = model.probabilities[label], model.probabilities[HAM if label == SPAM else SPAM]
    return {word: p[word] / q[word] if q[word] else math.inf for word in model.counts.vocabulary}


def most_predictive(model: NaiveBayes, label: str) -> list[tuple[str, float]]:
    """Return the words with the highest R."""
    p, ratio = model.probabilities[label], word_ratios(model, label)
    best = heapq.nsmallest(TOP, ratio, key=lambda word: (-ratio[word], -p[word], word))
    return [(word, ratio[word]) for word in best]


def add_learned(report: Report, model: NaiveBayes) -> Json:
    """Add the priors and the word tables. Return the same for the results."""
    counts, size = model.counts, len(model.counts.vocabulary)
    totals = {label: round(counts.total(label)) for label in LABELS}
    probable = {label: most_probable(model, label) for label in LABELS}
    predictive = {label: most_predictive(model, label) for label in LABELS}
    classes: list[list[Cell]] = [
        [label, round(counts.messages[label]), fixed(model.priors[label], 4), totals[label]]
        for label in LABELS
    ]
    report.add(
        Heading("What it learned"),
        Table(
            "priors",
            f"From a vocabulary of {size:,} words",
            ["class", "messages", "prior", "words"],
            classes,
        ),
        Table(
            "most_probable",
            "The most probable words",
            ["in spam", "p(w|spam)", "in ham", "p(w|ham)"],
            [[*spam, *ham] for spam, ham in zip(probable[SPAM], probable[HAM])],
        ),
        Table(
            "most_predictive",
            "The most predictive words: R = p(w|this class) / p(w|the other)",
            ["of spam", "R", "of ham", "R"],
            [[*spam, *ham] for spam, ham in zip(predictive[SPAM], predictive[HAM])],
        ),
    )
    return {
        "priors": model.priors,
        "vocabulary_size": size,
        "total_words": totals,
        "most_probable": probable,
        "most_predictive": predictive,
    }
