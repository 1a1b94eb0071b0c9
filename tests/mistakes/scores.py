import math

from teaching.evaluation.scores import count_outcomes, precision, rate, recall
from tests.mistakes import mistake


@mistake(13, "count_outcomes")
def swaps_false_positives_and_false_negatives(actual, predicted):
    """Positive means "called spam". A false positive is ham that the filter blocked."""
    score = count_outcomes(actual, predicted)
    return score._replace(fp=score.fn, fn=score.fp)


@mistake(13, "precision")
def computes_recall_for_precision(score):
    """Precision divides by all that was called spam: tp + fp."""
    return rate(score.tp, score.tp + score.fn)


@mistake(13, "recall")
def computes_precision_for_recall(score):
    """Recall divides by all that really is spam: tp + fn."""
    return rate(score.tp, score.tp + score.fp)


@mistake(14, "precision", any_part=True)
def divides_by_zero_when_nothing_is_called_spam(score):
    """A filter may call nothing spam. Its precision is then undefined: return None."""
    return score.tp / (score.tp + score.fp)


@mistake(14, "recall", any_part=True)
def divides_by_zero_when_there_is_no_spam(score):
    """A test set may hold no spam. Recall is then undefined: return None."""
    return score.tp / (score.tp + score.fn)


@mistake(14, "f_score", any_part=True)
def divides_by_zero_when_no_spam_is_caught(score):
    """With no true positive, precision and recall are 0 or undefined. Treat that case first."""
    p, r = score.tp / (score.tp + score.fp), score.tp / (score.tp + score.fn)
    return 2 * p * r / (p + r)


@mistake(14, "mcc", any_part=True)
def divides_by_zero_when_the_labels_do_not_vary(score):
    """Any of the four sums under the root can be 0. MCC is then undefined: return None."""
    tp, fp, fn, tn = score[:4]
    return (tp * tn - fp * fn) / math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))


@mistake(14, "accuracy", any_part=True)
def divides_by_zero_when_nothing_is_decided(score):
    """Every message may be undecided. Accuracy is then undefined: return None."""
    return (score.tp + score.tn) / sum(score[:4])


@mistake(14, "f_score")
def uses_an_undefined_rate(score):
    """With no true positive, precision and recall are 0 or None. Treat that case first."""
    return 2 * precision(score) * recall(score) / (precision(score) + recall(score))


@mistake(15, "f_score")
def takes_the_arithmetic_mean(score):
    """That gives at least 50% to a filter that blocks everything. Use 2PR / (P + R)."""
    if not score.tp:
        return 0 if score.fp or score.fn else None
    return (precision(score) + recall(score)) / 2
