"""The five views. Each turns the state of its controls into HTML, by running the real code."""
