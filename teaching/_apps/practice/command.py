"""Practise for a paper exam, on a question with fresh numbers: python -m teaching.practice TOPIC"""

import io
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

from teaching._apps.cli import values
from teaching._apps.cli.console import Arguments, Parser, command, standard_output, tell
from teaching._apps.cli.out_folder import write_output
from teaching._apps.practice import bayes, lists, networks
from teaching._apps.practice.marking import Attempt
from teaching._apps.practice.question import CLASSES, Question
from teaching._support.report import Block, Diagram, Heading, Report, Table
from teaching._support.report.page import page
from teaching._support.report.terminal import Terminal
from teaching.errors import UserError

TOPICS: dict[str, tuple[str, Callable[[Question], None]]] = {  # each with the note that teaches it
    "linked_list": ("03-linked-lists", lists.linked_list),
    "nearest_neighbour": ("04-nearest-neighbour", lists.nearest_neighbour),
    "scores": ("05-scoring", lists.scores),
    "naive_bayes": ("06-naive-bayes", bayes.naive_bayes),
    "smoothing": ("07-smoothing", partial(bayes.naive_bayes, fixed=True)),
    "self_training": ("10-unlabelled-data", bayes.self_training),
    "neuron": ("12-logistic-regression", networks.neuron),
    "softmax": ("13-forward-pass", networks.softmax),
    "backpropagation": ("14-backpropagation", networks.backpropagation),
    "many_classes": ("18-many-classes", partial(bayes.naive_bayes, classes=CLASSES)),
}
NOTES = {name: f"docs/notes/{note}.md" for name, (note, _) in TOPICS.items()}
SHEETS = """<style>@media print {
  body { font-size: 11pt; } nav { display: none; } h2:not(nav + h2) { break-before: page; }
  h3, h3 + p, p:has(+ pre) { break-after: avoid; } pre { white-space: pre-wrap; }
}</style>"""


def show(*blocks: Block) -> None:
    """Print some blocks, each after an empty line."""
    terminal = Terminal(sys.stdout.encoding or "utf-8")
    with standard_output():
        for block in blocks:
            print("", *terminal.block(block), sep="\n", flush=True)


def ask(name: str, seed: int, question: Question) -> bool:
    """Ask a question, with a line of standard input for each step. Say whether all were right."""
    attempt, total = Attempt(), len(question.steps)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    show(Heading(f"{name} --seed {seed}"), *question.text)
    show("Type each answer, and press Enter. If you are stuck, type skip.")
    for number, step in enumerate(question.steps, 1):
        show(f"Step {number} of {total}. {step.ask}")
        for typed in sys.stdin:
            try:
                show(attempt.mark(step, typed))
                break
            except UserError as error:
                show(str(error))
        else:
            show("The input ended here.")
            break
        if step not in attempt.right:
            show(Diagram(step.working.splitlines()))
    show(f"You have the credit for {attempt.credit} of {total} steps. To reread: {NOTES[name]}")
    return len(attempt.right) == total


def write_paper(path: Path, questions: dict[str, Question], seed: int) -> None:
    """Write the questions, and then the worked answers, which start on a new sheet."""
    if path.suffix.lower() == ".pdf":
        raise UserError("--paper writes a web page. Name it paper.html, and print that as a PDF.")
    paper = Report(f"Practice paper {seed}")
    answers = paper.parts["answers"] = Report(f"Worked answers to paper {seed}")
    for number, (name, question) in enumerate(questions.items(), 1):
        heading = Heading(f"Question {number}: {name}")
        paper.add(heading, *question.text)
        answers.add(heading, f"To reread: {NOTES[name]}")
        for n, step in enumerate(question.steps, 1):
            paper.add(f"Step {n}. {step.ask}")
            working = Diagram(step.working.splitlines())
            answers.add(f"Step {n}. {step.ask} Answer: {step.typed}", working)
    write_output("--paper", path, page(paper).replace("</head>", SHEETS + "</head>").encode())
    tell(f"Wrote paper {seed} to {path}. Open it in a browser, and print it.")


@command
def main(arguments: Arguments) -> None:
    """Run the command. It exits with 1 if a step was not right."""
    parser = Parser("teaching.practice", __doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help="(default: list the topics)")
    parser.add_argument("--seed", type=values.whole(0), metavar="N", help="(default: a new one)")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the question and its answers")
    form.add_argument("--paper", type=values.file, metavar="FILE", help="write a page to print")
    options = parser.parse_intermixed_args(arguments)
    names, seed = options.topics, randrange(100_000) if options.seed is None else options.seed
    if not set(names) <= set(TOPICS) or (len(names) > 1 and not options.paper):
        raise UserError(f"give one of these topics, or for --paper several: {', '.join(TOPICS)}.")
    chosen = names or (TOPICS if options.paper else [])
    questions = {name: Question(TOPICS[name][1], f"{name} {seed}") for name in chosen}
    if options.paper:
        write_paper(options.paper, questions, seed)
    elif not names and options.json:
        print(json.dumps({"topics": list(TOPICS)}))
    elif not names:
        show(Table("topics", f"{parser.prog} TOPIC", ["topic", "note"], list(NOTES.items())))
    elif options.json:
        question = questions[names[0]]
        text = "\n\n".join("\n".join(Terminal().block(block)) for block in question.text)
        steps = [{"ask": s.ask, "answer": s.typed, "working": s.working} for s in question.steps]
        print(json.dumps({"topic": names[0], "seed": seed, "question": text, "steps": steps}))
    elif not ask(names[0], seed, questions[names[0]]):
        sys.exit(1)
