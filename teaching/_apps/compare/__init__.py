"""Every model on the same splits. Read runs.py, then findings.py."""
