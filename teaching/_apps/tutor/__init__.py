"""The tutor: it compares a learner's functions with the package's, and explains the difference.

Read it in this order:

1. What is asked: task.py, and one file of tasks/.
2. Is it right? values.py, running.py, trials.py, checking.py and verdicts.py.
3. Why not? diagnosis.py. It asks search.py for a wrong version, out of catalogue.py and
   changes.py, that gives the same answers. Then come symptoms.py, patterns.py and clues.py.
4. The ways in and out: command.py, submissions.py and process.py for files, cell.py for a notebook,
   and feedback.py and marking.py.
"""
