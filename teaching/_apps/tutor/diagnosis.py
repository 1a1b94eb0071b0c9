"""Choosing what to tell a learner. Nothing is said unless the examples that were run bear it out.

An explainer is a function from trials to a sentence, or to None if it does not fit them. The most
particular come first. If none fits, the learner gets the example alone.
"""

from collections.abc import Callable, Iterator

from teaching._apps.tutor import differences, patterns, symptoms
from teaching._apps.tutor.catalogue import Catalogue
from teaching._apps.tutor.edits import repair
from teaching._apps.tutor.running import Runner
from teaching._apps.tutor.trials import Trials, wrong

Explainer = Callable[[Trials], str | None]
PLAIN_TO_SEE = (
    symptoms.shared_rows,
    symptoms.crash,
    symptoms.wrong_type,
    differences.difference,
    symptoms.broken_form,
)
HINTS = (
    differences.wrong_fields,
    patterns.wrong_size,
    patterns.wrong_scale,
    patterns.one_sided,
    patterns.wrong_characters,
)


def joined(*sentences: str | None) -> str | None:
    """Return those sentences that there are, as one text."""
    return " ".join(filter(None, sentences)) or None


def after(opening: str, sentence: str) -> str:
    """Put some opening words before a sentence."""
    return f"{opening}, {sentence[0].lower()}{sentence[1:]}"


def when(case: str) -> str:
    """Return the condition of an edge case, without its advice."""
    return case.partition(": ")[0]


class Diagnosis:
    """The search for what kind of mistake a function makes."""

    def __init__(self, learner: Runner, reference: Runner, trials: Trials) -> None:
        self.learner, self.reference, self.trials = learner, reference, trials
        self.catalogue = Catalogue(reference)
        self.cases = list(dict.fromkeys(trial.example.case for trial in wrong(trials)))
        self.case = self.cases[0] if self.cases else ""  # the first that fails; "" is the ordinary
        self.plainest = self.with_ordinary(self.case)

    def accounts(self) -> Iterator[str | None]:
        """Yield ever fuller accounts. The earlier ones are for when the search gets stuck."""
        harm = symptoms.harm(self.trials)
        if symptoms.calls_input(self.learner.function):
            yield symptoms.ASKS
        elif not self.cases or harm == symptoms.UNSTEADY:
            yield harm
        elif found := self.known_mistake():
            yield joined(found, harm)
        else:
            found = self.edge_cases() if self.case else self.first_of(*PLAIN_TO_SEE)
            yield found
            others = [trial for trial in self.trials if trial.example.case not in ("", self.case)]
            if mend := repair(self.learner, self.plainest, others):
                yield joined(found, harm, mend)
            else:
                unused = symptoms.unused(self.learner.function, self.reference.function)
                yield joined(found or self.last_resort(), unused, harm)

    def with_ordinary(self, case: str) -> Trials:
        """Return the ordinary trials, and those of one edge case."""
        return [trial for trial in self.trials if trial.example.case in ("", case)]

    def first_of(self, *explainers: Explainer) -> str | None:
        """Return the first explanation that fits all the trials, or else says which it fits.

        An edge case often has a fault of its own, beside the mistake that shows first.
        """
        scope = f"When {when(self.case)}" if self.case else "Judging by the ordinary examples"
        for explain in explainers:
            if found := explain(self.trials):
                return found
            if len(self.plainest) < len(self.trials) and (found := explain(self.plainest)):
                return after(scope, found)
        return None

    def known_mistake(self) -> str | None:
        """Name a mistake of the catalogue, and any edge case that it does not account for."""
        known = self.catalogue.one_mistake
        found = self.first_of(known)
        if not found or not self.case or known(self.trials):
            return found
        advice = known(self.plainest)
        others = [case for case in self.cases[1:] if known(self.with_ordinary(case)) != advice]
        return joined(found, *(f"It also fails when {case}." for case in others[:2]))

    def edge_cases(self) -> str | None:
        """Describe a function that is right in all the ordinary examples."""
        failed, others = wrong(self.plainest), ", and when ".join(map(when, self.cases[1:]))
        return joined(
            f"It is right in the ordinary examples, but not when {self.case}.",
            symptoms.crash(failed[:1]) or symptoms.broken_form(failed),
            others and f"It also fails when {others}.",
        )

    def last_resort(self) -> str | None:
        """Look for a wrong version that gives the same answers, or else for a pattern in them.

        Among so many edits, one often fits the ordinary examples by chance, so it must fit all.
        """
        found = self.first_of(self.catalogue.two_mistakes) or self.catalogue.one_edit(self.trials)
        failed = wrong(self.plainest)
        crash = symptoms.crash([trial for trial in failed if trial.got.error][:1])
        if crash and not failed[0].got.error:  # the example that is shown has no crash in it
            crash = after("On another example", crash)
        return found or joined(self.first_of(patterns.dividing_line), self.first_of(*HINTS), crash)
