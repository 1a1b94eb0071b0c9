"""A linked list, and a document."""

from random import Random
from typing import Any

from teaching._apps.tutor.task import Code, Task, named, the_object
from teaching._apps.tutor.tasks.draws import EQUAL, message
from teaching._apps.tutor.values import Unfit, plain

LONG = named("chain", "LinkedList(range(1200))")
NO_RECURSION = "the list is long: walk it with a loop, since Python allows only 1,000 nested calls"


def chain(items: Any) -> Code:
    """Return a linked list."""
    return named("chain", f"LinkedList({list(items)})")


def document(words: list[str]) -> Code:
    """Return a document."""
    return named("document", f"Document({words})")


def yielded(items: Any, linked: Any) -> Any:
    """Return all that an iterator yields. On a list of two, a second loop runs inside the first."""
    if isinstance(items, list | tuple):
        return Unfit(plain(items), "`__iter__` must return an iterator: `yield` each item.")
    if linked.size == 2:
        return [item for item in items if list(linked)]
    return list(items)


def terms(result: Any, changed: Any, word: str) -> Any:
    """Return a document's list. The order of its terms is the learner's to choose."""
    state = plain(changed.terms)
    state["items"].sort(key=repr)
    return state


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    lists = [[1, 2, 3], *(random.sample(range(1, 30), size) for size in (3, 4, 5, 6))]
    inner = [(chain(items), item) for items in lists for item in items[1:-1]]
    added = [(chain(items), 40 + n) for n, items in enumerate([*lists, [7], [7, 8]])]
    texts = [["win", "cash", "win", "now"], *(message(random, most=7) for _ in range(5))]
    lookups = [(document(words), word) for words in texts for word in words]
    copied = document(["win", "cash"]), Code("'WIN'.lower()")
    inside = "the word is part of another: only the whole word counts"

    def equals(item: Any) -> Code:
        return Code(f"lambda item: item == {item}")

    task = Task(added, view=the_object, changes=True, most_lines=200)
    tasks["LinkedList.append"] = tasks["LinkedList.prepend"] = task
    task.usual("the list is empty: the new node is then both the head and the tail", (chain([]), 1))
    task.edge(
        "the item is in the list already, or is 0 or None: it gets a node like any other",
        *((chain([1, 2]), item) for item in (1, 2, 0, None)),
    )
    task.edge("the list is long: it should take no more steps than a short one", (LONG, 5))

    task = tasks["LinkedList.find"] = Task(
        [(chain(items), equals(item)) for items in [*lists, [5]] for item in items]
    )
    task.usual("nothing matches: the answer is None", (chain([1, 2, 3]), equals(99)))
    task.edge(
        "several items match: the first is wanted",
        *((chain(items), Code("lambda item: item > 0")) for items in lists),
    )
    task.edge("the list is empty: the answer is None", (chain([]), equals(1)))
    task.edge("an item is 0: it counts too", (chain([0, 2]), equals(0)), (chain([0, 2]), equals(2)))
    task.edge(NO_RECURSION, (LONG, equals(1150)))

    task = tasks["LinkedList.remove"] = Task(inner, view=the_object, changes=True)
    task.usual(
        "the item is in the first node: `head` must move to the second",
        *((chain(items), items[0]) for items in lists),
    )
    task.usual(
        "the item is in the last node: that node goes, and `tail` must step back",
        *((chain(items), items[-1]) for items in [*lists, [1, 2]]),
    )
    task.usual("the item is in the only node: `head` and `tail` both become None", (chain([1]), 1))
    task.usual("the item is absent: raise ValueError, and change nothing", (chain([1, 2, 3]), 9))
    task.edge("the list is empty: raise ValueError", (chain([]), 1))
    task.edge(
        "the item occurs twice: only the first goes",
        *((chain(items), 2) for items in ([1, 2, 3, 2, 4], [1, 2, 2, 3], [1, 2, 3, 2])),
    )
    task.edge(EQUAL, (chain([[1], [2], [3]]), [2]))
    task.edge("an item is 0: it is an item like any other", (chain([1, 0, 2, 3]), 2))
    task.edge(NO_RECURSION, (named("chain", "LinkedList([0] * 1200 + [1, 2])"), 1))

    task = tasks["LinkedList.__iter__"] = Task(list(map(chain, [*lists, [5]])), view=yielded)
    task.edge("the list is empty: it yields nothing", chain([]))
    task.edge("an item is 0, None or a repeat: it is yielded too", chain([1, 0, None, 1, 2]))
    task.edge(
        "one loop over the list runs inside another: each keeps its place in a local variable",
        chain([1, 2]),
    )
    task.edge(NO_RECURSION, LONG)

    task = tasks["Document.add"] = Task(
        [*lookups, *((document(words), "tea") for words in texts)], view=terms, changes=True
    )
    task.usual("the document is empty: the word gets the first node", (document([]), "win"))
    task.edge(EQUAL, copied)
    task.edge(inside, (document(["winner", "a"]), "win"), (document(["win"]), "winner"))

    task = tasks["Document.count"] = Task(lookups)
    task.usual(
        "the word is absent: its count is 0", *((document(w), "tea") for w in (texts[0], []))
    )
    task.edge(EQUAL, copied)
    task.edge(inside, (document(["winner", "a"]), "win"), (document(["win"]), "winner"))
