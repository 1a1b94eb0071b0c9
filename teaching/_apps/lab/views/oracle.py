"""The fifth view: label the messages that active learning asks for, and race random choice."""

import re
from functools import lru_cache
from random import Random
from statistics import mean
from typing import Any

from teaching._apps.lab.controls import Control, State, View, link
from teaching._apps.lab.markup import Html, blocks, figures, panel, problem, tag
from teaching._apps.lab.workers import Job
from teaching._support.filter import SpamFilter
from teaching._support.report import LineChart, fixed, percent
from teaching._support.report.blocks import clip
from teaching.classifier import HAM, LABELS, SPAM
from teaching.evaluation import evaluate
from teaching.experiments.naive_bayes.rescoring import rescored
from teaching.experiments.semi_supervised.choosing import STRATEGIES
from teaching.naive_bayes import NaiveBayes

BUDGET, START, RANDOM_RUNS = 60, 2, 5  # labels to ask for; labels of each class to start with
MOST_POOL, MOST_TEST = 1000, 1200
LETTERS = {"s": SPAM, "h": HAM}  # and "c" stands for the label that the corpus has


class Sets:
    """A few labelled messages and a pool, both from the training set, and the test set."""

    def __init__(self, job: Job) -> None:
        # `rescored` is quicker and gives the same labels, but passes over a learner's `log_score`.
        self.score: Any = (lambda model, test: evaluate(model, *test)) if job.paths else rescored
        corpus, random = job.setup.corpus, Random(job.setup.seed)
        shuffled = random.sample(corpus.train, len(corpus.train))
        start = []
        for label in LABELS:
            start += [message for message in shuffled if message.label == label][:START]
        self.messages = [message for message in shuffled if message not in start][:MOST_POOL]
        test = random.sample(corpus.test, min(MOST_TEST, len(corpus.test)))
        read = SpamFilter(NaiveBayes()).labelled
        self.start, self.pool, self.test = read(start), read(self.messages), read(test)


class Round:
    """Naive Bayes after some answers, its test error, and the message that it asks about next."""

    def __init__(self, sets: Sets, strategy: str, seed: int, asked: dict[int, str]) -> None:
        messages = [*sets.start.messages, *[sets.pool.messages[n] for n in asked]]
        self.asked = asked
        self.model = NaiveBayes().fit(messages, [*sets.start.labels, *asked.values()])
        score = sets.score(self.model, sets.test)
        self.error = score.errors / score.messages
        waiting = {n: words for n, words in enumerate(sets.pool.messages) if n not in asked}
        ranked = STRATEGIES[strategy](self.model, waiting, Random(f"{seed} {len(asked)}"))
        self.question: int | None = ranked[0] if waiting and len(asked) < BUDGET else None


sets_of = lru_cache(maxsize=1)(Sets)  # they are made when they are first needed


@lru_cache(maxsize=12 * BUDGET)
def after(job: Job, strategy: str, seed: int, answers: str) -> Round:
    """Return the round that these answers lead to. Any past the last question are left out."""
    sets = sets_of(job)
    if not answers:
        return Round(sets, strategy, seed, {})
    before = after(job, strategy, seed, answers[:-1])
    if before.question is None:
        return before
    job.progress("learning", len(answers) / BUDGET)
    label = LETTERS.get(answers[-1], sets.pool.labels[before.question])
    return Round(sets, strategy, seed, before.asked | {before.question: label})


def button(look: str, text: str, state: State, answers: str) -> Html:
    """Return a button that leads to these answers, which belong to the strategy that is drawn."""
    return link(f"a.button.{look}", text, state, **state | {"answers": answers[:BUDGET]})


def asking(state: State, sets: Sets, now: Round) -> Html:
    """Return the next question."""
    if now.question is None:
        advice = tag("p", "Choose another strategy, and compare.")
        return panel("That was the last question", advice)
    answers = state["answers"]
    label, score = now.model.predict(sets.pool.messages[now.question])
    spam = button(SPAM, "▲ Spam", state, answers + "s")
    ham = button(HAM, "● Ham", state, answers + "h")
    ten = button("", "Let the corpus answer the next ten", state, answers + "c" * 10)
    return panel(
        f"Question {len(answers) + 1}: is this spam or ham?",
        tag("blockquote", clip(sets.messages[now.question].text, 700) or "(empty)"),
        tag("p.answers", spam, ham),
        tag("p.hint", f"The model's own guess is {label}, with P(spam) = {fixed(score)}."),
        tag("p.answers", ten),
    )


def history(state: State, sets: Sets, now: Round) -> Html:
    """Return the last few answers, and the corpus's label where that differs."""
    items = []
    for n, label in reversed(now.asked.items()):
        truth, text = sets.pool.labels[n], clip(sets.messages[n].text, 70)
        differs = label != truth and tag("em", f" (the corpus says {truth})")
        items.append(tag("li", tag(f"b.{label}", label), differs, " ", text))
    undo = button("", "Undo", state, state["answers"][:-1])
    return panel(
        "The answers so far",
        tag("p.examples", undo, button("", "Start again", state, "")),
        tag("ol.messages", items[:6], reversed=True, start=len(items)),
    )


def race(state: State, sets: Sets, job: Job) -> Html:
    """Return the test error after each answer so far, beside that of random choice."""
    strategy, given = state["strategy"], len(state["answers"])
    tried = {name: state[name] for name in STRATEGIES if state[name]} | {strategy: state["answers"]}
    curves = {
        name: [after(job, name, 0, answers[:n]).error for n in range(len(answers) + 1)]
        for name, answers in tried.items()
    }
    longest = max(map(len, tried.values()))
    ahead = range(min(longest // 10 * 10 + 10, BUDGET) + 1)  # to show the line to beat
    runs = range(1, RANDOM_RUNS + 1)
    chance = [mean(after(job, "random", run, "c" * n).error for run in runs) for n in ahead]
    lines = {"random choice": list(enumerate(chance))}
    lines |= {f"you: {name}": list(enumerate(curves[name])) for name in STRATEGIES if name in tried}
    chart = LineChart("", "Test error as the labels come in", "Labels given", "Test error", lines)
    method = (
        f"Naive Bayes starts from {len(sets.start.labels)} labelled messages, and asks about "
        f"a pool of {len(sets.messages):,}. Random choice is the mean of {RANDOM_RUNS} runs "
        f"with the corpus's own labels. The error is on {len(sets.test.labels):,} test "
        "messages, and counts the undecided."
    )
    yours, theirs = percent(curves[strategy][-1], 1), percent(chance[given], 1)
    standing = figures(
        ("labels given", given), ("your test error", yours), ("random choice", theirs)
    )
    return panel(None, standing, blocks(chart), tag("p.hint", method))


def draw(state: State, job: Job) -> Html:
    """Show the next question and the answers so far, beside the race."""
    if not re.fullmatch("[shc]*", "".join(state[name] for name in ("answers", *STRATEGIES))):
        return problem("The answers in the address must be the letters s, h and c.")
    sets, now = sets_of(job), after(job, state["strategy"], 0, state["answers"])
    state = state | {"answers": state["answers"][: len(now.asked)]}
    left = tag("div", asking(state, sets, now), bool(now.asked) and history(state, sets, now))
    return tag("div.columns", left, race(state, sets, job))


VIEW = View(
    "Be the oracle",
    "The model chooses which message it wants labelled next, and you answer.",
    "unlabelled-data",
    [
        Control("strategy", "How it chooses", "radio", "least confident", choices=[*STRATEGIES]),
        Control("answers", "Answers", "hidden", "", most=BUDGET),
        *[Control(name, "Earlier answers", "hidden", "", most=BUDGET) for name in STRATEGIES],
    ],
    draw,
)
