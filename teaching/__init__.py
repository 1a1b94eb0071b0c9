"""Spam filtering in plain Python, written to be read beside lecture notes."""
