"""Putting a learner's functions in the place of the package's, and taking them out again.

A function is held in many places: where it was imported, in tables, in classes. So the swap leaves
every one of those alone, and changes the code inside the function object that they all share.
"""

import dis
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from inspect import isgeneratorfunction
from types import CellType, FunctionType, MemberDescriptorType
from typing import Any

from teaching._apps.learners.loading import Function, Solution, SolutionError, package_function
from teaching._apps.learners.table import EXERCISES

Wrap = Callable[[Solution, str, Function], Function]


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


def recorded(name: str, function: Function, ran: set[str]) -> Function:
    """Return the function, made to note that it ran, and to give lists for arrays."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        ran.add(name)
        result = function(*arguments, **keywords)
        return plain(result) if "numpy" in sys.modules else result

    return call


def attributes_set(method: Any) -> set[str]:
    """Return the attributes that a method assigns to."""
    steps = dis.get_instructions(method) if isinstance(method, FunctionType) else iter(())
    return {step.argval for step in steps if step.opname == "STORE_ATTR"}


def lend_helpers(undo: ExitStack, theirs: type, ours: type) -> None:
    """Give the package's class the helpers and constants that the learner added to their copy."""
    for key, value in vars(theirs).items():
        if isinstance(value, FunctionType) and "__class__" in value.__code__.co_freevars:
            # super() finds its class in this cell, and will now be given the package's objects.
            cell = (value.__closure__ or ())[value.__code__.co_freevars.index("__class__")]
            put(undo, cell, "cell_contents", ours)
        if not (hasattr(ours, key) or isinstance(value, MemberDescriptorType) or key[:2] == "__"):
            put(undo, ours, key, value)


def lend_attributes(undo: ExitStack, theirs: type, ours: type) -> None:
    """Run the learner's `__init__` if it sets more, and then the package's if that does too."""
    their_init: Any = vars(theirs).get("__init__")
    our_init: Any = vars(ours).get("__init__")
    their_names, our_names = attributes_set(their_init), attributes_set(our_init)

    def both(*arguments: Any, **keywords: Any) -> None:
        their_init(*arguments, **keywords)
        our_init(*arguments, **keywords)

    if their_names - our_names:
        put(undo, ours, "__init__", both if our_names - their_names else their_init)


def join(undo: ExitStack, solution: Solution) -> None:
    """Make the learner's file use the package's classes and exercise functions, not its copies."""
    exercise = EXERCISES[solution.exercise]
    put(undo, sys, "path", [*sys.path, str(solution.path.parent)])  # for an import in a function
    for module in exercise.functions:
        home = import_module(f"teaching.{module}")
        for name, ours in vars(home).items():
            theirs = vars(solution.module).get(name)
            if isinstance(ours, type) and isinstance(theirs, type) and theirs is not ours:
                if ours.__module__ == home.__name__:
                    lend_helpers(undo, theirs, ours)
                    lend_attributes(undo, theirs, ours)
                    put(undo, solution.module, name, ours)
            elif name in exercise.names:
                put(undo, solution.module, name, ours)


def clear_caches(solutions: Iterable[Solution]) -> None:
    """Forget every answer that an `lru_cache` holds, since other code worked it out."""
    modules = [module for name, module in sys.modules.items() if name.startswith("teaching.")]
    for module in *modules, *(solution.module for solution in solutions):
        for value in vars(module).values():
            if hasattr(type(value), "cache_clear"):
                value.cache_clear()


@contextmanager
def swapped(*solutions: Solution, wrap: Wrap | None = None) -> Iterator[set[str]]:
    """Use the learners' written functions inside the block, and yield the set of those that ran.

    `wrap` may put a function of its own round each.
    """
    ran: set[str] = set()
    owners: dict[str, Solution] = {}
    with ExitStack() as undo:
        undo.callback(clear_caches, solutions)
        clear_caches(solutions)
        for solution in solutions:
            join(undo, solution)
            for name, function in solution.functions.items():
                if owners.setdefault(name, solution) is not solution:
                    both = f"{owners[name].path} and {solution.path}"
                    raise SolutionError(f"{both} have both written {name}. Give one of them.")
                function = recorded(name, function, ran)
                stand_in(undo, name, wrap(solution, name, function) if wrap else function)
        yield ran
