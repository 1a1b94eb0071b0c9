"""Putting a learner's functions in the place of the package's, and taking them out again.

A function is held in many places: where it was imported, in tables, in classes. So the swap leaves
every one of those alone, and changes the code inside the function object that they all share.
"""

import dis
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from inspect import isgeneratorfunction
from types import CellType, FunctionType, MemberDescriptorType, ModuleType, NoneType
from typing import Any, NamedTuple, get_args, get_type_hints

from teaching._apps.learners.loading import Function, Solution, SolutionError, package_function
from teaching._apps.learners.table import EXERCISES, HOMES, home_of


class Use(NamedTuple):
    """What became of the names in a learner's files."""

    used: list[str]
    unused: list[str]  # written, but never called
    not_written: list[str]
    strays: list[str]  # written, but part of another exercise than the rest of the file

    @classmethod
    def of(cls, solutions: Sequence[Solution], ran: Collection[str]) -> "Use":
        """Sort the names of these files, given those that ran."""
        written = [name for solution in solutions for name in solution.functions]
        blank = dict.fromkeys(name for solution in solutions for name in solution.not_written)
        return cls(
            [name for name in written if name in ran],
            [name for name in written if name not in ran],
            [name for name in blank if name not in written],
            [name for solution in solutions for name in solution.strays],
        )


def plain(value: Any) -> Any:
    """Return a value with its NumPy arrays as lists. One that holds none is the same object."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, dict):
        keys, values = list(value), list(value.values())
        new_keys, new_values = plain(keys), plain(values)
        same = new_keys is keys and new_values is values
        return value if same else dict(zip(new_keys, new_values))
    if isinstance(value, list | tuple) and not set(map(type, value)) <= {float, int, str}:
        items = [plain(item) for item in value]
        if any(new is not old for new, old in zip(items, value)):
            return getattr(value, "_make", type(value))(items)
    return value


def relay(*arguments: Any, _stand_in: Function, **keywords: Any) -> Any:
    """The code that a swapped function has. `_stand_in` is given to it as a default."""
    return _stand_in(*arguments, **keywords)


def relay_items(*arguments: Any, _stand_in: Function, **keywords: Any) -> Iterator[Any]:
    """The same for a generator, since Python wants a function to stay the kind that it is."""
    yield from _stand_in(*arguments, **keywords)


def put(undo: ExitStack, holder: Any, name: str, value: Any) -> None:
    """Set an attribute until `undo` is closed. A class that inherited it then does so again."""
    if isinstance(holder, FunctionType | CellType):  # what they hold is not in a __dict__
        undo.callback(setattr, holder, name, getattr(holder, name))
    elif name in vars(holder):
        undo.callback(setattr, holder, name, vars(holder)[name])
    else:
        undo.callback(delattr, holder, name)
    setattr(holder, name, value)


def stand_in(undo: ExitStack, name: str, function: Function) -> None:
    """Make the package's function of this name run another, until `undo` is closed."""
    ours = package_function(name)
    put(undo, ours, "__code__", (relay_items if isgeneratorfunction(ours) else relay).__code__)
    put(undo, ours, "__defaults__", None)
    put(undo, ours, "__kwdefaults__", {"_stand_in": function})


def bounded(items: Iterable[Any], most: int, solution: Solution, name: str) -> Iterator[Any]:
    """Yield a generator's items, unless they go on far too long."""
    for number, item in enumerate(items):
        if number > most:
            advice = "Look for a loop that does not move on, or a list with a cycle."
            raise fault(solution, name, f"never stops yielding. {advice}")
        yield item


def fault(solution: Solution, name: str, what: str) -> SolutionError:
    """Return the error for a function whose answer cannot be used."""
    path, line = solution.path, solution.line_of(name)
    return SolutionError(f"{path}, line {line}: your {name} {what}", path, line)


class Recorder:
    """Keeps the last answer of each of a learner's functions, the latest last.

    `returned` is called at each return to the package. A return to the learner's own code is no
    sign of progress, since an endless loop can make calls too.
    """

    def __init__(self, returned: Callable[[], None]) -> None:
        self.ran: dict[str, Any] = {}
        self.returned, self.depth = returned, 0

    def wrap(self, solution: Solution, name: str) -> Function:
        """Return one of the functions, made to be recorded and to give lists for arrays."""
        function, ours = solution.functions[name], package_function(name)
        kind, yields = get_type_hints(ours)["return"], isgeneratorfunction(ours)
        must_answer = {NoneType, bool}.isdisjoint([kind, *get_args(kind)])

        def call(*arguments: Any, **keywords: Any) -> Any:
            self.ran.setdefault(name, ...)
            self.depth += 1
            try:
                result = function(*arguments, **keywords)
            finally:
                self.depth -= 1
                if not self.depth:
                    self.returned()
            if result is None and must_answer:
                raise fault(solution, name, "returned None. Is a `return` missing?")
            del self.ran[name]
            self.ran[name] = result = plain(result) if "numpy" in sys.modules else result
            if yields and arguments:  # at most one item is due for each in the first argument
                return bounded(result, 2 * len(arguments[0]) + 10_000, solution, name)
            return result

        return call


@cache
def attributes_set(method: Any) -> set[str]:
    """Return the attributes that a method assigns to."""
    return {step.argval for step in dis.get_instructions(method) if step.opname == "STORE_ATTR"}


def one_after_the_other(first: Function, second: Function) -> Function:
    """Return a method that runs two others."""

    def both(*arguments: Any, **keywords: Any) -> Any:
        first(*arguments, **keywords)
        return second(*arguments, **keywords)

    return both


def graft_class(undo: ExitStack, theirs: type, ours: type) -> None:
    """Give the package's class the helpers, constants and attributes that a learner's copy adds.

    If a method that was given, such as `__init__`, sets more attributes in their copy, theirs runs.
    The package's runs after it if that, too, sets some that theirs does not.
    """
    for key, value in vars(theirs).items():
        own = getattr(ours, key, None)
        is_method = isinstance(value, FunctionType)
        is_added = own is None and key[:2] != "__" and not isinstance(value, MemberDescriptorType)
        if is_method and "__class__" in value.__code__.co_freevars:
            # super() finds its class in this cell, and will now be given the package's objects.
            cell = value.__closure__[value.__code__.co_freevars.index("__class__")]
            put(undo, cell, "cell_contents", ours)
        if is_method and isinstance(own, FunctionType):
            mine, given = attributes_set(value), attributes_set(own)
            if mine - given - set(dir(ours)) and f"{ours.__name__}.{key}" not in HOMES:
                put(undo, ours, key, one_after_the_other(value, own) if given - mine else value)
        elif key not in vars(ours) and (is_method or is_added):
            put(undo, ours, key, value)


def graft(undo: ExitStack, module: ModuleType, exercise: str) -> None:
    """Make a learner's module use the package's classes, in the place of its copies of them."""
    for home in dict.fromkeys(map(home_of, EXERCISES[exercise].names)):
        for name, ours in vars(home).items():
            theirs = vars(module).get(name)
            is_copy = isinstance(ours, type) and isinstance(theirs, type) and theirs is not ours
            if is_copy and ours.__module__ == home.__name__:
                graft_class(undo, theirs, ours)  # type: ignore[arg-type]
                put(undo, module, name, ours)


def lend(undo: ExitStack, module: ModuleType, names: Iterable[str]) -> None:
    """Make a learner's module call the package's functions of these names."""
    for name in names:
        if "." not in name:
            put(undo, module, name, package_function(name))


def clear_caches(solutions: Iterable[Solution]) -> None:
    """Forget every answer that an `lru_cache` holds, since other code worked it out."""
    modules = [module for name, module in sys.modules.items() if name.startswith("teaching.")]
    for module in *modules, *(solution.module for solution in solutions):
        for value in vars(module).values():
            if hasattr(type(value), "cache_clear"):
                value.cache_clear()


@contextmanager
def swapped(
    *solutions: Solution, returned: Callable[[], None] = lambda: None
) -> Iterator[dict[str, Any]]:
    """Use the learners' written functions inside the block. Yield the Recorder's `ran`."""
    recorder = Recorder(returned)
    owners: dict[str, Solution] = {}
    with ExitStack() as undo:
        undo.callback(clear_caches, solutions)
        clear_caches(solutions)
        for solution in solutions:
            put(undo, sys, "path", [*sys.path, str(solution.path.parent)])  # for a late import
            graft(undo, solution.module, solution.exercise)
            lend(undo, solution.module, EXERCISES[solution.exercise].names)
            for name in solution.functions:
                if owners.setdefault(name, solution) is not solution:
                    both = f"{owners[name].path} and {solution.path}"
                    raise SolutionError(f"{both} have both written {name}. Give one of them.")
                stand_in(undo, name, recorder.wrap(solution, name))
        yield recorder.ran
