"""Practice for a paper exam. Read question.py, a file of topics, marking.py, then command.py."""
