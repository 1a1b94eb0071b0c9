"""Naming mistakes by making them: a search for the wrong version that answers as a learner's."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import combinations
from typing import Any

from teaching._apps.learners.equality import same
from teaching._apps.learners.swap import stand_in
from teaching._apps.tutor.catalogue import mistakes, wrong_version
from teaching._apps.tutor.changes import Change, general_changes
from teaching._apps.tutor.running import Caller
from teaching._apps.tutor.trials import Trial, Trials, answered, variety, wrong
from teaching._apps.tutor.values import Raised, bare

Version = tuple[Change, ...]  # the package's function, with these changes
BUDGET = 400_000  # lines and calls: about half a second, and the same on every machine
# A learner often writes these again inside another function, and makes the same mistakes there.
WRITTEN_AGAIN = {
    "NaiveBayes.probabilities": "word_probabilities",
    "NaiveBayes.scores": "log_score",
    "NaiveBayes.learn": "Counts.plus",
}
UNUSABLE = Raised("Unusable", "", None)


def compatible(version: Version) -> bool:
    """Say whether some changes may be made together. Of each general kind, one may."""
    general = [change for change in version if not change.recipe]
    kinds = {change.answer is None for change in general}
    return len({change.advice for change in version}) == len(version) and len(general) == len(kinds)


class Search:
    """Runs wrong versions of one function, and holds their answers against the learner's."""

    def __init__(self, name: str, reference: Caller, trials: Trials) -> None:
        self.name, self.reference, self.trials = name, reference, trials
        arguments = reference.arguments(trials[0].example)
        self.changes = [Change(advice, recipe) for advice, recipe in mistakes(name)]
        if inner := WRITTEN_AGAIN.get(name):
            self.changes += [Change(advice, recipe, inner) for advice, recipe in mistakes(inner)]
        self.changes += general_changes(trials[0].names, arguments)
        self.answers: dict[Any, Any] = {}
        self.spent, self.cut_short = 0, False

    def run(self, version: Version, trial: Trial) -> Any:
        """Return what a version's code gives on one example."""
        # An edit that replaces the whole body must come before any other.
        known = sorted((c for c in version if c.recipe), key=lambda change: change.recipe[0] != "=")
        function = wrong_version(self.name, *(c.recipe for c in known if not c.inside))
        if function is None:
            return UNUSABLE
        caller = self.reference.calling(function)
        arguments = caller.arguments(trial.example)
        for change in version:
            arguments = change.arguments(arguments) if change.arguments else arguments
        with ExitStack() as undo:
            if inner := [change for change in known if change.inside]:
                function = wrong_version(inner[0].inside, *(change.recipe for change in inner))
                if function is None:
                    return UNUSABLE
                stand_in(undo, inner[0].inside, function)
            value = caller.call(arguments, 1000 + 3 * trial.expected.lines)[1]
        self.spent += 100 + caller.lines + caller.calls + len(repr(trial.example)) // 3
        return bare(value)

    def answer(self, version: Version, trial: Trial, field: str | None = None) -> Any:
        """Return a version's answer to one example, or one field of it."""
        code = tuple(change for change in version if not change.answer)
        try:
            if (code, trial.example) not in self.answers:
                self.answers[code, trial.example] = self.run(code, trial)
            value = self.answers[code, trial.example]
            value = value[field] if field else value
            for change in version:
                value = change.answer(value) if change.answer else value
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            return UNUSABLE  # the change is for another type of value
        return value

    def agrees(self, version: Version, trial: Trial, field: str | None = None) -> bool:
        """Say whether a version gives the learner's answer, or one field of it."""
        theirs = trial.got.value[field] if field else bare(trial.got.value)
        return same(self.answer(version, trial, field), theirs, trial.tolerance)

    def best(
        self, versions: Iterable[Version], trials: Trials, field: str | None = None
    ) -> Version | None:
        """Of the versions that agree on some trials, return the one that agrees on most others."""
        order, found = sorted(trials, key=lambda trial: trial.right), []
        for version in filter(compatible, versions):
            if len(version) > 1 and self.spent > BUDGET:
                self.cut_short = True
                break
            if all(self.agrees(version, trial, field) for trial in order):
                found.append(version)
        return max(found, key=self.agreement, default=None)

    def agreement(self, version: Version) -> int:
        """Count the examples on which a version gives the learner's answer."""
        return sum(self.agrees(version, trial) for trial in self.trials)

    def one(self, trials: Trials, field: str | None = None) -> Version | None:
        """Look for one change that agrees on some trials."""
        # That a setting seems to be 0 or 1 says little about one field: it may just be unchanged.
        changes = [c for c in self.changes if not (field and "were always" in c.advice)]
        return self.best([(change,) for change in changes], trials, field)

    def only_here(self, known: Version, agreed: Trials, case: Trials) -> Version | None:
        """Look for one or two more changes that show in a named case, and in no plain example."""
        if len(answered(case)) < len(case):
            return None
        if variety(self.trials) <= 3:  # a few answers of yes or no would match by chance
            case = [*case, *(trial for trial in answered(self.trials) if trial.ordinary)]
        plain = [trial for trial in agreed if not trial.example.case]
        hidden = [c for c in self.changes if not (c.answer or c.inside or self.matters(c, plain))]
        found = self.best([(*known, change) for change in hidden], [*case, *agreed])
        if found or len(wrong(case)) < 4:
            return found
        return self.best([(*known, *two) for two in combinations(hidden, 2)], [*case, *agreed])

    def two(self, trials: Trials) -> Version | None:
        """Look for two changes that agree on some trials together."""
        probes = wrong(trials)[:6]
        changes = [c for c in self.changes if c.recipe or self.matters(c, probes)]
        return self.best(combinations(changes, 2), trials)

    def matters(self, change: Change, trials: Trials) -> bool:
        """Say whether a change gives another answer than the right one to some example."""
        pairs = ((self.answer((change,), trial), trial.expected.value) for trial in trials)
        return any(not isinstance(got, Raised) and not same(got, right) for got, right in pairs)


def advice_of(changes: Sequence[Change]) -> list[str]:
    """Return what to say of some changes. A known mistake is only ever said to match."""
    known = [c.advice for c in changes if c.recipe and not c.advice.startswith("Each answer")]
    count = ["a known mistake", "two known mistakes"]
    opening = [f"Its answers match {count[len(known) - 1]}."] if known else []
    return opening + known + [change.advice for change in changes if change.advice not in known]
