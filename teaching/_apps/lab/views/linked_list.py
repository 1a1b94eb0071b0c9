"""The second view: step through the linked list's methods, beside the nodes that they change."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from teaching._apps.lab.controls import Control, State, View, link, stepper
from teaching._apps.lab.markup import Html, blocks, join, panel, problem, tag
from teaching._apps.lab.tracing import MOST_STEPS, Call, Step, TooLong, Trace, Word, source_of
from teaching._apps.lab.workers import Failure, Job, Refusal
from teaching._support.report.blocks import ListDrawing
from teaching.linked_list import Document, LinkedList
from teaching.nearest_neighbour.similarity import shared_terms
from teaching.text.vectors import count_vector

MOST_WORDS = 8
ACTIONS = "add", "find", "remove", "append", "prepend", "compare"
EXAMPLES = {
    "remove the tail": ("win free cash now", "remove", "now"),
    "remove from the middle": ("win free cash now", "remove", "free"),
    "add an old word and a new one": ("win free cash", "add", "free now"),
    "start from nothing": ("", "append", "win cash"),
    "compare two messages": ("win free cash now", "compare", "free lunch now"),
}
FILES = [inspect.getfile(inspect.getmodule(f) or f) for f in (Document, LinkedList, shared_terms)]


def document(words: list[Word]) -> Document:
    """Return a document, made with no search: a learner's search is what is to be watched."""
    return Document.from_counts(count_vector(words))


def plan(
    action: str, words: list[Word], others: list[Word]
) -> tuple[dict[str, Any], Callable[[], Any]]:
    """Return the lists to draw, and the work to trace. It is done for each of the other words."""
    if action == "compare":
        source, target = document(words), document(others)
        lists = {"The source": source.terms, "The target": target.terms}
        return lists, lambda: f"Terms that the two share: {shared_terms(source, target)}."
    if action in ("add", "find"):
        held = document(words)
        linked, method = held.terms, held.add if action == "add" else held.count
    else:
        linked = LinkedList[Any](words)
        method = getattr(linked, action)

    def work() -> str:
        try:
            counts = [f"The count of “{word}” is {method(word)}." for word in others]
        except ValueError as error:
            if action != "remove" or not Counter(map(str, others)) - Counter(map(str, words)):
                raise
            return f"It raised ValueError, as it should: {error}."
        return " ".join(counts) if action == "find" else ""

    return {"The list": linked}, work


def faults(drawing: ListDrawing, size: int) -> Iterator[str]:
    """Yield each of the list's three invariants that does not hold."""
    chain, tail = drawing.chain(), drawing.pointers["tail"]
    if chain and drawing.nodes[chain[-1]][1] is not None:
        yield "The list goes round in a circle."
    if tail is not None and tail not in chain:
        yield "The tail points at a lost node."
    elif tail != (chain[-1] if chain else None):
        yield "The tail is not the last node."
    if size != len(chain):
        yield f"The size is {size}, but the nodes that the head leads to number {len(chain)}."


@lru_cache(maxsize=4)
def traced(job: Job, action: str, first: str, second: str) -> tuple[list[Step], Html]:
    """Return every step, the last being the end, and what to say there."""
    words, others = ([Word(word) for word in text.split()] for text in (first, second))
    if max(len(words), len(others)) > MOST_WORDS or not others:
        raise Refusal(f"Give up to {MOST_WORDS} words in each box, and one or more in the second.")
    lists, work = plan(action, words, others)
    trace = Trace(lists, [*FILES, *map(str, job.setup.solutions)])
    try:
        result = job.attempt(trace.run, work)
    except TooLong:
        result = Failure(f"Stopped after {MOST_STEPS:,} steps. Is there a loop that never ends?")
    if not trace.steps:
        raise Refusal(getattr(result, "message", "No line of the list's own code ran."))
    drawings = trace.drawings()
    end = trace.steps[-1]._replace(drawings=drawings, comparisons=Word.comparisons)
    wrong = [f for d, linked in zip(drawings, lists.values()) for f in faults(d, linked.size)]
    if isinstance(result, Failure):
        wrong.insert(0, result.message)
    sound = tag("p.caption", f"Done. {result} ✓ The head, the tail and the size are all right.")
    return [*trace.steps, end], problem(" ".join(wrong)) if wrong else sound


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
    steps, ending = traced(job, state["action"], state["words"], state["with"])
    at = min(state["step"], len(steps) - 1)
    step, ended = steps[at], at == len(steps) - 1
    *callers, call = step.calls
    yields = call.code.co_flags & inspect.CO_GENERATOR and step.returned != "None"
    said = f"Line {call.line} is about to run."
    if step.returned:
        said = f"{call.name} {'yields' if yields else 'returns'} {step.returned}."
    waiting = [tag("div.caller", listing(caller, not ended)) for caller in reversed(callers)]
    count = tag("p.caption", "Comparisons of words: ", tag("b.comparisons", step.comparisons))
    examples = [
        link("a", name, dict(zip(("words", "action", "with"), values)))
        for name, values in EXAMPLES.items()
    ]
    return join(
        tag("p.examples", "Try:", examples),
        stepper("step", at, len(steps) - 1),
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
