"""An independent solution to the exercise on more than two classes."""

from statistics import fmean

from teaching.classifier import HAM, SPAM, TIE, UNDECIDED
from teaching.evaluation.scores import Score


def winner(scores):
    ranked = sorted(scores, key=scores.get, reverse=True)
    if not ranked or (len(ranked) > 1 and scores[ranked[0]] - scores[ranked[1]] <= TIE):
        return UNDECIDED
    return ranked[0]


def shares(scores):
    weights = scores if any(scores.values()) else dict.fromkeys(scores, 1)
    return {label: weights[label] / sum(weights.values()) for label in scores}


def against_the_rest(labels, chosen):
    return [{chosen: SPAM}.get(label, HAM) for label in labels]


def macro_average(rate, scores):
    rates = [rate(score) for score in scores if rate(score) is not None]
    return fmean(rates) if rates else None


def micro_average(rate, scores):
    return rate(Score(*map(sum, zip(*scores))))
