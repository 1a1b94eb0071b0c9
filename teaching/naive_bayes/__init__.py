"""Multinomial naive Bayes. Read counts.py, formulas.py, then model.py."""

from teaching.naive_bayes.model import NaiveBayes

__all__ = ["NaiveBayes"]
