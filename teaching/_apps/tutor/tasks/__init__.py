"""The examples. Each exercise has a file of the same name here."""
