"""The second view: step through the linked list's methods, beside the nodes that they change."""

import inspect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from teaching._apps.lab.controls import Control, State, View, examples, stepper
from teaching._apps.lab.markup import Html, blocks, join, panel, problem, tag
from teaching._apps.lab.tracing import MOST_STEPS, Call, Step, Trace, Word, source_of
from teaching._apps.lab.workers import Failure, Job
from teaching._support.report import percent
from teaching._support.report.blocks import ListDrawing
from teaching._support.report.drawings import item_text
from teaching.linked_list import Document, LinkedList, Node, Term
from teaching.nearest_neighbour.similarity import overlap, shared_terms

MOST_WORDS = 8
ACTIONS = "add", "find", "remove", "append", "prepend", "compare"
COUNTED = "add", "find", "compare"  # these act on a Document, and the rest on a list of words
EXAMPLES = {
    "remove the tail": ("win free cash now", "remove", "now"),
    "remove from the middle": ("win free cash now", "remove", "free"),
    "add an old word and a new one": ("win free cash", "add", "free now"),
    "start from nothing": ("", "append", "win cash"),
    "compare two messages": ("win free cash now", "compare", "free lunch now"),
}
FILES = [inspect.getfile(inspect.getmodule(f) or f) for f in (Document, LinkedList, shared_terms)]


def terms(words: Sequence[str]) -> list[Term]:
    """Return each distinct word with its count."""
    return [Term(*pair) for pair in Counter(words).items()]


def build(words: Sequence[Word], counted: bool) -> Document:
    """Return the list to start from. It is made from bare nodes, since `append` may be wrong."""
    held = Document()
    linked: LinkedList[Any] = held.terms
    for item in reversed(terms(words) if counted else words):
        linked.head = Node(item, linked.head)
        linked.tail, linked.size = linked.tail or linked.head, linked.size + 1
    return held


class Plain(list[str]):
    """Python's own list, which gives the right result to compare with."""

    add = list.append

    def prepend(self, word: str) -> None:
        self.insert(0, word)


def perform(action: str, target: Any, words: Sequence[str]) -> str:
    """Call a method for each word, and say what came of it."""
    said = []
    for word in words:
        try:
            result = getattr(target, "count" if action == "find" else action)(word)
            said += [f"The count of “{word}” is {result}."] * (action == "find")
        except ValueError:
            if action != "remove":
                raise
            said.append(f"“{word}” raises ValueError.")
    return " ".join(said)


def overlaps(words: list[str], others: list[str]) -> str:
    """Name the terms that two messages share, and say what fraction they are of each."""
    shared = [word for word in dict.fromkeys(words) if word in others]
    sizes = len(set(words)), len(set(others))
    of = [f"{len(shared)}/{n} = {percent(overlap(len(shared), n, sum(sizes) - n))}" for n in sizes]
    return (
        f"Terms that the two share: {len(shared)} ({', '.join(shared) or 'none'}). "
        f"The overlap is {of[0]} of the source, and {of[1]} of the target."
    )


def faults(drawing: ListDrawing, size: int, right: list[str]) -> Iterator[str]:
    """Yield what is wrong with the list's items, and each of its invariants that does not hold."""
    chain, items, tail = drawing.chain(), drawing.items(), drawing.pointers["tail"]
    for _, value in drawing.strays:
        yield f"A pointer holds {value}, which is not a node."
    if items != right:
        yield f"The list holds [{', '.join(items)}], and should hold [{', '.join(right)}]."
    if chain and drawing.nodes[chain[-1]][1] is not None:
        yield "The list goes round in a circle."
    if tail is not None and tail not in chain:
        yield "The tail points at a lost node."
    elif tail != (chain[-1] if chain else None):
        yield "The tail is not the last node."
    if size != len(chain):
        yield f"The size is {size}, but the nodes that the head leads to number {len(chain)}."


@lru_cache(maxsize=4)
def traced(job: Job, action: str, first: str, second: str) -> tuple[list[Step], Html, bool]:
    """Return every step, the last being the end, what to say there, and if the work finished."""
    words, others = first.lower().split(), second.lower().split()
    if max(len(words), len(others)) > MOST_WORDS or not others:
        advice = f"Give up to {MOST_WORDS} words in each box, and one or more in the second."
        return [], problem(advice), False
    counted, plain = action in COUNTED, Plain(words)
    held, other = (build([*map(Word, some)], counted) for some in (words, others))
    lists = {"The list": held.terms}
    if action == "compare":
        lists = {"The source": held.terms, "The target": other.terms}
        right = f"They share {len({*words} & {*others})}."
    else:
        right = perform(action, plain, others)

    def work() -> str:
        if action == "compare":
            return f"They share {shared_terms(held, other)}."
        return perform(action, held if counted else held.terms, [*map(Word, others)])

    trace = Trace(lists, [*FILES, *[solution.filename for solution in job.solutions]])
    said, steps = trace.run(partial(job.attempt, work)), trace.steps
    if isinstance(said, Failure):
        return steps, problem(said.message), False
    wrong: list[str] = []
    for drawing, linked, some in zip(steps[-1].drawings, lists.values(), (plain, others)):
        wrong += faults(drawing, linked.size, [*map(item_text, terms(some) if counted else some)])
    if said != right:
        wrong.insert(0, f"{said or 'It raises nothing.'} The right result: {right or 'no error.'}")
    if wrong:
        return steps, problem(" ".join(wrong)), True
    said = overlaps(words, others) if action == "compare" else said
    alone = job.solutions and not job.ran
    mark = "That was the package's code alone." if alone else "✓ The result is right."
    return steps, tag("p.caption", f"Done. {said} {mark}"), True


def listing(call: Call, marked: bool) -> Html:
    """Return a function's source, and its variables."""
    lines = [
        tag("mark" if number == call.line and marked else "span", tag("i", number), text)
        for number, text in source_of(call.code).items()
    ]
    return join(
        tag("h2", call.name, " ", tag("small.hint", Path(call.code.co_filename).name)),
        tag("pre.source", lines),
        tag("ul.chips", [tag("li", value) for value in call.values if marked]),
    )


def draw(state: State, job: Job) -> Html:
    """Show one step. The function that is running comes first, above those that called it."""
    steps, ending, finished = traced(job, state["action"], state["words"], state["with"])
    if not steps:
        return ending
    at = min(state["step"], len(steps) - 1)
    step, ended = steps[at], at == len(steps) - 1
    *callers, call = step.calls
    yields = call.code.co_flags & inspect.CO_GENERATOR and step.returned != "None"
    said = f"Line {call.line} is about to run."
    if step.returned:
        said = f"{call.name} {'yields' if yields else 'returns'} {step.returned}."
    waiting = [tag("div.caller", listing(caller, not ended)) for caller in reversed(callers)]
    count = tag("p.caption", "Comparisons of words: ", tag("b.comparisons", step.comparisons))
    return join(
        examples(EXAMPLES, ("words", "action", "with"), state, step=0),
        stepper("step", at, len(steps) - 1),
        tag("div", not (finished or ended) and ending),
        tag("div.tally", ending if ended else tag("p.caption", said), count, aria_live="polite"),
        tag(
            "div.columns",
            panel(None, blocks(*step.drawings)),
            panel(None, listing(call, not ended), waiting),
        ),
    )


VIEW = View(
    "The linked list",
    "The real methods run one line at a time, and the pointers move with them.",
    "linked-lists",
    [
        Control("words", "Start with these words", "text", "win free cash now", most=120),
        Control("action", "Then", "radio", "remove", choices=ACTIONS),
        Control("with", "These words", "text", "now", most=120),
        Control("step", "Step", "stepper", 0, most=MOST_STEPS),
    ],
    draw,
)
