"""The tutor: it compares a learner's functions with the package's, and explains the difference.

Read it in this order:

1. What is asked: task.py, and one file of tasks/.
2. Is it right? values.py, running.py, trials.py, checking.py and verdicts.py.
3. Why not? diagnosis.py, which chooses among catalogue.py, symptoms.py, differences.py, edits.py
   and patterns.py.
4. The ways in and out: __main__.py, process.py and child.py for files, cell.py for a notebook, and
   feedback.py.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teaching._apps.tutor.cell import Checked


def check(*written: Any, seed: int = 0) -> "Checked":
    """Check functions or classes that were written in a notebook, or at Python's prompt.

    >>> def relu(z):
    ...     return max(z, 0)
    >>> check(relu)
    <Checked relu: 1 passed; mark 100%>
    """
    from teaching._apps.tutor.cell import (
        check_here,  # here, so that the command does not wait for it
    )

    return check_here(written, seed)
