"""Training and testing each model on each split, on as many cores as there are."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from teaching.classifier import HAM, UNDECIDED, Prediction, Progress
from teaching.corpus import Corpus, Message
from teaching.deep_mlp import DeepMLP
from teaching.errors import UserError
from teaching.mlp import MLP, Training
from teaching.naive_bayes.lesson import Settings
from teaching.nearest_neighbour import NearestNeighbour
from teaching.spam_filter import SpamFilter

Trainer = Callable[[Sequence[Message], Training], Callable[[str], Prediction]]

# Each model with its own command's defaults, from the quickest to the slowest.
MODELS: dict[str, Trainer] = {
    "always_ham": lambda train, _: lambda text: Prediction(HAM, 0.0),
    "naive_bayes": lambda train, _: Settings().train(train).predict,
    "naive_bayes_rich": lambda train, _: Settings(features="rich").train(train).predict,
    "nearest_neighbour": lambda train, _: (
        SpamFilter(NearestNeighbour(), "spaces").fit(train).predict
    ),
    "mlp": lambda train, t: SpamFilter(MLP(training=t), "stems").fit(train).predict,
    "mlp_rich": lambda train, t: SpamFilter(MLP(training=t), "rich").fit(train).predict,
    "deep_mlp": lambda train, t: SpamFilter(DeepMLP(training=t), "stems").fit(train).predict,
    "deep_mlp_rich": lambda train, t: SpamFilter(DeepMLP(training=t), "rich").fit(train).predict,
}
DEFAULT_MODELS = [name for name in MODELS if not name.endswith("mlp_rich")]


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
    """Train and test. An undecided message is delivered as ham, as a real filter would."""
    start = time.perf_counter()
    predict = MODELS[job.model](job.split.train, Training(seed=job.seed))
    predictions = [predict(message.text) for message in job.split.test]
    labels = [HAM if label == UNDECIDED else label for label, _ in predictions]
    return Run(labels, [score for _, score in predictions], time.perf_counter() - start)


def run_jobs(jobs: Sequence[Job], cores: int, progress: Progress) -> list[Run]:
    """Return each job's run, in the jobs' order."""
    if min(cores, len(jobs)) == 1:
        runs: list[Run] = []
        for job in jobs:
            progress(job.model, len(runs) / len(jobs))
            runs.append(run_job(job))
        return runs
    # Spawn is the one start method that every system has. Workers leave Ctrl-C to this process.
    spawn, deaf = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    others = multiprocessing.active_children()
    with ProcessPoolExecutor(min(cores, len(jobs), 61), spawn, signal.signal, deaf) as pool:
        try:
            progress("comparing", 0)
            futures = [pool.submit(run_job, job) for job in reversed(jobs)][::-1]  # slowest first
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                progress(f"{done} of {len(jobs)} runs", done / len(jobs))
        except BaseException as error:
            for worker in set(multiprocessing.active_children()).difference(others):
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise UserError("a worker died, perhaps out of memory. Try --jobs 1.") from None
            raise
    return [future.result() for future in futures]
