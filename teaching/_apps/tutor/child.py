"""The process that runs a learner's file. It writes a line of JSON for each thing that it finds.

Its arguments are the file, the seed, the seconds to allow, and the verdicts that are known already.
"""

import ast
import faulthandler
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from teaching._apps.learners.limits import confine
from teaching._apps.learners.loading import Solution, SolutionError, parse, read_source
from teaching._apps.tutor.checking import Checker
from teaching._apps.tutor.running import Printed
from teaching._apps.tutor.verdicts import PASSED

MOST_MEMORY = 2 * 2**30
IMPORTING = 30.0  # seconds


def import_libraries(tree: ast.Module) -> None:
    """Import all that a file does, so that a slow library is never taken for a stuck function."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = getattr(node, "module", None)
            for name in [origin] if origin else [alias.name for alias in node.names]:
                with suppress(Exception, SystemExit):  # it will fail again, on the learner's line
                    import_module(name)


def main(path: str, seed: int, patience: float, known: dict[str, str]) -> None:
    """Check each function that has no verdict yet."""
    channel = os.fdopen(os.dup(1), "w")
    for stream in 1, 2:  # nothing that the learner's code writes can pass for a message
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    confine(MOST_MEMORY)

    def send(seconds: float = patience, **message: Any) -> None:
        """Report, and set a timer that needs no help from Python to say where it is, and exit."""
        print(json.dumps(message), file=channel, flush=True)
        faulthandler.dump_traceback_later(seconds, exit=True, file=channel)

    printed = Printed()
    try:
        send(IMPORTING)
        import_libraries(parse(read_source(Path(path)), Path(path)))
        send(patience)
        with redirect_stdout(printed), redirect_stderr(printed):
            solution = Solution(path)
    except SolutionError as error:
        send(error=str(error), printed=printed.getvalue())
        return
    send(IMPORTING, exercise=solution.exercise, printed=printed.getvalue())
    checker = Checker(solution.exercise, solution.module, solution.functions, seed)
    checker.passed = {name for name, status in known.items() if status == PASSED}
    for name in checker.names:
        if name not in known:
            send(started=name)
            for verdict in checker.verdicts(name):
                send(2 * patience, verdict=verdict)
    send(finished=True)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
    os._exit(0)  # and do not wait for any thread that the learner's code has started
