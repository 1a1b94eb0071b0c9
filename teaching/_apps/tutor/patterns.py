"""Hints, for when nothing names the mistake: what do the wrong answers have in common?"""

from collections.abc import Iterator
from typing import Any

from teaching._apps.tutor.trials import Trials, wrong, wrong_pairs
from teaching._apps.tutor.values import is_number, same


def facts(name: str, value: Any) -> Iterator[tuple[str, bool]]:
    """Yield simple statements about an argument, and whether each is true."""
    if isinstance(value, bool):
        yield f"`{name}` is True", value
    elif is_number(value):
        yield from ((f"`{name}` is {n}", value == n) for n in (0, 1))
        yield f"`{name}` is negative", value < 0
    elif isinstance(value, str):
        yield f"`{name}` is 'spam'", value == "spam"
    elif isinstance(value, list | dict) and not hasattr(value, "name"):
        yield f"`{name}` has just one entry", len(value) == 1
        if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
            yield f"`{name}` has a repeat", len(set(value)) < len(value)
    elif isinstance(value, dict) and isinstance(value.get("weights"), list):
        yield "the layer has as many inputs as units", len(value["weights"]) == len(value["biases"])
    elif isinstance(value, dict) and "alpha" in value:
        yield "α is 1", value["alpha"] == 1
    elif isinstance(value, dict) and "layers" in value:
        yield "the network has one layer", len(value["layers"]) == 1


def dividing_line(trials: Trials) -> str | None:
    """Find a fact about the arguments that tells every right answer from every wrong one."""
    right = [trial.right for trial in trials]
    ordinary = [trial.right for trial in trials if not trial.example.case]
    if min(ordinary.count(True), ordinary.count(False)) < 2:
        return None
    known = [
        dict(fact for pair in trial.arguments.items() for fact in facts(*pair)) for trial in trials
    ]
    for fact in known[0]:
        holds = [one.get(fact) for one in known]
        if holds == right:
            return f"It is right when {fact}, and only then."
        if holds == [not one for one in right]:
            return f"It goes wrong when {fact}, and only then."
    return None


def one_sided(trials: Trials) -> str | None:
    """Explain a yes or no, or a change to a word, that only ever errs in one direction."""
    rows = [(t.expected.arguments[0], t.expected.value, t.got.value) for t in wrong(trials)]
    if len(rows) < 2 or len(rows) == len(trials):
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
    return None


def wrong_size(trials: Trials) -> str | None:
    """Explain answers that all have too many entries, or all too few."""
    pairs = wrong_pairs(trials)
    if len(pairs) < 3 or not all(type(a) is type(b) in (list, dict) for a, b in pairs):
        return None
    entries = [[set(map(repr, v.items() if type(v) is dict else v)) for v in p] for p in pairs]
    if all(got < right for right, got in entries):
        return "What it returns is right as far as it goes, but entries are left out."
    if all(got > right for right, got in entries):
        return "It returns all the right entries, and others that do not belong there."
    return None


def wrong_characters(trials: Trials) -> str | None:
    """Explain tokens that hold characters which no right token has, or that lack their letters."""
    pairs = wrong_pairs(trials)
    if not all(type(v) is list and set(map(type, v)) <= {str} for pair in pairs for v in pair):
        return None
    allowed = {c for trial in trials for token in trial.expected.value for c in token}
    extra = [{c for c in "".join(got) if not c.isalnum()} - allowed for _, got in pairs]
    if all(extra):
        shown = " ".join(map(repr, sorted(set().union(*extra))))
        return f"Its tokens keep characters at which the text should be cut: {shown}."
    if all(len("".join(got)) < len("".join(right)) for right, got in pairs):
        return "It loses characters of the text that belong in the tokens."
    return None


def numbers(value: Any, place: tuple[Any, ...] = ()) -> dict[Any, float]:
    """Return every number in a plain value, under the keys and positions that lead to it.

    >>> numbers({"spam": [0.5, 2]})
    {('spam', 0): 0.5, ('spam', 1): 2}
    """
    if isinstance(value, dict | list):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: x for key, entry in entries for k, x in numbers(entry, (*place, key)).items()}
    return {place: value} if is_number(value) and abs(value) < 1e300 else {}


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
        if not all(same(right[at] / right[largest], got[at] / got[largest]) for at in right):
            return None
        telling += len({abs(x) for x in right.values() if x}) > 1
    if telling < 3:
        return None
    return (
        "The entries of each answer are in the right proportions, but all are too large or too "
        "small together: what they are all divided or multiplied by is wrong."
    )
