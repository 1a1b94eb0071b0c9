"""Catching an answer of the wrong type as it is given, before it breaks something far away."""

import re
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from teaching._apps.learners.loading import Function, Solution, SolutionError, package_function
from teaching._support.report.blocks import clip

Fits = Callable[[Any], bool]


def is_number(value: Any) -> bool:
    """Say whether a value is a real number. Infinity is one here, but NaN is not."""
    return (type(value) is float or isinstance(value, Real)) and value == value


def all_fit(values: Collection[Any], fits: Fits) -> bool:
    """Say whether every value fits. A row of plain floats, which is common, is seen at a glance."""
    if fits is is_number and set(map(type, values)) <= {float, int} and is_number(sum(values)):
        return True
    return all(map(fits, values))


@cache
def fits_for(kind: Any) -> Fits:
    """Return a lenient test of an annotation: a tuple will do for a list, anything for a bool."""
    origin, parts = get_origin(kind), [fits_for(part) for part in get_args(kind)]
    if kind in (float, int):
        return is_number
    if origin is UnionType:
        return lambda value: any(fits(value) for fits in parts)
    if origin is dict:
        return lambda value: isinstance(value, Mapping) and all_fit(value.values(), parts[1])
    if origin is Iterator:
        return lambda value: isinstance(value, Iterable)
    if isinstance(origin, type) and issubclass(origin, Collection):
        return lambda value: (
            isinstance(value, Collection)
            and not isinstance(value, str | Mapping)
            and (origin is tuple or all_fit(value, parts[0]))
        )
    if hasattr(kind, "_fields"):
        fields = [fits_for(hint) for hint in get_type_hints(kind).values()]
        return lambda value: isinstance(value, kind) and all(f(x) for f, x in zip(fields, value))
    if isinstance(kind, type) and kind not in (bool, Any):
        return lambda value: isinstance(value, kind)
    return lambda value: True


def in_words(kind: Any) -> str:
    """Write an annotation as a learner knows it, and a named tuple with the types of its fields."""
    if hasattr(kind, "_fields"):
        fields = [f"{name}: {in_words(hint)}" for name, hint in get_type_hints(kind).items()]
        return f"{kind.__name__}({', '.join(fields)})"
    return re.sub(r"<class '|'>|(\w+\.)+", "", str(kind))


def briefly(result: Any) -> str:
    """Write enough of an answer to show its form."""
    if hasattr(result, "_fields"):  # reprlib would keep only the two ends of a named tuple
        return f"{type(result).__name__}({', '.join(map(briefly, result))})"
    return "a generator" if isinstance(result, Iterator) else clip(reprlib.repr(result), 60)


def complaint(solution: Solution, name: str, kind: Any, result: Any) -> SolutionError:
    """Return the error for an answer of the wrong type."""
    node = solution.definitions.get(name)
    place = f"{solution.path}, line {node.lineno}" if node else solution.path
    advice = " Is a `return` missing?" if result is None else ""
    if re.search(r"\bnan\b", repr(result)):
        advice = " NaN does not count as a number: look for ∞ − ∞, 0 · ∞ or 0 / 0."
    return SolutionError(
        f"{place}: your {name} returned {briefly(result)}, "
        f"but must return {in_words(kind)}.{advice}"
    )


def bounded(items: Iterable[Any], most: int, solution: Solution, name: str) -> Iterator[Any]:
    """Yield the items, unless they go on far too long."""
    for number, item in enumerate(items):
        if number > most:
            frame = getattr(items, "gi_frame", None)
            place = f"{solution.path}, line {frame.f_lineno}" if frame else solution.path
            raise SolutionError(
                f"{place}: your {name} never stops yielding. "
                "Look for a loop that does not move on, or a list with a cycle."
            )
        yield item


def checked(solution: Solution, name: str, function: Function) -> Function:
    """Return the function, made to raise SolutionError on an answer of the wrong type."""
    kind = get_type_hints(package_function(name))["return"]
    if kind is NoneType:
        return function
    fits, yields = fits_for(kind), get_origin(kind) is Iterator

    def call(*arguments: Any, **keywords: Any) -> Any:
        result = function(*arguments, **keywords)
        if not fits(result):
            raise complaint(solution, name, kind, result)
        if yields:  # each such function yields at most one item for each in its first argument
            return bounded(result, 2 * len(arguments[0]) + 10_000, solution, name)
        return result

    return call
