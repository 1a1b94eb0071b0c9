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
from teaching._apps.tutor.values import Record, is_number, numbers, show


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


def rules(trials: Trials) -> Iterator[tuple[str, Callable[[Trial], Any]]]:
    """Yield ways to get the learner's answer from an argument, or from the right answer."""

    def scaled(size: Callable[[Any], float], name: str, power: int, trial: Trial) -> Any:
        return each(partial(mul, size(trial.arguments[name]) ** power), trial.expected.value)

    for name in trials[0].names:
        yield (
            f"is just the argument `{name}`, unchanged",
            partial(lambda n, t: t.arguments[n], name),
        )
    right, got = (numbers(list(side)) for side in zip(*wrong_pairs(trials)))
    pairs = [(x, got[place]) for place, x in right.items() if x and got.get(place, x) != x]
    if len(set(pairs)) < 3:  # a factor that is fitted to fewer proves nothing
        return
    right_one, wrong_one = max(pairs, key=lambda pair: abs(pair[0]))
    factor, gap = wrong_one / right_one, wrong_one - right_one
    yield (
        f"is {factor:.4g} times the right one",
        lambda t: each(partial(mul, factor), t.expected.value),
    )
    text = f"is {abs(gap):.4g} {'more' if gap > 0 else 'less'} than the right one"
    yield text, lambda t: each(lambda x: x + gap, t.expected.value)
    for name in trials[0].names:
        for power, verb in (1, "multiplied"), (-1, "divided"):
            yield f"is the right one {verb} by `{name}`", partial(scaled, float, name, power)
            yield f"is the right one {verb} by `len({name})`", partial(scaled, len, name, power)


def simple_rule(trials: Trials) -> str | None:
    """Return the first rule that gives every answer."""
    if len(wrong(trials)) < 2 or constant(trials) or one_number(trials):
        return None
    for text, rule in rules(trials):
        with suppress(ArithmeticError, TypeError, ValueError):  # it is for another type of value
            if all(same(rule(trial), trial.got.value, trial.tolerance) for trial in trials):
                return f"Each answer {text}."
    pairs = wrong_pairs(trials)
    if all(
        type(a) is type(b) is list and sorted(map(show, a)) == sorted(map(show, b))
        for a, b in pairs
    ):
        return "It gives the right entries in another order."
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


def facts(name: str, value: Any) -> Iterator[tuple[str, bool]]:
    """Yield simple statements about an argument, and whether each is true."""
    if is_number(value):
        yield f"`{name}` is 1", value == 1
        yield f"`{name}` is negative", value < 0
    elif type(value) in (list, dict):
        yield f"`{name}` has just one entry", len(value) == 1
        yield f"`{name}` has a repeat", len(set(map(repr, value))) < len(value)
    elif isinstance(value, dict) and "alpha" in value:
        yield "α is 1", value["alpha"] == 1
    elif isinstance(value, dict) and "layers" in value:
        yield "the network has one layer", len(value["layers"]) == 1


def dividing_line(trials: Trials) -> str | None:
    """Find a fact about the arguments that tells every right answer from every wrong one."""
    right = [trial.right for trial in trials]
    if min(right.count(True), right.count(False)) < 3:
        return None
    known = [
        dict(fact for pair in trial.arguments.items() for fact in facts(*pair)) for trial in trials
    ]
    for fact in known[0]:
        holds = [one.get(fact) for one in known]
        if holds == right:
            return f"In the plain examples, it is right only when {fact}."
        if holds == [not one for one in right]:
            return f"In the plain examples, it goes wrong only when {fact}."
    return None


def one_sided(trials: Trials) -> str | None:
    """Explain a yes or no, or a change to a word, that only ever errs in one direction."""
    rows = [(t.expected.arguments[0], t.expected.value, t.got.value) for t in wrong(trials)]
    if len(rows) < 2:
        return None
    weak, strict = "a condition is missing or too weak", "a case is missing, or a test too strict"
    if all(right is False and got is True for _, right, got in rows):
        return f"It says yes whenever it should, but to other cases too: {weak}."
    if all(right is True and got is False for _, right, got in rows):
        return f"It never says yes wrongly, but says no too often: {strict}."
    if all(type(word) is type(got) is str and right == word for word, right, got in rows):
        return f"It goes wrong only by changing words that should stay as they are: {weak}."
    if all(type(word) is type(right) is str and got == word for word, right, got in rows):
        return f"It goes wrong only by leaving alone words that should change: {strict}."
    if all(type(got) is type(right) is str and got != word for word, right, got in rows):
        if all(got.startswith(right) and word.startswith(got) for word, right, got in rows):
            return "It takes too few letters off the end, so a part of the suffix stays."
        if all(right.startswith(got) for _, right, got in rows):
            return "Its answers lack letters at the end: too many go, or none are put back."
    return None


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


def wrong_scale(trials: Trials) -> str | None:
    """Explain answers whose entries are in the right proportions to each other."""
    telling = 0  # the answers with entries of several sizes, which can show a proportion
    for pair in wrong_pairs(trials):
        right, got = map(numbers, pair)
        if not right or right.keys() != got.keys():
            return None
        largest = max(right, key=lambda place: abs(right[place]))
        if not (right[largest] and got[largest]):
            return None
        if not all(same(right[at] / right[largest], got[at] / got[largest], 1e-3) for at in right):
            return None
        telling += len({abs(x) for x in right.values() if x}) > 1 and not same(right, got)
    if telling < 3:
        return None
    return (
        "The entries of each answer are in the right proportions, but all are too large or too "
        "small together: what they are all divided or multiplied by is wrong."
    )


def hints(trials: Trials) -> Iterator[str | None]:
    """Yield all that the wrong answers have in common."""
    yield dividing_line(trials)
    yield from wrong_tokens(trials)
    yield one_number(trials) or wrong_scale(trials) or one_sided(trials)
