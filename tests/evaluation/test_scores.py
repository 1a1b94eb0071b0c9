import math
import statistics
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.evaluation import ConfusionMatrix, Score, scores
from teaching.evaluation.statistics import mcnemar, precision_recall_curve, wilson_interval
from teaching.experiments.sections import score_json
from tests.strategies import close_to, labels

some_scores = st.builds(Score, *[st.integers(0, 4)] * 6)
verdicts = st.sampled_from([SPAM, HAM, UNDECIDED])
NOTHING_CALLED_SPAM, NO_SPAM, NOTHING = Score(0, 0, 1, 1), Score(0, 1, 0, 1), Score(0, 0, 0, 0)


def outcomes(score):
    """Return the true and the predicted label of each message."""
    cells = (SPAM, SPAM), (HAM, SPAM), (SPAM, HAM), (HAM, HAM), (SPAM, UNDECIDED), (HAM, UNDECIDED)
    return [cell for cell, count in zip(cells, score) for _ in range(count)]


def mean(values):
    return statistics.fmean(values) if values else None


@given(pairs=st.lists(st.tuples(labels, verdicts), max_size=8))
def test_each_message_is_counted_in_its_own_cell(pairs):
    cells = (SPAM, SPAM), (HAM, SPAM), (SPAM, HAM), (HAM, HAM), (SPAM, UNDECIDED), (HAM, UNDECIDED)
    got = scores.count_outcomes([a for a, _ in pairs], [p for _, p in pairs])
    assert got == Score(*map(pairs.count, cells))


@given(score=some_scores)
@example(score=NOTHING)
def test_accuracy_is_the_share_of_all_messages_that_are_right(score):
    assert scores.accuracy(score) == close_to(mean([a == p for a, p in outcomes(score)]))


@given(score=some_scores)
@example(score=NOTHING_CALLED_SPAM)
def test_precision_looks_at_the_messages_called_spam(score):
    assert scores.precision(score) == close_to(
        mean([a == p for a, p in outcomes(score) if p == SPAM])
    )


@given(score=some_scores)
@example(score=NO_SPAM)
def test_recall_looks_at_the_messages_that_are_spam(score):
    assert scores.recall(score) == close_to(mean([a == p for a, p in outcomes(score) if a == SPAM]))


@given(score=some_scores)
@example(score=NOTHING)
@example(score=NOTHING_CALLED_SPAM)
def test_the_f_score_is_the_harmonic_mean(score):
    tp, fp, fn = score.tp, score.fp, score.fn + score.undecided_spam
    expected = 0 if fp or fn else None
    if tp:
        expected = statistics.harmonic_mean([tp / (tp + fp), tp / (tp + fn)])
    assert scores.f_score(score) == close_to(expected)


@given(score=some_scores)
@example(score=NOTHING_CALLED_SPAM)
def test_mcc_is_the_correlation_of_the_labels(score):
    actual = [a == SPAM for a, _ in outcomes(score)]
    predicted = [(a == SPAM) == (a == p) for a, p in outcomes(score)]  # undecided is wrong
    varied = len(set(actual)) == len(set(predicted)) == 2
    assert scores.mcc(score) == close_to(
        statistics.correlation(actual, predicted) if varied else None
    )


def test_an_undecided_message_is_not_right_in_any_rate():
    predicted = [SPAM] * 3 + [HAM] * 2 + [UNDECIDED] * 5 + [SPAM] + [HAM] * 4 + [UNDECIDED] * 6
    matrix = ConfusionMatrix([SPAM] * 10 + [HAM] * 11, predicted, (SPAM, HAM))
    score = matrix.score(SPAM)
    assert score == Score(tp=3, fp=1, fn=2, tn=4, undecided_spam=5, undecided_ham=6)
    assert (score.right, score.errors, score.undecided, score.messages) == (7, 14, 11, 21)
    rates = {"accuracy": 7 / 21, "precision": 0.75, "recall": 0.3, "f_score": 6 / 14}
    assert score_json(matrix) == {
        "tp": 3,
        "fp": 1,
        "fn": 2,
        "tn": 4,
        "undecided": 11,
        **rates,
    }


def test_a_missing_prediction_is_an_error():
    with pytest.raises(ValueError, match="shorter"):
        scores.count_outcomes([SPAM, HAM], [SPAM])


@given(st.lists(st.tuples(labels, verdicts, verdicts), min_size=1, max_size=10))
def test_mcnemars_p_is_the_share_of_coin_tosses_at_least_as_lopsided(rows):
    first, second, p_value = mcnemar(*zip(*rows))
    assert first == sum(a == y and b != y for y, a, b in rows)
    assert second == sum(b == y and a != y for y, a, b in rows)
    tosses = product((1, -1), repeat=first + second)
    assert p_value == pytest.approx(mean([abs(sum(t)) >= abs(first - second) for t in tosses]))


def test_mcnemar_with_thousands_of_disagreements():
    first, second = [SPAM] * 1500 + [HAM] * 1400, [HAM] * 1500 + [SPAM] * 1400
    assert mcnemar([SPAM] * 2900, first, second).p_value == pytest.approx(0.066, abs=0.001)


@given(st.floats(0, 1), st.integers(1, 10_000))
def test_each_end_of_wilsons_interval_is_196_standard_errors_away(share, messages):
    low, high = wilson_interval(share, messages)
    assert 0 <= low < high <= 1
    for end in low, high:
        error = math.sqrt(end * (1 - end) / messages)
        assert abs(end - share) == pytest.approx(1.96 * error, abs=1e-7)


@given(st.lists(st.tuples(labels, st.sampled_from([0.0, 0.3, 0.6, 1.0])), min_size=1))
def test_the_curve_has_the_scores_of_each_threshold(pairs):
    actual, values = zip(*pairs)
    expected = []
    for threshold in sorted(set(values), reverse=True):
        score = scores.count_outcomes(actual, [SPAM if v >= threshold else HAM for v in values])
        expected += [(scores.recall(score), scores.precision(score))] * bool(score.tp)
    assert precision_recall_curve(actual, values) == expected
