"""Naive Bayes with few labels. Read self_training.py, active_learning.py, then choosing.py."""
