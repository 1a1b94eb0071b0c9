"""The lab's pages: which worker draws each view, and the frame that goes round them all."""

from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from teaching._apps.lab import notes
from teaching._apps.lab.controls import State, View, link
from teaching._apps.lab.markup import Html, join, problem, tag, waiting
from teaching._apps.lab.views import backpropagation, linked_list, message, oracle, training
from teaching._apps.lab.views.model import MODELS, ModelJob
from teaching._apps.lab.workers import Failure, Job, Setup, Waiting, Worker
from teaching._apps.lab.yours import use_of
from teaching.classifier import LABELS
from teaching.errors import UserError

VIEWS = {
    "/message": message.VIEW,
    "/list": linked_list.VIEW,
    "/backpropagation": backpropagation.VIEW,
    "/training": training.VIEW,
    "/oracle": oracle.VIEW,
}
MOST_MESSAGES, MOST_CHARACTERS = 20_000, 10_000_000  # every worker holds a copy
HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><link rel="stylesheet" href="{root}lab.css">
<script src="{root}lab.js" defer></script>"""


class ViewJob(Job):
    """Draws the views that need no trained model."""

    def prepare(self) -> None:
        self.has_run: dict[object, set[str]] = defaultdict(set)  # the learner's names, by view

    def answer(self, question: tuple[str, State]) -> Html:
        path, state = question
        self.ran.clear()
        view = VIEWS[path]
        drawn = view.draw and view.draw(state, self)
        ran = self.has_run[path, state.get("action")]
        ran.update(self.ran)  # a step that was worked out earlier runs nothing now
        return join(use_of(self.solutions, ran), drawn)


def read_controls(view: View, query: Mapping[str, str]) -> tuple[State, Failure | None]:
    """Return the value of each control, and what is wrong with any that the address gives."""
    state, mistakes = {}, []
    for control in view.controls:
        try:
            state[control.name] = control.read(query)
        except UserError as error:
            state[control.name] = control.default
            mistakes.append(str(error))
    return state, Failure(" ".join(mistakes)) if mistakes else None


class Lab:
    """A worker for each model, so that none waits for another, and one for the other views."""

    def __init__(self, setup: Setup, restart: str = "") -> None:
        self.setup, self.restart, corpus = setup, restart, setup.corpus
        count, size = len(corpus.train) + len(corpus.test), corpus.characters()
        if corpus.classes != LABELS:
            raise UserError(
                f"the lab needs spam and ham, but {corpus.name} has the classes "
                f"{', '.join(corpus.classes)}. Merge them into two with --spam-labels and "
                "--ham-labels, in place of any --classes."
            )
        if count > MOST_MESSAGES or size > MOST_CHARACTERS:
            raise UserError(
                f"{corpus.name} has {count:,} messages and {size:,} characters. The "
                f"lab's limits are {MOST_MESSAGES:,} and {MOST_CHARACTERS:,}. Give it a part."
            )
        jobs = {"views": ViewJob(setup), **{name: ModelJob(setup, name) for name in MODELS}}
        self.threads = ThreadPoolExecutor(2 * len(jobs))
        self.workers = dict(zip(jobs, self.threads.map(Worker, jobs.values())))

    def close(self) -> None:
        """End the workers."""
        for worker in self.workers.values():
            worker.close()

    def page(self, path: str, query: Mapping[str, str]) -> str | None:
        """Return a whole page, or None if there is no such page."""
        path = "/message" if path == "/" else path
        root = "../" * (path.count("/") - 1)  # no link starts with "/": a proxy may add a prefix
        if path in notes.served_files():
            title, text = notes.page(path)
            reading = tag("div.reading", notes.contents(path, root), tag("article", text))
            return self.frame(path, root, title, reading)
        if path not in VIEWS:
            return None
        view = VIEWS[path]
        note = tag("a", "Read the note", href=notes.address(view.note))
        reset = link("a", "Reset", {}, **{control.name: None for control in view.controls})
        heading = tag("div.heading", tag("h1", view.title), tag("p", view.about), note, reset)
        contents = self.contents(path, view, query)
        form = tag("form", contents, autocomplete="off", id=path[1:], data_restart=self.restart)
        return self.frame(path, root, view.title, join(heading, form))

    def contents(self, path: str, view: View, query: Mapping[str, str]) -> Html:
        """Return a view's controls, and what they lead to."""
        state, failure = read_controls(view, query)
        # A box shows what was typed in it, even if that was refused.
        boxes = [c.name for c in view.controls if c.kind in ("text", "textarea", "number", "range")]
        typed = {name: query[name] for name in boxes if name in query}
        if view is message.VIEW:
            questions = message.questions(state, self.setup.corpus, "text" in query)
            asked = self.threads.map(lambda n: failure or self.workers[n].ask(questions[n]), MODELS)
            return message.draw(state | typed, self.setup.corpus, dict(zip(MODELS, asked)))
        answer = failure or self.workers["views"].ask((path, state))
        if isinstance(answer, Failure):
            answer = problem(answer.message)
        elif isinstance(answer, Waiting):
            answer = tag("p.unfinished", waiting(*answer))
        shown = [control.draw((state | typed)[control.name]) for control in view.controls]
        return join(tag("div.controls", shown), answer)

    def frame(self, path: str, root: str, title: str, contents: Html) -> str:
        """Put the menu above a page's contents, and the data's source below them."""
        corpus, menu = self.setup.corpus, []
        for n, (to, view) in enumerate(VIEWS.items(), 1):
            where = {"href": root + to[1:], "aria_current": to == path and "page"}
            menu.append(tag("a", tag("b", n), view.title, data_view=to[1:], **where))
        menu.append(tag("a", "Notes", href=f"{root}{notes.address('first-filter')}"))
        theme = tag("button", "◐", id="theme", aria_label="Switch between light and dark")
        source = (
            f"Data: {corpus.name}, split {corpus.how}: {len(corpus.train):,} messages to train, "
            f"{len(corpus.test):,} to test. {corpus.reading} {corpus.note}"
        )
        body = join(
            tag("header", tag("nav", menu, aria_label="Views"), theme),
            tag("main", contents),
            tag("p", id="status", role="status"),
            path in VIEWS and tag("footer", source),
        )
        head = HEAD.format(root=root) + tag("title", title, " · the lab")
        return f"{head}</head><body>{body}</body></html>"
