"""The public name for a tokeniser and a model together: text in, label out."""

from teaching._support.filter import SpamFilter

__all__ = ["SpamFilter"]
