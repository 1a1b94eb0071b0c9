"""A learner's own code. Read table.py, skeleton.py, loading.py, then swap.py.

While it runs, answers.py checks what it returns, watchdog.py ends it if it is stuck, and blame.py
finds the line at fault. section.py sets its results beside the package's.
"""
