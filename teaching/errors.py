"""The exceptions that mean "your input is wrong", and the checks that raise them."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, TypeVar

LARGEST = 10**12  # far past any sensible setting, and far short of overflowing a float
Choice = TypeVar("Choice")


class UserError(ValueError):
    """A mistake in the data or in a setting. Its message says what to do about it."""


class SettingError(UserError):
    """A mistake that another setting would cure. Its message names the argument in `backticks`."""


def check_number(name: str, value: Any, least: float = 0, most: float = LARGEST) -> float:
    """Return a setting as a plain float. Refuse one that is out of range, or is no number."""
    if not isinstance(value, Real) or value < least or not value <= most:
        raise SettingError(f"`{name}` must be a number from {least:g} to {most:g}, not {value!r}.")
    return float(value)


def check_whole(name: str, value: Any, least: int = 1, most: int = LARGEST) -> int:
    """Return a setting as a plain int. Refuse one that is out of range, or is not whole."""
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise SettingError(
            f"`{name}` must be a whole number from {least} to {most:g}, not {value!r}."
        )
    return int(value)


def check_choice(name: str, value: str, choices: Mapping[str, Choice]) -> Choice:
    """Return the choice that a setting names. Refuse a name that is not among them."""
    if value not in choices:
        raise SettingError(f"`{name}` must be one of {', '.join(choices)}, not {value!r}.")
    return choices[value]


def check_words(words: Iterable[str]) -> Sequence[str]:
    """Return a copy of a message's tokens. Refuse text, a dict, or tokens that are not strings."""
    if isinstance(words, str):
        raise UserError("give a list of tokens, not text. Use a tokeniser, or a SpamFilter.")
    if isinstance(words, dict) or not hasattr(words, "__iter__"):
        raise UserError(f"a message must be a list of tokens, not a {type(words).__name__}.")
    tokens = tuple(words)
    for kind in set(map(type, tokens)):
        if not issubclass(kind, str):
            raise UserError(f"a token must be a string such as 'win', not a {kind.__name__}.")
    return tokens


def check_labels(labels: Iterable[str], allowed: Sequence[str] | None = None) -> list[str]:
    """Return a copy of some labels. Each must be a string, and one of any that are `allowed`."""
    labels = list(labels)
    for label in labels:
        if not isinstance(label, str) or (allowed and label not in allowed):
            wanted = f"one of {allowed}" if allowed else "a string such as 'spam'"
            advice = " Take its .label." if hasattr(label, "label") else ""
            raise UserError(f"a label must be {wanted}, not {label!r}.{advice}")
    return labels


def check_class_names(names: Sequence[str], reserved: str, most: int) -> None:
    """Refuse too many classes, a blank or `reserved` name, or two spellings of one name."""
    if len(names) > most:
        raise UserError(f"there are {len(names):,} different labels, over the limit of {most}.")
    spellings: dict[str, str] = {}
    for name in names:
        plain = "".join(name.split()).casefold()
        if plain in ("", reserved):
            raise UserError(f"a class cannot be called {name!r}. Give it another name.")
        if spellings.setdefault(plain, name) != name:
            raise UserError(
                f"the labels {spellings[plain]!r} and {name!r} differ only in case or spaces. "
                "Spell each class in one way."
            )
