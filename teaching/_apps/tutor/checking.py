"""Checking a learner's functions, one at a time, against the package's."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from random import Random
from types import ModuleType
from typing import Any

from teaching._apps.learners.loading import Function, package_function
from teaching._apps.learners.swap import put
from teaching._apps.learners.table import EXERCISES
from teaching._apps.tutor import first_release
from teaching._apps.tutor.running import MOST_LINES, LearnerRunner, Runner
from teaching._apps.tutor.task import Task
from teaching._apps.tutor.trials import Trial, Trials, described, wrong
from teaching._apps.tutor.verdicts import FAILED, NOT_WRITTEN, PASSED, Verdict

ORDINARY = 0.7  # the mark for a function that is right in every ordinary example
FLAWED = 0.85  # with any fault at all, it gets less than this
NEAR_MISS = 0.3  # one that is wrong in an ordinary example gets less than this
BORROWED = (
    "It calls the package's own version of this function, which earns no marks. Write it out."
)


def mark(trials: Trials) -> float:
    """Return a failed function's mark. A missed edge case costs less than a wrong formula."""
    ordinary = [trial.right for trial in trials if not trial.example.case]
    if not all(ordinary):
        return NEAR_MISS * sum(ordinary) / len(ordinary)
    cases = {trial.example.case for trial in trials}  # the ordinary one stands for doing no harm
    missed = {trial.example.case for trial in wrong(trials)}
    harm = any(trial.right and not trial.passes for trial in trials)
    return FLAWED - (FLAWED - ORDINARY) * (len(missed) + harm) / len(cases)


def compare(learner: Runner, reference: Runner) -> Trials:
    """Run both versions of a function on every example."""
    task, names = reference.task, list(inspect.signature(reference.function).parameters)
    trials, endless = [], False
    for example in task.examples():
        expected = reference.run(example)
        # Once it has been endless, there is no need to wait so long again.
        got = learner.run(example, 2000 + 5 * expected.lines if endless else MOST_LINES)
        endless |= got.error == "Endless"
        trials.append(Trial(task, names, example, expected, got))
    return trials


def judge(name: str, trials: Trials) -> Verdict:
    """Return a function's verdict, with the plainest example that fails."""
    failed = [trial for trial in trials if not trial.passes]
    if not failed:
        return Verdict(name, PASSED, 1.0, printed=trials[0].got.printed)
    if all(trial.got.error == "NotImplementedError" for trial in trials):
        return Verdict(name, NOT_WRITTEN)
    borrowed = [trial for trial in trials if trial.got.error == "Borrowed"]
    shown = (borrowed or wrong(trials) or failed)[0]
    earned, diagnosis = (0.0, BORROWED) if borrowed else (mark(trials), None)
    return Verdict(name, FAILED, earned, described(name, shown), diagnosis, shown.got.printed)


class Checker:
    """Checks the functions that a learner has written in a module, for one exercise.

    Until a function has passed, the others call the package's version in its place. So one that is
    wrong, or not yet written, costs its own mark and no other.
    """

    def __init__(
        self, exercise: str, module: ModuleType, functions: Mapping[str, Function], seed: int
    ) -> None:
        self.names, self.module, self.functions = EXERCISES[exercise].names, module, functions
        catalogue = import_module(f"teaching._apps.tutor.tasks.{exercise}")
        self.tasks: dict[str, Task] = catalogue.tasks(Random(seed))
        self.passed: set[str] = set()
        # The names that an example may use. In `theirs`, the classes are the learner's copies.
        self.ours: dict[str, Any] = {}
        for home in EXERCISES[exercise].functions:
            self.ours |= vars(import_module(f"teaching.{home}"))
        classes = {n: c for n, c in vars(module).items() if isinstance(c, type) and n in self.ours}
        self.theirs = self.ours | classes

    @contextmanager
    def lending(self, *names: str) -> Iterator[None]:
        """Put the package's version of some functions in the learner's module."""
        with ExitStack() as undo:
            for name in names:
                holder, _, short = name.rpartition(".")
                if not holder:
                    put(undo, self.module, name, package_function(name))
                elif self.theirs[holder] is not self.ours[holder]:
                    put(undo, self.theirs[holder], short, vars(self.ours[holder])[short])
            yield

    @contextmanager
    def whole_classes(self) -> Iterator[None]:
        """Lend what is missing to a class of which the learner has written only some methods."""
        with ExitStack() as undo:
            for holder in dict.fromkeys(name.split(".")[0] for name in self.names if "." in name):
                theirs = self.theirs[holder]
                for ours in self.ours[holder].__mro__[:-1]:
                    for key, value in vars(ours).items():
                        has = any(key in vars(base) for base in theirs.__mro__[:-1])
                        if not has and (key[0] != "_" or inspect.isfunction(value)):
                            put(undo, theirs, key, value)
            yield

    def runners(self, name: str, task: Task, ours: dict[str, Any]) -> tuple[Runner, Runner]:
        """Return the runners of the learner's version and the package's."""
        reference = Runner(task, package_function(name), ours)
        lent = map(package_function, self.unproven(name))
        # An example may use a method to build its object, as LinkedList([1, 2]) uses `append`.
        building = partial(self.lending, name)
        return LearnerRunner(
            reference, self.functions[name], self.theirs, lent, building
        ), reference

    def unproven(self, name: str) -> list[str]:
        """Return the exercise's other functions that have not passed."""
        return [other for other in self.names if other != name and other not in self.passed]

    def check(self, name: str) -> Verdict:
        """Return a function's final verdict."""
        return list(self.verdicts(name))[-1]

    def verdicts(self, name: str) -> Iterator[Verdict]:
        """Yield a function's verdict, and yield it again as the search for a diagnosis goes on."""
        if name not in self.functions:
            yield Verdict(name, NOT_WRITTEN)
            return
        task, ours = self.tasks[name], self.ours
        dated = name in first_release.USERS and not hasattr(self.theirs["Gradient"], "rows")
        if dated:
            task = self.tasks.get(f"{name} of terms", task)
            ours = ours | {"Gradient": first_release.Gradient}
        with self.whole_classes(), self.lending(*self.unproven(name)):
            learner, reference = self.runners(name, task, ours)
            trials = compare(learner, reference)
            verdict = judge(name, trials)
            if verdict.status == PASSED:
                self.passed.add(name)
                verdict = verdict._replace(note=first_release.NOTE if dated else "")
            yield verdict
            if verdict.status != FAILED or verdict.diagnosis:
                return
            if dated and self.suits_todays_gradient(name):
                yield verdict._replace(diagnosis=first_release.OLD_CLASS)
                return
            from teaching._apps.tutor.diagnosis import (
                Diagnosis,  # here, since right answers need none
            )

            for account in Diagnosis(learner, reference, trials).accounts():
                yield verdict._replace(diagnosis=account)

    def suits_todays_gradient(self, name: str) -> bool:
        """Say whether a function would pass if its file did not have the first release's class."""
        learner, reference = self.runners(name, self.tasks[name], self.ours)
        learner.scope = self.theirs | {"Gradient": self.ours["Gradient"]}
        with ExitStack() as undo:
            put(undo, self.module, "Gradient", self.ours["Gradient"])
            return all(trial.passes for trial in compare(learner, reference))
