"""Learning from messages that have no labels, by letting the model supply them.

Some courses call this "label propagation". It is what other libraries call self-training, and not
their method of that name, which spreads labels along a graph of similar examples.

Nothing here is given the pool's true labels, so nothing here can use them.
"""

import math
from collections.abc import Iterable, Sequence

from teaching.classifier import UNDECIDED, Words
from teaching.errors import check_words
from teaching.logarithms import log_sum_exp
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.counts import Counts
from teaching.naive_bayes.formulas import decide, posterior_from_ratio
from teaching.text.vectors import count_vector


def self_train(
    model: NaiveBayes, pool: Iterable[Words], confidence: float = 0.5, rounds: int = 1
) -> NaiveBayes:
    """Add pool messages under their predicted labels, the surest first, a portion in each round.

    Each round ranks the waiting messages by |log R|, from `model.log_ratio(words)`, largest first.
    It takes their number divided by the rounds left, rounded up. A message goes back to wait if it
    is undecided (a tie, or no known word), or if its class has a posterior below `confidence`.
    Messages with no words are left out.

    Each round ends with a new model, `model.refitted(model.counts.plus(messages, labels))`, which
    predicts for the next round. The last one is returned.
    """
    classes = model.two_classes("self-training")
    waiting = [words for words in map(check_words, pool) if words]
    for rounds_left in range(rounds, 0, -1):
        ranked = [(model.log_ratio(words), words) for words in waiting]
        ranked.sort(key=lambda pair: -abs(pair[0]))
        portion = math.ceil(len(ranked) / rounds_left)
        waiting = [words for _, words in ranked[portion:]]
        added, labels = [], []
        for log_ratio, words in ranked[:portion]:
            label = decide(log_ratio, classes) if model.can_score(words) else UNDECIDED
            if label != UNDECIDED and posterior_from_ratio(log_ratio, classes)[label] >= confidence:
                added.append(words)
                labels.append(label)
            else:
                waiting.append(words)
        model = model.refitted(model.counts.plus(added, labels))
    return model


def expectation_maximisation(model: NaiveBayes, pool: Iterable[Words], steps: int) -> NaiveBayes:
    """Self-train softly: a message that is 70% likely to be spam counts as 0.7 spam and 0.3 ham.

    First refit the model with the pool's words in its vocabulary (`model.counts._replace`). Each
    step then finds P(spam|x) for every pool message, even an empty one. It refits on the labelled
    messages' own counts `plus_fractions` of the pool's count vectors, so fractions never pile up.
    """
    classes = model.two_classes("EM")
    pool = [check_words(words) for words in pool]
    vectors = [count_vector(words) for words in pool]
    labelled = model.counts._replace(vocabulary=model.counts.vocabulary.union(*pool))
    model = model.refitted(labelled)
    for _ in range(steps):
        # Expectation: how far is each message spam? Maximisation: count again, with those shares.
        chances = [posterior_from_ratio(model.log_ratio(words), classes) for words in pool]
        spam_shares = [chance[classes[0]] for chance in chances]
        model = model.refitted(labelled.plus_fractions(vectors, spam_shares, classes))
    return model


def em_objective(model: NaiveBayes, labelled: Counts, pool: Sequence[Words]) -> float:
    """Return what no step of EM can lower: the log-likelihood of all the data, plus α·Σ log p."""
    total = sum(log_sum_exp(model.scores(words).values()) for words in pool)
    for label in model.classes:  # the labelled messages and the smoothing, gathered word by word
        total += labelled.messages[label] * math.log(model.priors[label])
        for word, log_p in model.logs[label].items():
            total += (labelled.words[label].get(word, 0) + model.alpha) * log_p
    return total
