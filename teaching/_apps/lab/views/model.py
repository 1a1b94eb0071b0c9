"""One model's part of the first view: its verdict, its working, and its confusion matrix."""

import time
from functools import lru_cache
from typing import Any, NamedTuple

from teaching._apps.lab.controls import State, link
from teaching._apps.lab.markup import Html, command_line, figures, join, tag, waiting
from teaching._apps.lab.views.working import working
from teaching._apps.lab.workers import Job, Setup, Waiting
from teaching._apps.lab.yours import use_of
from teaching._support.filter import SpamFilter
from teaching._support.report import percent
from teaching._support.report.blocks import clip
from teaching._support.report.scores import confusion_table
from teaching.classifier import LABELS, SPAM, UNDECIDED, Prediction
from teaching.evaluation import ConfusionMatrix
from teaching.evaluation.scores import accuracy, f_score, precision, recall
from teaching.experiments.naive_bayes.experiment import DICTIONARY_SIZE
from teaching.experiments.networks.experiment import descend_with_progress
from teaching.experiments.parts import PARTS
from teaching.mlp.model import MLP, NetworkClassifier
from teaching.naive_bayes import NaiveBayes

MODELS = {name: part for name, part in PARTS.items() if not part.with_pool}
ANSWERS = (*LABELS, UNDECIDED)
CELLS = [f"{actual}-{called}" for actual in LABELS for called in ANSWERS]
MEANINGS = "training vocabulary", "fixed dictionary"  # of V
LISTED = 8  # messages of a cell at a time
Settings = tuple[tuple[str, Any], ...]  # options of a model's command, and their values
AT_ONCE = 0.15  # seconds for a new confusion matrix, after which it goes on between questions


class Question(NamedTuple):
    """A message and a model's settings. The model that is on show gets the view's state too."""

    text: str
    settings: Settings
    state: State | None


class Answer(NamedTuple):
    """The verdict, and for the model that is on show, the rest."""

    prediction: Prediction
    training: Waiting | None = None  # if the verdict is only that of the weights so far
    working: Html | None = None
    matrix: Html | None = None


class ModelJob(Job):
    """Trains one model, and answers for it. A network answers from its second epoch on."""

    def __init__(self, setup: Setup, name: str) -> None:
        super().__init__(setup)
        self.name, self.part = name, MODELS[name]
        self.training: Waiting | None = None
        self.on_show: Settings | None = None

    def prepare(self) -> None:
        # Each open tab has its own settings. A model takes much room, and its labels take little.
        self.model_with = lru_cache(maxsize=3)(self.new_model)
        self.labels_with = lru_cache(maxsize=100)(lambda settings: list[str]())
        experiment, corpus = self.part(self.setup.seed), self.setup.corpus
        self.model, self.tokeniser = experiment.model, experiment.tokeniser
        self.texts = [message.text for message in corpus.train]
        self.progress("reading the data", 0)
        reader = SpamFilter(self.model, self.tokeniser)
        self.train, self.test = reader.training_set(corpus.train), reader.labelled(corpus.test)
        self.progress("training", 0)
        if isinstance(self.model, NetworkClassifier):
            examples = self.model.start(*self.train, LABELS)
            for _ in descend_with_progress(self.model, examples, self.between_batches):
                pass
        else:
            self.model.fit(*self.train)
        self.training = None

    def between_batches(self, task: str, done: float) -> None:
        """Answer any question now, since all the epochs together can take minutes."""
        self.progress(task, done)
        self.training = Waiting(task, done)
        if self.model.trained:
            self.answer_waiting()

    def options(self, settings: Settings) -> State:
        """Return the settings that differ from the command's own, as it takes them."""
        own = dict(settings)
        if own.pop("training_vocabulary", None) == MEANINGS[1]:
            own["dictionary_size"] = max(DICTIONARY_SIZE, len(self.model.counts.vocabulary))
        usual = {option.name: option.default for option in self.part.options}
        return {name: value for name, value in own.items() if value != usual[name]}

    def new_model(self, settings: Settings) -> Any:
        """Return the model with these settings, without doing again what they do not change."""
        if not (options := self.options(settings)):
            return self.model
        if isinstance(self.model, MLP):
            return self.model.with_threshold(options["threshold"])
        fresh = self.part(self.setup.seed, **options).model
        if isinstance(fresh, NaiveBayes):
            return fresh.fit_counts(self.model.counts)
        return fresh.fit(*self.train)

    def go_on(self) -> bool:
        """Label one more test message, for the settings that were last on show."""
        if self.on_show is None:
            return False
        labels = self.labels_with(self.on_show)
        for words in self.test.messages[len(labels) : len(labels) + 1]:
            labels.append(self.model_with(self.on_show).predict(words).label)
        return len(labels) < len(self.test.messages)

    def answer(self, question: Question) -> Answer:
        text, settings, state = question
        until = time.monotonic() + AT_ONCE * (settings != self.on_show)
        spam_filter = SpamFilter(self.model_with(settings), self.tokeniser)
        label, score = spam_filter.predict(text)
        prediction = Prediction(str(label), float(score))  # whatever a learner's code has given
        if state is None:
            return Answer(prediction, self.training)
        if self.training:
            matrix = waiting(*self.training)
        else:
            self.on_show = settings
            while self.go_on() and time.monotonic() < until:  # an error in the work shows here
                pass
            matrix = self.matrix(settings, state)
        shown = working(spam_filter, text, self.texts)
        return Answer(
            prediction, self.training, join(use_of(self.solutions, self.ran), shown), matrix
        )

    def matrix(self, settings: Settings, state: State) -> Html:
        """Return the confusion matrix, its rates, and the messages of the chosen cell."""
        labels = self.labels_with(settings)
        if len(labels) < len(self.test.labels):
            return waiting("labelling the test set", len(labels) / len(self.test.labels))
        matrix = ConfusionMatrix(self.test.labels, labels, LABELS)
        table, score = confusion_table(LABELS, matrix.pairs), matrix.score(SPAM)
        rows = [tag("tr", [tag("th", heading) for heading in table.header[:-1]])]
        for actual, (heading, *counts) in zip(LABELS, table.rows):
            cells = []
            for called, count in zip(ANSWERS, counts):
                cell = f"{actual}-{called}"
                look = "right" if called == actual else "wrong" if count else ""
                look += ".chosen" * (cell == state["cell"])
                cells.append(tag("td", link(f"a.{look}", count, state, cell=cell, skip=0)))
            rows.append(tag("tr", tag("th", heading), cells))
        rates = {"accuracy": accuracy, "precision": precision, "recall": recall, "F-score": f_score}
        options = [f"--{n.replace('_', '-')} {v}" for n, v in self.options(settings).items()]
        command = " ".join([command_line(self.name, *self.setup.arguments), *options])
        return join(
            tag("table.matrix", rows),
            figures(*[(name, percent(rate(score), 1)) for name, rate in rates.items()]),
            self.messages(labels, state),
            tag("p.hint", "This command gives the same matrix: ", tag("code", command)),
        )

    def messages(self, labels: list[str], state: State) -> Html:
        """List some of the test messages of one cell. Each is a link that opens it."""
        if not state["cell"]:
            return tag("p.hint", "Choose a cell to list its messages.")
        actual, called = state["cell"].split("-")
        pairs = enumerate(zip(self.test.labels, labels))
        numbers = [n for n, pair in pairs if pair == (actual, called)]
        skip = state["skip"] if state["skip"] < len(numbers) else 0
        texts = {n: self.setup.corpus.test[n].text for n in numbers[skip : skip + LISTED]}
        items = [
            tag("li", link("a", clip(text, 90) or "(empty)", state, text=None, test=n + 1))
            for n, text in texts.items()
        ]
        return join(
            tag("h3", f"Actual {actual}, predicted {called}: {len(numbers):,}"),
            tag("ol.messages", items, start=skip + 1),
            len(numbers) > LISTED and link("a.button", "More", state, skip=skip + LISTED),
        )
