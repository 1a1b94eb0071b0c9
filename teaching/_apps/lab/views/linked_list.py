"""The second view: step through the linked list's methods, beside the nodes that they change."""

import inspect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from teaching._apps.lab.controls import Control, State, View, link, stepper
from teaching._apps.lab.markup import Html, blocks, join, panel, problem, tag
from teaching._apps.lab.tracing import MOST_STEPS, Call, Step, TooLong, Trace, Word, source_of
from teaching._apps.lab.workers import Failure, Job, Refusal
from teaching._support.report import percent
from teaching._support.report.blocks import ListDrawing
from teaching.experiments.linked_list import run as compare
from teaching.linked_list import Document, LinkedList, Node, Term
from teaching.nearest_neighbour.similarity import shared_terms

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


def build(words: Sequence[Word], counted: bool) -> Document:
    """Return the list to start from. It is made from bare nodes, since `append` may be wrong."""
    held = Document()
    linked: LinkedList[Any] = held.terms
    for item in reversed([Term(*pair) for pair in Counter(words).items()] if counted else words):
        linked.head = Node(item, linked.head)
        linked.tail, linked.size = linked.tail or linked.head, linked.size + 1
    return held


def perform(action: str, held: Document, other: Document, others: list[Word]) -> list[Any]:
    """Do the action for each of the other words, and return what each call gives."""
    if action == "compare":
        return [shared_terms(held, other)]
    method = {"add": held.add, "find": held.count}.get(action) or getattr(held.terms, action)
    results = []
    for word in others:
        try:
            result = method(word)
            results.append(result if action == "find" else None)
        except ValueError:
            if action != "remove":
                raise
            results.append("ValueError")
    return results


def expected(action: str, words: list[str], others: list[str]) -> tuple[list[str], list[Any]]:
    """Return the right items, as they are drawn, and the right results, by Python's own list."""
    items, results = list(words), list[Any]([None] * len(others))
    for n, word in enumerate(others):
        if action in ("add", "append", "prepend"):
            items.insert(0 if action == "prepend" else len(items), word)
        elif action == "find":
            results[n] = items.count(word)
        elif action == "remove" and word in items:
            items.remove(word)
        elif action == "remove":
            results[n] = "ValueError"
    if action in COUNTED:
        items = [f"{word} ×{count}" for word, count in Counter(items).items()]
    return items, [len({*words} & {*others})] if action == "compare" else results


def told(action: str, others: list[str], results: list[Any]) -> str:
    """Say what the calls gave."""
    if action == "compare":
        return f"Terms that the two share: {results[0]}."
    said = [
        f"The count of “{word}” is {result}." if action == "find" else f"“{word}” raises {result}."
        for word, result in zip(others, results)
        if action == "find" or result
    ]
    return " ".join(said)


def faults(drawing: ListDrawing, size: int, right: list[str]) -> Iterator[str]:
    """Yield what is wrong with the list's items, and each of its invariants that does not hold."""
    chain, tail = drawing.chain(), drawing.pointers["tail"]
    items = [drawing.nodes[n][0] for n in chain]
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
        raise Refusal(f"Give up to {MOST_WORDS} words in each box, and one or more in the second.")
    held, other = (build([*map(Word, some)], action in COUNTED) for some in (words, others))
    both = {"The source": held.terms, "The target": other.terms}
    lists = both if action == "compare" else {"The list": held.terms}
    trace = Trace(lists, [*FILES, *map(str, job.setup.solutions)])
    try:
        results = job.attempt(
            trace.run, partial(perform, action, held, other, [*map(Word, others)])
        )
    except TooLong as stop:
        name, code, line, _ = stop.args[0]
        place = f"{Path(code.co_filename).name}, line {line}, in {name}"
        results = Failure(f"{place}: this loop is still going after {MOST_STEPS:,} steps.")
    if not trace.steps:
        raise Refusal(getattr(results, "message", "No line of the list's own code ran."))
    drawings = trace.drawings()
    steps = [
        *trace.steps,
        trace.steps[-1]._replace(drawings=drawings, comparisons=Word.comparisons),
    ]
    if isinstance(results, Failure):
        return steps, problem(results.message), False
    items, right = expected(action, words, others)
    wrong, said = list(faults(drawings[0], held.terms.size, items)), told(action, others, results)
    if results != right:
        wrong.insert(0, f"{said} The right result: {told(action, others, right) or 'no error.'}")
    if wrong:
        return steps, problem(" ".join(wrong)), True
    if action == "compare":
        found = compare([first, second], [held, other]).results
        count, sizes = len(found["shared"]), map(len, (held, other))
        shares = [f"{count}/{size} = {percent(x)}" for size, x in zip(sizes, found["overlap"])]
        said = f"{said[:-1]} ({', '.join(found['shared']) or 'none'}). The overlap is "
        said += f"{shares[0]} of the source, and {shares[1]} of the target."
    sound = "The items, the head, the tail and the size are all right." * (action != "compare")
    return steps, tag("p.caption", f"Done. {said} ✓ {sound}"), True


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
        link("a", name, state, **dict(zip(("words", "action", "with"), values)), step=0)
        for name, values in EXAMPLES.items()
    ]
    return join(
        tag("p.examples", "Try:", examples),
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
