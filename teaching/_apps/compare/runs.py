"""Training and testing each model on each split."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from teaching._support.corpus import Corpus
from teaching._support.filter import SpamFilter
from teaching._support.progress import no_progress
from teaching.classifier import HAM, Classifier, Prediction, Words
from teaching.experiments.base import Experiment
from teaching.experiments.parts import PARTS


class AlwaysHam(Classifier):
    """The baseline: a filter that does nothing."""

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Learn nothing."""

    def classify(self, words: Words) -> Prediction:
        """Let the message through."""
        return Prediction(HAM, 0.0)


class Baseline(Experiment[AlwaysHam]):
    """The baseline, as a part that `compare` can run."""

    model_class = AlwaysHam


# Each model with its own command's defaults, and again with rich features if it can take them.
MODELS: dict[str, tuple[type[Experiment[Any]], dict[str, str]]] = {"always_ham": (Baseline, {})}
for name, part in PARTS.items():
    if not part.with_pool:
        MODELS[name] = part, {}
        if any(option.name == "features" for option in part.options):
            MODELS[f"{name}_rich"] = part, {"features": "rich"}
DEFAULT_MODELS = [name for name, (part, rich) in MODELS.items() if not (part.slow and rich)]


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
    spam_filter = SpamFilter(experiment.model, experiment.tokeniser).fit(job.split.train)
    labels, scores = zip(*[spam_filter.predict(message.text) for message in job.split.test])
    return Run(list(labels), list(scores), time.perf_counter() - start)
