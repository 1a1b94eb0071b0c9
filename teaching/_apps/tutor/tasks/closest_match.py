"""Comparing two linked lists, and the closest match."""

from random import Random

from teaching._apps.tutor.task import Code, Task, named
from teaching._apps.tutor.tasks.draws import EQUAL, WORDS, message
from teaching.classifier import HAM, SPAM

FORMULAS = "overlap", "jaccard", "cosine"


def document(words: list[str]) -> Code:
    """Return a document."""
    return Code(f"Document({words})")


def search(targets: list[list[str]], source: list[str], formula: str) -> tuple[Code, ...]:
    """Return the arguments of a search."""
    lists = named("search", f"ListSearch({[document(words) for words in targets]})")
    line = "from teaching.nearest_neighbour.similarity import SIMILARITIES"
    return lists, document(source), Code(f"SIMILARITIES[{formula!r}]", line)


def decision(labels: list[str], similarities: list[float], k: int) -> tuple[Code, list[float]]:
    """Return the arguments of a decision."""
    messages = [[word] for word in WORDS[: len(labels)]]
    return named("model", f"NearestNeighbour(k={k}).fit({messages}, {labels})"), similarities


def add_tasks(tasks: dict[str, Task], random: Random) -> None:
    """Add the task for each function."""
    texts = [(["win", "cash", "win"], ["now", "win", "win", "win"]), (["a", "b"], ["c", "b", "a"])]
    texts += [(message(random, WORDS[:5], 8), message(random, WORDS[1:6], 8)) for _ in range(10)]
    pairs = [(document(sorted(source)), document(sorted(target))) for source, target in texts]
    mixed = [(document(source), document(target)) for source, target in texts]
    win, empty = document(["win"]), document([])
    three, tenths = [SPAM, HAM, HAM], [n / 10 for n in range(1, 10)]

    task = tasks["shared_terms"] = tasks["dot_product"] = Task(pairs)
    task.usual("the shared words come in another order: look each up in the whole target", *mixed)
    task.edge("nothing is shared: the answer is 0", (win, document(["winner", "ok"])))
    task.edge("a document is empty: the answer is 0", (empty, win), (win, empty))
    task.edge(EQUAL, (win, Code("Document(['WIN'.lower()])")))

    task = tasks["squared_length"] = Task([document for pair in pairs for document in pair])
    task.edge("the document is empty: the answer is 0", empty)

    task = tasks["ListSearch.similarities"] = Task(
        [search([["win", "now", "ok"], ["tea"], ["win"]], ["win", "cash"], "overlap")]
        + [search([b, a, a[1:] + b, b], a, f) for a, b in texts[2:5] for f in FORMULAS]
    )
    task.edge("the source is empty: every similarity is 0", search([["a"], ["b"]], [], "overlap"))

    task = tasks["NearestNeighbour.decide"] = Task(
        [decision(three, [0.6, 0.2, 0.1], 1), decision(three, [0.6, 0.2, 0.1], 3)]
        + [
            decision(random.sample([SPAM, HAM] * 3, 6), random.sample(tenths, 6), k)
            for k in (1, 1, 1, 1, 3, 3, 3, 3, 5, 5)
        ]
    )
    task.edge(
        "every similarity is 0: it is UNDECIDED, and scores 0.5",
        *(decision(three, [0.0] * 3, k) for k in (1, 3)),
    )
    task.edge(
        "k is 1 and the closest disagree: it is UNDECIDED",
        *(decision(three, [0.5, 0.5, last], 1) for last in (0.1, 0.5)),
    )
    task.edge("the vote is level: it is UNDECIDED", decision(three, [0.6, 0.2, 0.1], 2))
    task.edge(
        "there are more or fewer voters than k: the share is of those who voted",
        decision(three, [0.6, 0.2, 0.2], 2),
        decision(three, [0.6, 0.0, 0.0], 3),
    )
    task.edge(
        "one class shares nothing: its best similarity is 0", decision(three, [0.0, 0.4, 0.1], 1)
    )
