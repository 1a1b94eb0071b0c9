"""Hints, for when nothing names the mistake: what do the wrong answers have in common?"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from operator import mul
from typing import Any

from teaching._apps.learners.equality import same
from teaching._apps.tutor.changes import each
from teaching._apps.tutor.trials import Trial, Trials, wrong, wrong_pairs
from teaching._apps.tutor.values import Record, numbers, show


def constant(trials: Trials) -> str | None:
    """Describe answers that are all the same, though the right ones differ."""
    got, right = [t.got.value for t in trials], [t.expected.value for t in trials]
    if all(same(got[0], value) for value in got) and not all(same(right[0], x) for x in right):
        return f"Each answer is {show(got[0])}, whatever the arguments are."
    return None


def one_number(trials: Trials) -> str | None:
    """Describe answers that hold one number throughout."""
    found = {round(x, 9) + 0 for x in numbers([trial.got.value for trial in trials]).values()}
    return f"Every number that it gives is {min(found):g}." if len(found) == 1 else None


def factors(trials: Trials) -> Iterator[tuple[str, Callable[[Trial], float]]]:
    """Yield what the right answer was perhaps multiplied by: one number, or an argument's size."""

    def of_argument(size: Callable[[Any], float], name: str, power: int, trial: Trial) -> Any:
        return size(trial.arguments[name]) ** power

    right, got = (numbers(list(side)) for side in zip(*wrong_pairs(trials)))
    pairs = [(x, got[place]) for place, x in right.items() if x and got.get(place, x) != x]
    if len(set(pairs)) < 3:  # a factor that is fitted to fewer proves nothing
        return
    right_one, wrong_one = max(pairs, key=lambda pair: abs(pair[0]))
    yield f"{wrong_one / right_one:.4g} times the right one", lambda _: wrong_one / right_one
    for name in trials[0].names:
        for power, verb in (1, "multiplied"), (-1, "divided"):
            yield f"the right one {verb} by `{name}`", partial(of_argument, float, name, power)
            yield f"the right one {verb} by `len({name})`", partial(of_argument, len, name, power)


def wrong_factor(trials: Trials) -> str | None:
    """Name the first factor that turns every right answer into the learner's."""
    if len(wrong(trials)) < 2 or constant(trials) or one_number(trials):
        return None
    for text, factor in factors(trials):
        with suppress(ArithmeticError, TypeError, ValueError):  # it is for another type of value
            scaled = [each(partial(mul, factor(t)), t.expected.value) for t in trials]
            if all(same(x, t.got.value, t.tolerance) for x, t in zip(scaled, trials)):
                return f"Each answer is {text}."
    return None


def wrong_fields(trials: Trials) -> list[str]:
    """Return the fields that are ever wrong, if every answer is an object of the right kind."""
    records = [side.value for trial in trials for side in (trial.expected, trial.got)]
    if not all(isinstance(r, Record) and r.keys() == records[0].keys() for r in records):
        return []
    return [
        field
        for field in records[0]
        if not all(same(t.expected.value[field], t.got.value[field], t.tolerance) for t in trials)
    ]


def varied_fields(trials: Trials) -> list[str]:
    """Return the fields whose right value differs from one example to another."""
    first = trials[0].expected.value
    return [f for f in first if not all(same(first[f], t.expected.value[f]) for t in trials)]


def wrong_tokens(trials: Trials) -> Iterator[str]:
    """Yield each way in which the tokens of a text differ from the right ones."""
    pairs = wrong_pairs(trials)
    if not all(type(v) is list and set(map(type, v)) <= {str} for pair in pairs for v in pair):
        return
    if any(token != token.lower() for _, got in pairs for token in got):
        yield "Its tokens keep their capitals. Lower-case the text."
    if any("" in got for _, got in pairs):
        yield "Some of its tokens are empty, as `split` leaves them between two separators."
    pairs = [(right, [token.lower() for token in got]) for right, got in pairs]
    allowed = {c for trial in trials for token in trial.expected.value for c in token}
    if kept := {c for _, got in pairs for c in "".join(got) if not c.isalnum()} - allowed:
        shown = " ".join(map(repr, sorted(kept)))
        yield f"Its tokens keep characters at which the text should be cut: {shown}."
    seen = {c for trial in trials for token in trial.got.value for c in token.lower()}
    if lost := {c for c in allowed - seen if not c.isalpha()}:
        yield f"Its tokens lose characters that belong in them: {' '.join(sorted(lost))}"
    if any(a + b in got for right, got in pairs for a, b in pairwise(right) if a + b not in right):
        yield "It joins the words on either side of a separator. Cut there, and do not delete it."
