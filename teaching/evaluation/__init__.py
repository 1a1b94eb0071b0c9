"""How good is a filter? Read scores.py, then statistics.py."""

from teaching.evaluation.scores import Score, count_outcomes

__all__ = ["Score", "count_outcomes"]
