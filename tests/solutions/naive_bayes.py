"""An independent solution to the naive Bayes exercise."""

import math

from teaching.classifier import HAM, SPAM
from teaching.logarithms import log
from teaching.naive_bayes.formulas import UNSEEN


def log_sum_exp(logs):
    result = -math.inf
    for x in sorted(logs):
        if x != -math.inf:
            result = x + math.log(1 + math.exp(result - x))
    return result


def prior(counts, label):
    return counts.messages[label] / (counts.messages[HAM] + counts.messages[SPAM])


def word_probabilities(words, counts, label, alpha, dictionary_size):
    if dictionary_size is None:
        dictionary_size = len(counts.vocabulary)
    bottom = alpha * dictionary_size + counts.total(label)
    result = {}
    for word in words:
        top = alpha + counts.words[label].get(word, 0)
        result[word] = 0 if bottom == 0 else top / bottom
    return result


def message_vector(words, vocabulary, fixed):
    vector = {}
    unseen = 0
    for word in words:
        if word in vocabulary:
            vector[word] = vector.get(word, 0) + 1
        else:
            unseen += 1
    if fixed and unseen > 0:
        vector[UNSEEN] = unseen
    return vector


def log_score(prior, vector, log_probabilities):
    total = 0
    for word in sorted(vector, reverse=True):
        total += log_probabilities[word] * vector[word]
    return total + log(prior)


def posterior(scores):
    bottom = log_sum_exp(list(scores.values()))
    result = {}
    for label in sorted(scores):
        if bottom == -math.inf:
            result[label] = 1 / len(scores)
        else:
            result[label] = math.exp(scores[label] - bottom)
    return result


def log_factorial(n):
    total = 0
    for i in range(2, n + 1):
        total += math.log(i)
    return total


def log_coefficient(counts):
    result = log_factorial(sum(counts))
    for count in counts:
        result -= log_factorial(count)
    return result
