"""Telling a learner which of their functions run, and why any others do not."""

import ast
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from teaching._apps.lab.markup import Html, tag
from teaching._apps.learners.loading import Solution
from teaching._apps.learners.swap import Use
from teaching._apps.learners.table import HOMES


def slips(solution: Solution) -> Iterator[str]:
    """Yield a sentence on each function that the learner has written, but that cannot run."""
    yield from solution.notes
    others = {n.rpartition(".")[2].strip("_"): n for n in solution.definitions if n not in HOMES}
    for name in solution.not_written:
        node = solution.definitions.get(name)
        close = get_close_matches(name.rpartition(".")[2].strip("_"), others, 1, cutoff=0.75)
        if node and len(node.body) > 1 + bool(ast.get_docstring(node)):
            line = node.body[-1].lineno
            yield f"Your {name} does not run: delete `raise NotImplementedError` on line {line}."
        elif close and not node:
            yield f"Your {others[close[0]]} does not run. Did you mean {name}?"
    for name in solution.strays:
        yield f"Your {name} does not run: it is part of another exercise. Give it its own file."


def use_of(solutions: Sequence[Solution], ran: Collection[str]) -> Html | None:
    """Return which of the learner's functions went into what is on the page, if they gave any."""
    use, files = Use.of(solutions, ran), ", ".join(solution.path.name for solution in solutions)
    said = f"Your code in {files} that has run here: {', '.join(use.used) or 'none'}. "
    said += f"Yours that has not: {', '.join(use.unused)}. " * bool(use.unused)
    warnings = [tag("p.slip", slip) for solution in solutions for slip in slips(solution)]
    whole = tag("div.use", tag("p", said, "The rest is the package's."), warnings)
    return whole if solutions else None
