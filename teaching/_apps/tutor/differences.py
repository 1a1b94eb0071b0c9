"""Explaining wrong answers by one rule that turns every right answer into the learner's."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from teaching._apps.tutor.trials import Trials, wrong
from teaching._apps.tutor.values import Record, Unfit, is_number, same, show

Arguments = dict[str, Any]
Rule = Callable[[Any, Arguments], Any]  # from a right answer to a wrong one
Pair = tuple[Any, Any, Arguments]  # a right answer, the learner's, and the arguments
FACTORS = {
    100: ": a percentage, where a share from 0 to 1 is wanted",
    1 / math.log(10): ", which is 1 / ln 10: a logarithm to base 10, not the natural one",
    1 / math.log(2): ", which is 1 / ln 2: a logarithm to base 2, not the natural one",
    math.log(10): ", which is ln 10",
}
OF_EACH_NUMBER: dict[str, Callable[[float], float]] = {
    "has the opposite sign to the right one": lambda x: -x,
    "is 1 minus the right one": lambda x: 1 - x,
    "is 1 divided by the right one: the fraction is upside down": lambda x: x and 1 / x,
    "is the square of the right one": lambda x: x * x,
    "is the square root of the right one": math.sqrt,
    "is e to the power of the right one, which is a logarithm": math.exp,
    "is the logarithm of the right one": math.log,
    "is the right one without its sign": abs,
    "is the right one rounded down to a whole number, as `//` does": math.floor,
    "is the right one with its fraction cut off, as by `int`": math.trunc,
}
OF_THE_WHOLE: dict[str, Callable[[Any], Any]] = {
    "is the right one in reverse order": lambda x: x[::-1],
    "is the right matrix transposed: rows and columns are exchanged": lambda x: [
        list(column) for column in zip(*x)
    ],
    "is the right one without its last entry": lambda x: x[:-1],
    "is the right one without its first entry": lambda x: x[1:],
    "holds only the first entry of the right one": lambda x: x[:1],
    "holds only the last entry of the right one": lambda x: x[-1:],
    "is the first entry of the right one, alone": lambda x: x[0],
    "is the last entry of the right one, alone": lambda x: x[-1],
    "is the right one inside an extra list": lambda x: [x],
    "is the right one with its rows joined into one flat list": lambda x: [
        entry for row in x for entry in [*row]
    ],
    "is the right one with its repeats taken out": lambda x: list(dict.fromkeys(x)),
    "is the sum of the entries of the right one": sum,
    "holds the right values without their keys": lambda x: list(x.values()),
}


def each(change: Callable[[float], float], value: Any) -> Any:
    """Return a plain value with every number in it changed."""
    if isinstance(value, Record):
        return Record(value.name, **{key: each(change, item) for key, item in value.items()})
    if isinstance(value, dict):
        return {key: each(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [each(change, item) for item in value]
    return change(value) if is_number(value) else value


def differing(right: Any, got: Any) -> Iterator[tuple[float, float]]:
    """Yield the numbers that are in the same place in two values, and differ."""
    if isinstance(right, dict) and isinstance(got, dict):
        right, got = list(right.values()), [got.get(key) for key in right]
    if isinstance(right, list) and isinstance(got, list):
        for pair in zip(right, got):
            yield from differing(*pair)
    elif is_number(right) and is_number(got) and right and not same(right, got) and got < 1e300:
        yield right, got


def of_each(change: Callable[[float], float]) -> Rule:
    """Return the rule that changes every number of an answer."""
    return lambda right, arguments: each(change, right)


def of_the_whole(change: Callable[[Any], Any]) -> Rule:
    """Return the rule that changes an answer as a whole."""
    return lambda right, arguments: change(right)


def just(name: str) -> Rule:
    """Return the rule that gives an argument in the place of the answer."""
    return lambda right, arguments: arguments[name]


def scaled(size: Callable[[Any], float], name: str, power: int) -> Rule:
    """Return the rule that multiplies every number by a power of an argument's size."""
    return lambda right, arguments: each(lambda x: x * size(arguments[name]) ** power, right)


def rules(pairs: Sequence[Pair]) -> Iterator[tuple[str, Rule]]:
    """Yield each way in which the answers might be related, the simplest first."""
    first_right, first_got, names = pairs[0]
    if isinstance(first_right, bool):
        yield "is the opposite of the right one", of_the_whole(lambda x: not x)
    yield f"is {show(first_got)}, whatever the arguments are", of_the_whole(lambda _: first_got)
    yield from ((f"is just the argument `{name}`, unchanged", just(name)) for name in names)
    yield from ((text, of_the_whole(change)) for text, change in OF_THE_WHOLE.items())
    yield from ((text, of_each(change)) for text, change in OF_EACH_NUMBER.items())
    for places in range(9):
        rounded = of_each(partial(round, ndigits=places))
        yield f"is the right one rounded to {places} places: leave it unrounded", rounded
    numbers = [pair for right, got, _ in pairs for pair in differing(right, got)]
    if len(set(numbers)) >= 3:  # a factor that is fitted to fewer proves nothing
        right, got = numbers[0]
        factor, gap = got / right, got - right
        known = "".join(text for value, text in FACTORS.items() if same(value, factor))
        yield f"is {factor:.4g} times the right one{known}", of_each(lambda x: x * factor)
        more = "more" if gap > 0 else "less"
        yield f"is {abs(gap):.4g} {more} than the right one", of_each(lambda x: x + gap)
    for name in names:
        for power, verb in (1, "multiplied"), (-1, "divided"):
            yield f"is the right one {verb} by `{name}`", scaled(float, name, power)
            yield f"is the right one {verb} by `len({name})`", scaled(len, name, power)


def relation(pairs: Sequence[Pair]) -> str | None:
    """Return the first rule that holds for every pair of answers."""
    for text, rule in rules(pairs):
        try:
            if all(same(rule(right, arguments), got) for right, got, arguments in pairs):
                return text
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            continue  # the rule is for another type of answer
    if all(
        type(right) is type(got) is list and sorted(map(show, right)) == sorted(map(show, got))
        for right, got, _ in pairs
    ):
        return "has the right entries in another order"
    return None


def answers(trials: Trials) -> list[Pair]:
    """Return the pairs of answers, or none if there are too few wrong ones to show a rule."""
    if len(wrong(trials)) < 2 or any(trial.got.error for trial in trials):
        return []
    values = [t.got.value.value if isinstance(t.got.value, Unfit) else t.got.value for t in trials]
    pairs = [(t.expected.value, got, t.arguments) for t, got in zip(trials, values)]
    return [] if all(same(right, got) for right, got, _ in pairs) else pairs


def difference(trials: Trials) -> str | None:
    """Say how the whole of each answer is related to the right one."""
    pairs = answers(trials)
    found = relation(pairs) if pairs else None
    return found and f"Each answer {found}."


def wrong_fields(trials: Trials) -> str | None:
    """Say which fields of an answer are wrong, if others are always right, and if possible how."""
    pairs = answers(trials)
    records = [value for right, got, _ in pairs for value in (right, got)]
    if not records or not all(
        isinstance(r, dict) and r.keys() == records[0].keys() for r in records
    ):
        return None
    faulty = [f for f in records[0] if not all(same(right[f], got[f]) for right, got, _ in pairs)]
    for a, b in combinations(faulty, 2):
        if all(same({**right, a: right[b], b: right[a]}, dict(got)) for right, got, _ in pairs):
            return f"`{a}` and `{b}` are exchanged."
    said = []
    for field in faulty:
        how = relation([(right[field], got[field], a) for right, got, a in pairs])
        said.append(f"`{field}` {how or 'is wrong'}")
    varied = [f for f in records[0] if not all(same(records[0][f], r[f]) for r in records)]
    right_ones = ", ".join(f"`{field}`" for field in varied if field not in faulty)
    if not right_ones or len(faulty) > 2:
        return None
    return f"It gets {right_ones} right, but {', and '.join(said)}."
