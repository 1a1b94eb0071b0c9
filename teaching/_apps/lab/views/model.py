"""One model's part of the first view: its verdict, its working, and its confusion matrix."""

import os
import time
from typing import Any, NamedTuple

from teaching._apps.lab.controls import State, link
from teaching._apps.lab.markup import Html, figures, join, tag, waiting
from teaching._apps.lab.views.working import working
from teaching._apps.lab.workers import Job, Setup
from teaching._support.filter import SpamFilter
from teaching._support.progress import Progress
from teaching._support.report import percent
from teaching._support.report.blocks import clip
from teaching.classifier import LABELS, UNDECIDED, Prediction
from teaching.evaluation.scores import accuracy, count_outcomes, f_score, precision, recall
from teaching.experiments.naive_bayes.experiment import DICTIONARY_SIZE
from teaching.experiments.networks.experiment import descend_with_progress
from teaching.experiments.parts import PARTS
from teaching.mlp.model import NetworkClassifier
from teaching.naive_bayes import NaiveBayes

MODELS = {name: part for name, part in PARTS.items() if not part.with_pool}
ANSWERS = (*LABELS, UNDECIDED)
CELLS = [f"{actual}-{called}" for actual in LABELS for called in ANSWERS]
MEANINGS = "training vocabulary", "fixed dictionary"  # of V
LISTED = 8  # messages of a cell at a time
AT_ONCE = 0.06  # seconds for a new confusion matrix, after which it goes on between questions


class Question(NamedTuple):
    """A message and a model's settings. The model that is on show gets the view's state too."""

    text: str
    settings: State
    state: State | None


class Answer(NamedTuple):
    """The verdict, and for the model that is on show, the rest."""

    prediction: Prediction
    working: Html | None = None
    matrix: Html | None = None


class ModelJob(Job):
    """Trains one model, and then answers for it."""

    def __init__(self, name: str) -> None:
        self.part = MODELS[name]

    def prepare(self, setup: Setup, progress: Progress) -> None:
        super().prepare(setup, progress)
        if self.part.slow and hasattr(os, "nice"):
            os.nice(10)  # keystrokes come before training
        self.experiment = self.part(setup.seed)
        self.experiment.texts = [message.text for message in setup.corpus.train]
        model = self.experiment.model
        self.filter = SpamFilter(model, self.experiment.tokeniser)
        self.train = self.filter.training_set(setup.corpus.train)
        self.test = self.filter.labelled(setup.corpus.test)
        progress("training", 0)
        if isinstance(model, NetworkClassifier):
            for _ in descend_with_progress(model, model.start(*self.train, LABELS), progress):
                pass
        else:
            model.fit(*self.train)
        self.settings: State | None = None
        self.predictions: list[Prediction] = []  # for the test messages, so far
        self.shown: list[Prediction] = []  # the last that were complete

    def tune(self, settings: State) -> None:
        """Change the model's settings, and begin to label the test set again."""
        model: Any = self.filter.model
        self.settings, own = settings, dict(settings)
        if "threshold" in own:  # it needs no more training
            self.filter.model = model.with_threshold(own["threshold"])
            self.predictions = []
            return
        if own.pop("training_vocabulary", None) == MEANINGS[1]:
            own["dictionary_size"] = max(DICTIONARY_SIZE, len(model.counts.vocabulary))
        if own:
            fresh = self.part(self.setup.seed, **own).model
            if isinstance(fresh, NaiveBayes):  # the words need not be counted again
                self.filter.model = fresh.fit_counts(model.counts)
            else:
                self.filter.model = fresh.fit(*self.train)
        self.predictions = []

    def go_on(self) -> bool:
        """Label one more test message."""
        if self.settings is None or len(self.predictions) == len(self.test.messages):
            return False
        words = self.test.messages[len(self.predictions)]
        self.predictions.append(self.filter.model.predict(words))
        return True

    def answer(self, question: Question) -> Answer:
        text, settings, state = question
        until = time.monotonic()
        if settings != self.settings:
            self.tune(settings)
            until += AT_ONCE
        label, score = self.filter.predict(text)
        prediction = Prediction(str(label), float(score))  # whatever a learner's code has given
        if state is None:
            return Answer(prediction)
        while self.go_on() and time.monotonic() < until:  # an error in the work so far shows here
            pass
        done = len(self.predictions) / len(self.test.messages)
        if done == 1:
            self.shown = self.predictions
        matrix = join(
            tag("div.stale" if done < 1 else "div", bool(self.shown) and self.matrix(state)),
            done < 1 and waiting("labelling the test set", done),
        )
        return Answer(prediction, working(self.experiment, self.filter, text), matrix)

    def matrix(self, state: State) -> Html:
        """Return the confusion matrix, its rates, and the messages of the chosen cell."""
        s = count_outcomes(self.test.labels, [prediction.label for prediction in self.shown])
        counts = dict(zip(CELLS, (s.tp, s.fn, s.undecided_spam, s.fp, s.tn, s.undecided_ham)))
        header = [tag("th", f"called {a}" if a in LABELS else a) for a in ANSWERS]
        rows = [tag("tr", tag("td"), header)]
        for actual in LABELS:
            cells = []
            for called in ANSWERS:
                cell = f"{actual}-{called}"
                look = "right" if called == actual else "wrong" if counts[cell] else ""
                if cell == state["cell"]:
                    look += ".chosen"
                cells.append(tag("td", link(f"a.{look}", counts[cell], state, cell=cell, skip=0)))
            rows.append(tag("tr", tag("th", f"really {actual}"), cells))
        rates = {"accuracy": accuracy, "precision": precision, "recall": recall, "F-score": f_score}
        return join(
            tag("table.matrix", rows),
            figures(*[(name, percent(rate(s), 1)) for name, rate in rates.items()]),
            self.messages(state),
        )

    def messages(self, state: State) -> Html:
        """List some of the test messages of one cell. Each is a link that opens it."""
        if not state["cell"]:
            return tag("p.hint", "Choose a cell to list its messages.")
        actual, called = state["cell"].split("-")
        pairs = enumerate(zip(self.test.labels, self.shown))
        numbers = [n for n, (label, said) in pairs if (label, said.label) == (actual, called)]
        skip = state["skip"] if state["skip"] < len(numbers) else 0
        texts = {n: self.setup.corpus.test[n].text for n in numbers[skip : skip + LISTED]}
        items = [
            tag("li", link("a", clip(text, 90) or "(empty)", state, text=None, test=n + 1))
            for n, text in texts.items()
        ]
        return join(
            tag("h3", f"Really {actual}, called {called}: {len(numbers):,}"),
            tag("ol.messages", items, start=skip + 1),
            len(numbers) > LISTED and link("a.button", "More", state, skip=skip + LISTED),
        )
