"""How good is a filter? Read scores.py, validation.py, statistics.py, then confusion.py."""

from teaching.evaluation.confusion import ConfusionMatrix
from teaching.evaluation.scores import Score, count_outcomes
from teaching.evaluation.validation import cross_validate, evaluate

__all__ = ["ConfusionMatrix", "Score", "count_outcomes", "cross_validate", "evaluate"]
