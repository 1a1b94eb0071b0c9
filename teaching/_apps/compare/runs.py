"""Training and testing each model on each split."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from teaching._support.corpus import Corpus
from teaching._support.filter import SpamFilter
from teaching._support.progress import no_progress
from teaching.classifier import LABELS, Classifier, Prediction, Words
from teaching.experiments.base import Experiment
from teaching.experiments.parts import PARTS
from teaching.experiments.sections import usual_answer


class OneAnswer(Classifier):
    """The baseline, which does nothing: it always answers ham, or else the commonest class."""

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Choose the answer."""
        self.answer = usual_answer(labels, self.classes)

    def classify(self, words: Words) -> Prediction:
        """Give it, whatever the message is."""
        return self.prediction(self.answer, {c: float(c == self.answer) for c in self.classes})


class Baseline(Experiment[OneAnswer]):
    """The baseline, as a part that `compare` can run."""

    model_class = OneAnswer


# Each model with its own command's defaults, and again with other features if it can take them.
MODELS: dict[str, tuple[type[Experiment[Any]], dict[str, str]]] = {
    "always_ham": (Baseline, {}),
    "commonest_class": (Baseline, {}),
}
for name, part in PARTS.items():
    if not part.with_pool:
        MODELS[name] = part, {}
        if any(option.name == "features" for option in part.options):
            MODELS |= {f"{name}_{kind}": (part, {"features": kind}) for kind in ("rich", "pairs")}


def chosen_models(names: Sequence[str] | None, classes: Sequence[str]) -> list[str]:
    """Return these models in the table's order, or else the usual ones for these classes.

    The baseline gets the name that suits the classes. Pairs are not among the usual ones for spam.
    """
    baseline = "always_ham" if classes == LABELS else "commonest_class"
    if names is None:
        names = [name for name, (part, features) in MODELS.items() if not (part.slow and features)]
        names = [name for name in names if classes != LABELS or not name.endswith("_pairs")]
    wanted = {baseline if MODELS[name][0] is Baseline else name for name in names}
    return [name for name in MODELS if name in wanted]


class Job(NamedTuple):
    """One model on one split. It has its own seed, so it does not matter where or when it runs."""

    model: str
    split: Corpus
    seed: int


class Run(NamedTuple):
    """What a job found for each test message, and how long it took."""

    labels: list[str]
    scores: list[float]
    seconds: float


def run_job(job: Job) -> Run:
    """Train and test."""
    start = time.perf_counter()
    part, settings = MODELS[job.model]
    experiment = part(job.seed, no_progress, **settings)
    spam_filter = SpamFilter(experiment.model, experiment.tokeniser).fit(
        job.split.train, job.split.classes
    )
    labels, scores = zip(*[spam_filter.predict(message.text) for message in job.split.test])
    return Run(list(labels), list(scores), time.perf_counter() - start)
