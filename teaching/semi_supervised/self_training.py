"""Learning from messages that have no labels, by letting the model supply them.

Some courses call this "label propagation". It is what other libraries call self-training, and not
their method of that name, which spreads labels along a graph of similar examples.

Nothing here is given the pool's true labels, so nothing here can use them.
"""

import math
from collections.abc import Sequence

from teaching.classifier import LABELS, UNDECIDED, Words
from teaching.logarithms import log_sum_exp
from teaching.mlp.activations import sigmoid
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts


def self_train(
    model: NaiveBayes, pool: Sequence[Words], confidence: float = 0.5, rounds: int = 1
) -> NaiveBayes:
    """Add pool messages under their predicted labels, the surest first, a portion in each round.

    A message is left out while it is undecided, or its class's posterior is below `confidence`.
    """
    waiting = [words for words in pool if words]
    for rounds_left in range(rounds, 0, -1):
        ranked = sorted(waiting, key=lambda words: -abs(model.log_ratio(words)))
        portion = math.ceil(len(ranked) / rounds_left)
        added, labels, waiting = [], [], ranked[portion:]
        for words in ranked[:portion]:
            label = model.label(words)
            # With two classes, P(spam|x) = R / (1 + R), which is the sigmoid of log R.
            if label != UNDECIDED and sigmoid(abs(model.log_ratio(words))) >= confidence:
                added.append(words)
                labels.append(label)
            else:
                waiting.append(words)
        model = model.refitted(model.counts.plus(added, labels))
    return model


def expectation_maximisation(model: NaiveBayes, pool: Sequence[Words], steps: int) -> NaiveBayes:
    """Self-train softly: a message that is 70% likely to be spam counts as 0.7 spam and 0.3 ham."""
    labelled = model.counts._replace(vocabulary=model.counts.vocabulary.union(*pool))
    model = model.refitted(labelled)
    for _ in range(steps):
        spam_shares = [sigmoid(model.log_ratio(words)) for words in pool]  # expectation
        model = model.refitted(labelled.plus_fractions(pool, spam_shares))  # maximisation
    return model


def em_objective(model: NaiveBayes, labelled: Counts, pool: Sequence[Words]) -> float:
    """Return what no step of EM can lower: the log-likelihood of all the data, plus α·Σ log p."""
    total = sum(log_sum_exp(model.scores(words).values()) for words in pool)
    for label in LABELS:
        total += labelled.messages[label] * math.log(model.priors[label])
        for word, log_p in model.logs[label].items():
            total += (labelled.words[label].get(word, 0) + model.alpha) * log_p
    return total
