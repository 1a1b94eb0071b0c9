"""The mathematics of naive Bayes, a formula to a function.

P(c) = N_c / N
p(w|c) = (count(w, c) + α) / (total(c) + V·α)
score(c) = log P(c) + Σ x_w · log p(w|c)
P(c|x) = exp(score(c) − log Σ exp(score))

N_c is `counts.messages[label]`, and total(c) is `counts.total(label)`. count(w, c) is in the dict
`counts.words[label]`, or is 0. The words of all the classes together are `counts.vocabulary`.
"""

import math
from collections.abc import Collection, Container, Iterable, Mapping, Sequence

from teaching.classifier import LABELS, winner
from teaching.logarithms import log, log_sum_exp
from teaching.naive_bayes.counts import Counts
from teaching.text.vectors import CountVector, count_vector

UNSEEN = "<unseen word>"  # stands for any one word of the dictionary that training never met


def prior(counts: Counts, label: str) -> float:
    """Return P(c), the chance of the class before a word has been read.

    >>> prior(Counts.of([["win"], ["hi"], ["ok"], ["bye"]], ["spam", "ham", "ham", "ham"]), "spam")
    0.25
    """
    return counts.messages[label] / sum(counts.messages.values())


def word_probabilities(
    words: Iterable[str], counts: Counts, label: str, alpha: float, dictionary_size: int | None
) -> dict[str, float]:
    """Return p(w|c) for each of the words, smoothed by α.

    V is `dictionary_size`, or if that is None the size of the training vocabulary. At α = 0 a
    class with no words gives 0/0, which is taken as 0.

    >>> counts = Counts.of([["win", "cash"], ["lunch"]], ["spam", "ham"])
    >>> word_probabilities(["win", "lunch"], counts, "spam", alpha=1, dictionary_size=None)
    {'win': 0.4, 'lunch': 0.2}
    """
    count = counts.words[label]
    size = dictionary_size or len(counts.vocabulary)
    denominator = counts.total(label) + size * alpha
    if denominator == 0:
        return dict.fromkeys(words, 0.0)
    return {word: (count.get(word, 0) + alpha) / denominator for word in words}


def message_vector(words: Iterable[str], vocabulary: Container[str], fixed: bool) -> CountVector:
    """Return x: the counts of the words to be scored.

    A word outside the vocabulary is ignored, or with a `fixed` dictionary is counted as UNSEEN.

    >>> message_vector(["win", "a", "yacht", "win"], {"win"}, fixed=False)
    {'win': 2}
    >>> message_vector(["win", "a", "yacht", "win"], {"win"}, fixed=True)
    {'win': 2, '<unseen word>': 2}
    """
    if fixed:
        return count_vector([word if word in vocabulary else UNSEEN for word in words])
    return count_vector([word for word in words if word in vocabulary])


def log_score(prior: float, vector: CountVector, log_probabilities: Mapping[str, float]) -> float:
    """Return score(c): the logarithm of the prior times the probability of every word.

    >>> round(log_score(0.5, {"win": 2}, {"win": log(0.1), "lunch": log(0.9)}), 3)
    -5.298
    """
    logs = [x * log_probabilities[word] for word, x in vector.items()]
    return log(prior) + math.fsum(logs)  # fsum rounds only once, so word order cannot matter


def posterior(scores: Mapping[str, float]) -> dict[str, float]:
    """Return P(c|x) from each class's score. If every score is −∞, the classes share equally.

    >>> round(posterior({"spam": -1000, "ham": -1001})["spam"], 3)
    0.731
    """
    evidence = log_sum_exp(scores.values())
    if evidence == -math.inf:
        return dict.fromkeys(scores, 1 / len(scores))
    return {label: math.exp(score - evidence) for label, score in scores.items()}


def posterior_from_ratio(log_ratio: float, classes: Sequence[str] = LABELS) -> dict[str, float]:
    """Return P(c|x) for two classes, from log R = score(spam) − score(ham).

    P(spam|x) is R / (1 + R).

    >>> round(posterior_from_ratio(log(3))["spam"], 3)
    0.75
    """
    odds = math.exp(-abs(log_ratio))  # R or 1/R, whichever is smaller, so it cannot overflow
    less, more = odds / (1 + odds), 1 / (1 + odds)
    positive, negative = classes
    return {positive: more, negative: less} if log_ratio > 0 else {positive: less, negative: more}


def log_coefficient(counts: Collection[int]) -> float:
    """Return log(n! / Π x_w!): in how many orders words with these counts can come.

    It is part of the likelihood, but it is the same for each class, so it cancels in P(c|x).

    >>> round(math.exp(log_coefficient([2, 1])))
    3
    """
    return math.lgamma(sum(counts) + 1) - sum(math.lgamma(x + 1) for x in counts)  # Γ(x+1) = x!


def decide(log_ratio: float, classes: Sequence[str] = LABELS) -> str:
    """Return the likelier of two classes, from log R = score(spam) − score(ham).

    >>> decide(2.5), decide(-2.5), decide(0.0)
    ('spam', 'ham', 'undecided')
    """
    positive, negative = classes
    return winner({positive: log_ratio, negative: 0.0})
