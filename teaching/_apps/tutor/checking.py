"""Checking a learner's functions, one at a time, against the package's."""

import builtins
import inspect
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from importlib import import_module
from random import Random
from types import ModuleType

from teaching._apps.learners.loading import Function, package_function
from teaching._apps.learners.swap import graft, lend, put, stand_in
from teaching._apps.learners.table import EXERCISES, home_of
from teaching._apps.tutor.course import where_to_read
from teaching._apps.tutor.diagnosis import Diagnosis
from teaching._apps.tutor.running import MOST_LINES, Caller, LearnerCaller
from teaching._apps.tutor.task import Example, Task
from teaching._apps.tutor.trials import Trial, Trials, described, tolerance_for, wrong
from teaching._apps.tutor.verdicts import CUT_SHORT, FAILED, NOT_WRITTEN, PASSED, Verdict

ORDINARY = 0.7  # the mark for a function that is right in every ordinary example
FLAWED = 0.85  # with any fault at all, it gets less than this
NEAR_MISS = 0.3  # one that is wrong in an ordinary example, or does harm, gets this at most
BORROWED = (
    "It calls the package's own version of this function, which earns no marks. Write it out."
)


def draw(exercise: str, seed: int) -> dict[str, Task]:
    """Return the task for each function of an exercise."""
    tasks: dict[str, Task] = {}
    import_module(f"teaching._apps.tutor.tasks.{exercise}").add_tasks(tasks, Random(seed))
    return tasks


def mark(trials: Trials) -> float:
    """Return a failed function's mark. Rounding or an edge case costs less than a wrong formula."""
    ordinary = [trial.right for trial in trials if trial.ordinary]
    if not all(ordinary) or any(trial.changed or not trial.steady for trial in trials):
        return NEAR_MISS * sum(ordinary) / len(ordinary)
    missed = {trial.example.case for trial in wrong(trials)}
    blemish = any(trial.right and not trial.passes for trial in trials)  # it is rounded, or slow
    return FLAWED - (FLAWED - ORDINARY) * (len(missed) + blemish) / (len(trials[0].task.edges) + 1)


def compare(learner: Caller, reference: Caller, examples: Iterable[Example]) -> Trials:
    """Run both versions of a function on some examples."""
    task, names = reference.task, list(inspect.signature(reference.function).parameters)
    expected = {example: reference.expect(example) for example in examples}
    got, endless = [], False
    with learner.in_place():
        for example, right in expected.items():
            # Once it has been endless, there is no need to wait so long again.
            got.append(learner.run(example, 2000 + 5 * right.lines if endless else MOST_LINES))
            endless |= got[-1].error == "Endless"
    tolerance = tolerance_for([outcome.value for outcome in got])
    return [Trial(task, names, *pair, own, tolerance) for pair, own in zip(expected.items(), got)]


def nobody_answers(prompt: object = "") -> str:
    """Stand in for `input`, which in a notebook would wait."""
    raise EOFError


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
        self.tasks = draw(exercise, seed)
        self.more_tasks = cache(lambda: [draw(exercise, seed + n) for n in (1, 2)])
        self.passed: set[str] = set()
        self.exercise = exercise
        # The names that an example may use.
        self.scope = {k: v for name in self.names for k, v in vars(home_of(name)).items()}

    @contextmanager
    def learners_code(self, name: str) -> Iterator[None]:
        """Let one function, and those that have passed, be the learner's inside the block."""
        with ExitStack() as undo:
            put(undo, builtins, "input", nobody_answers)
            graft(undo, self.module, self.exercise)
            lend(undo, self.module, set(self.names) - self.passed - {name})
            for other in self.passed - {name}:
                if "." in other:
                    stand_in(undo, other, self.functions[other])
            yield

    def callers(self, name: str) -> tuple[Caller, Caller]:
        """Return the callers of the learner's version of a function and of the package's."""
        reference = Caller(self.tasks[name], package_function(name), self.scope)
        others = [package_function(other) for other in self.names if other != name]
        in_place = partial(self.learners_code, name)
        return LearnerCaller(name, reference, self.functions[name], others, in_place), reference

    def judge(self, name: str) -> Verdict:
        """Return a function's verdict. If it fails, `diagnose` may then say why."""
        if name not in self.functions:
            return Verdict(name, NOT_WRITTEN)
        verdict = judge(name, compare(*self.callers(name), self.tasks[name].examples()))
        if verdict.status == PASSED:
            self.passed.add(name)
        return verdict

    def more_examples(self, name: str) -> list[Example]:
        """Return a function's examples, and then the ordinary ones of other seeds."""
        task, more = self.tasks[name], [tasks[name] for tasks in self.more_tasks()]
        return [*task.examples(), *(e for t in more for e in t.examples() if e.case not in t.edges)]

    def diagnose(self, verdict: Verdict) -> Verdict:
        """Add a diagnosis. It rests on more examples, so that few mistakes match by chance."""
        if verdict.status != FAILED or verdict.diagnosis:
            return verdict
        name = verdict.name
        callers = self.callers(name)
        trials = compare(*callers, self.more_examples(name))
        diagnosis = Diagnosis(name, *callers, trials)
        text = diagnosis.text()
        notes = [CUT_SHORT] * diagnosis.search.cut_short + ([] if text else [where_to_read(name)])
        return verdict._replace(diagnosis=text, note=" ".join(notes))

    def check(self, name: str) -> Verdict:
        """Return a function's verdict, with its diagnosis."""
        return self.diagnose(self.judge(name))
