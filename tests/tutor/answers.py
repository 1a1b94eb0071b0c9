"""Putting a function's body into its exercise's skeleton, and checking that in this process."""

import ast
import textwrap
from pathlib import Path

from teaching.solutions.loading import Solution, definitions
from teaching.solutions.skeleton import skeleton
from teaching.solutions.table import EXERCISES
from teaching.tutor.checking import Checker

SOLUTIONS = Path(__file__).parent.parent / "solutions"


def filled(name, body):
    exercise = next(exercise for exercise in EXERCISES if name in EXERCISES[exercise].names)
    source = skeleton(exercise)
    blank = dict(definitions(ast.parse(source)))[name].body[-1]
    lines = source.split("\n")
    lines[blank.lineno - 1] = textwrap.indent(body, " " * blank.col_offset)
    return "\n".join(lines) + "\nimport math, re\n"


def verdicts(path, seed=0):
    solution = Solution(path)
    checker = Checker(solution.exercise, solution.module, solution.functions, seed)
    return {name: checker.check(name) for name in checker.names}
