"""The examples and the known mistakes. Each exercise has a file of the same name here."""
