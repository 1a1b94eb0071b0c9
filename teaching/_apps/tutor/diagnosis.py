"""Choosing what to tell a learner. Nothing is said unless the examples that were run bear it out.

The plain examples come first. Once they are accounted for, each named case is taken in turn, so
that several mistakes in one function are told apart.
"""

from collections.abc import Iterator

from teaching._apps.learners.equality import same
from teaching._apps.tutor import clues, patterns, symptoms
from teaching._apps.tutor.running import Caller
from teaching._apps.tutor.search import Search, Version, advice_of
from teaching._apps.tutor.trials import Trial, Trials, answered, variety, wrong
from teaching._apps.tutor.values import bare

NEARLY = (
    "Its numbers are a little off, as when they are rounded or a small constant is added. Leave "
    "them exact."
)


def when(case: str) -> str:
    """Return the condition of a named case, without its advice."""
    return case.partition(": ")[0]


def with_rule(case: str) -> str:
    """Return a named case, with its advice set apart so that it cannot pass for what happened."""
    return case.replace(": ", ". The rule there: ", 1)


def after(opening: str, sentence: str) -> str:
    """Put some opening words before a sentence."""
    return f"{opening}, {sentence[0].lower()}{sentence[1:]}"


class Diagnosis:
    """The search for what kind of mistake a function makes."""

    def __init__(self, name: str, learner: Caller, reference: Caller, trials: Trials) -> None:
        self.learner, self.reference, self.trials = learner, reference, trials
        self.search = Search(name, reference, trials)
        self.cases: dict[str, list[Trial]] = {}
        for trial in trials:
            self.cases.setdefault(trial.example.case, []).append(trial)
        self.plain: Trials = self.cases.pop("")

    def text(self) -> str | None:
        """Return the diagnosis, or None if there is nothing to say."""
        harm = symptoms.harm(self.trials)
        said = [] if harm == symptoms.UNSTEADY else list(self.wrong_answers())
        found = clues.in_code(self.learner.function, self.reference.function)
        # A crash in only some examples is more often the result of a mistake than its cause.
        follows = wrong(answered(self.plain)) and symptoms.crash(self.plain)
        said = [*found, *said] if follows else [*said, *found]
        text = " ".join(dict.fromkeys(filter(None, [*said, harm])))
        # Such a rule was fitted to the plain examples, and the named cases may not follow it.
        return text.replace("Each answer", "In the plain examples, each answer", 1) or None

    def wrong_answers(self) -> Iterator[str | None]:
        """Yield what there is to say about the answers."""
        trials = answered(self.plain)
        version = self.version_for(trials) if wrong(trials) else ()
        yield from advice_of(version or ())
        if version is None:
            yield from self.describe(trials)
        yield symptoms.crash(self.plain)
        if version is None or len(trials) < len(self.plain):
            yield from self.plainly_wrong_cases()
        else:
            yield from self.named_cases(version)

    def version_for(self, trials: Trials) -> Version | None:
        """Return a wrong version that gives these answers, if they are enough to tell it by."""
        if patterns.constant(trials):  # any number of mistakes could give these
            changes = [
                c for c in self.search.changes if c.recipe and c.advice.startswith("Each answer")
            ]
            return self.search.best([(change,) for change in changes], trials)
        if len(wrong(trials)) < 2 or variety(trials) <= 3:  # these are too few to go by
            trials = [trial for trial in answered(self.trials) if trial.ordinary]
        found = self.search.one(trials) if len(wrong(trials)) >= 2 else None
        plain_to_see = patterns.one_number(trials) or any(symptoms.broken_forms(trials))
        if found and not found[0].recipe and plain_to_see:
            return None
        if found or len(wrong(trials)) < 4 or patterns.wrong_factor(trials):
            return found
        return self.search.two(trials)

    def describe(self, trials: Trials) -> Iterator[str | None]:
        """Say what the wrong answers look like, when no wrong version gives them all."""
        if found := symptoms.wrong_type(trials) or patterns.wrong_factor(trials):
            yield found
            if not patterns.wrong_fields(trials):
                return
        yield from symptoms.broken_forms(trials)
        if found := patterns.constant(trials):
            yield found
            return
        if fields := patterns.wrong_fields(trials):
            yield from self.field_by_field(fields, trials)
        yield from patterns.wrong_tokens(trials)
        yield patterns.one_number(trials)

    def field_by_field(self, fields: list[str], trials: Trials) -> Iterator[str]:
        """Explain each wrong field of the answers alone."""
        found = {self.search.one(trials, field): field for field in fields}
        for version, field in found.items():
            if version:
                yield after(f"For `{field}`", " ".join(advice_of(version)))
        right = [f"`{field}`" for field in patterns.varied_fields(trials) if field not in fields]
        if right and len(fields) <= 2:
            yield f"It gets {' and '.join(right)} right, but not `{'` or `'.join(fields)}`."

    def named_cases(self, version: Version) -> Iterator[str | None]:
        """Go through the named cases of a function whose plain answers are those of a version."""
        agreed, unexplained = list(self.plain), []
        for case, trials in self.cases.items():
            failed = [t for t in wrong(trials) if not self.search.agrees(version, t)]
            if not failed and not any(trial.got.error for trial in wrong(trials)):
                agreed += [trial for trial in trials if self.search.agrees(version, trial)]
                continue
            if more := self.search.only_here(version, agreed, trials):
                yield after(f"When {when(case)}", " ".join(advice_of(more[len(version) :])))
                version, agreed = more, [*agreed, *trials]
            elif any(t.got.error or self.is_right(version, t) for t in wrong(trials)):
                unexplained.append(case)
        yield from self.failed_cases(unexplained, first=not version)
        if any(not same(self.search.answer(version, t), bare(t.got.value)) for t in agreed):
            yield NEARLY

    def is_right(self, version: Version, trial: Trial) -> bool:
        """Say whether a wrong version happens to be right in one example."""
        return same(self.search.answer(version, trial), trial.expected.value)

    def failed_cases(self, cases: list[str], first: bool) -> Iterator[str | None]:
        """Name some cases that fail. Only the first gets advice: the others may follow from it."""
        others, seen = [], set[str | None]([None])
        for number, case in enumerate(cases):
            broken = list(symptoms.broken_forms(self.cases[case]))
            faults = [f for f in [*broken, symptoms.crash(self.cases[case])] if f not in seen]
            if number and (not faults or len(seen) > 3):
                others.append(when(case))
                continue
            seen.update(faults)
            opening = "It can also fail"
            if first and not number:
                always = " always" * any(trial.right for trial in self.cases[case])
                opening = f"It is right in the plainest examples, but not{always}"
            yield f"{opening} when {when(case) if broken or number else with_rule(case)}."
            yield from faults
        if others:
            yield f"It can also fail when {', and when '.join(others[:4])}."

    def plainly_wrong_cases(self) -> Iterator[str]:
        """Name the cases that have a fault of their own, whatever is wrong in the plain ones."""
        kinds = {None, *(trial.got.error for trial in self.plain)}
        known = set(symptoms.broken_forms(self.plain))
        for case, trials in self.cases.items():
            faults = [fault for fault in symptoms.broken_forms(trials) if fault not in known]
            crash = symptoms.crash([trial for trial in trials if trial.got.error not in kinds])
            if faults or crash:
                known.update(faults)
                kinds.update(trial.got.error for trial in trials)
                yield after(f"When {when(case)}", crash or faults[0])
            elif symptoms.answers_for_nothing(trials, self.plain):
                yield f"It fails when {with_rule(case)}."
