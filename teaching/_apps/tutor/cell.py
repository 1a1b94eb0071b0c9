"""Checking functions that have no file, in this very process."""

import inspect
from contextlib import ExitStack
from typing import Any

from teaching._apps.learners.loading import function_in, package_function
from teaching._apps.learners.swap import put
from teaching._apps.learners.table import EXERCISES, HOMES
from teaching._apps.tutor.checking import Checker
from teaching._apps.tutor.feedback import as_results, feedback, tally
from teaching._apps.tutor.verdicts import Marked
from teaching._support.report import Report
from teaching.errors import UserError


class Checked(Report):
    """The tutor's feedback. A notebook shows it, and so does `print`."""

    def __init__(self, marked: Marked) -> None:
        super().__init__(marked.file, *feedback(marked))
        self.results = as_results(marked)
        self.passed, self.mark, self.tally = marked.passed, marked.mark, tally(marked)

    def __repr__(self) -> str:
        return f"<Checked {self.title}: {self.tally}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Names:
    """Passes for a module. Its attributes are the entries of a dict, and not a copy of them."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.__dict__ = names


def check(*written: Any, seed: int = 0) -> Checked:
    """Check functions or classes that were written in a notebook, or at Python's prompt.

    They are known by their names.

    >>> def relu(z):
    ...     return max(z, 0)
    >>> check(relu)
    <Checked relu: 1 passed; mark 100%>
    """
    given: Any = Names({getattr(thing, "__name__", repr(thing)): thing for thing in written})
    functions = {name: f for name in HOMES if callable(f := function_in(given, name))}
    unknown = set(vars(given)) - {name.split(".")[0] for name in functions}
    if unknown or not functions:
        raise UserError(
            f"no exercise asks for {', '.join(sorted(unknown)) or 'nothing'}. Give a function, or "
            "the class of a method, under the name that it has in the exercise."
        )
    for name, function in functions.items():
        if function is package_function(name):
            raise UserError(f"that is the package's own {name}. Write yours, and check that.")
    first = inspect.unwrap(next(iter(functions.values())))
    module: Any = Names(getattr(first, "__globals__", {}))
    verdicts, exercises = [], [e for e in EXERCISES if functions.keys() & EXERCISES[e].names]
    with ExitStack() as undo:
        for name, thing in vars(given).items():
            put(undo, module, name, thing)
        for exercise in exercises:
            checker = Checker(exercise, module, functions, seed)
            verdicts += [checker.check(name) for name in checker.names if name in functions]
    return Checked(Marked(", ".join(vars(given)), exercises[0], verdicts))
