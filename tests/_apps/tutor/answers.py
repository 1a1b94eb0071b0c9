"""Putting a function's body into its exercise's skeleton, and checking that in this process."""

import ast
import textwrap
from pathlib import Path

from teaching._apps.learners.loading import Solution, definitions
from teaching._apps.learners.skeleton import skeleton
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor.checking import Checker

SOLUTIONS = Path(__file__).parents[2] / "solutions"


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
