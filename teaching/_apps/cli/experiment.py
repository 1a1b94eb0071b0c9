"""The steps of every experiment's command: read, check the outputs, run, save, report."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from teaching._apps.cli.console import Arguments, command, progress, tell
from teaching._apps.cli.options import experiment_parser
from teaching._apps.cli.output import deliver, prepare
from teaching._apps.cli.workers import cores_for, run_in_parallel
from teaching._support.corpus import Corpus, ReadOptions, load, load_split
from teaching._support.progress import Progress
from teaching._support.report import Json, Report
from teaching.errors import UserError
from teaching.experiments.base import Experiment, RunJobs
from teaching.experiments.parts import PARTS
from teaching.experiments.sections import score_json

WORTH_A_WORKER = 100_000  # characters of data: on less, a worker takes longer to start than to help


def read_options(options: Namespace) -> ReadOptions:
    """Gather the options for reading files."""
    return ReadOptions(*(getattr(options, name) for name in ReadOptions._fields))


def read_corpus(options: Namespace, default: str) -> Corpus:
    """Read the data that the options name, or else the default corpus, or else the sample."""
    reading = read_options(options)
    if (options.train, options.test, options.unlabelled) == (None, None, None):
        return load(options.data, reading, default, progress)
    if options.data is not None or options.train is None or options.test is None:
        also = "" if options.unlabelled is None else " with --unlabelled"
        raise UserError(f"give either --data alone, or both --train and --test{also}.")
    return load_split(options.train, options.test, options.unlabelled, reading, progress)


def new_experiment(name: str, options: Namespace, progress: Progress) -> Experiment[Any]:
    """Return a part's experiment, with the settings that the options give."""
    settings = {option.name: getattr(options, option.name) for option in PARTS[name].options}
    return PARTS[name](options.seed, progress, **settings)


def report_and_score(
    name: str, options: Namespace, corpus: Corpus, cores: int, progress: Progress, run_jobs: RunJobs
) -> tuple[Report, Json]:
    """Run an experiment from the start, as --solution does twice."""
    experiment = new_experiment(name, options, progress)
    experiment.run_jobs, experiment.cores = run_jobs, cores
    outcome = experiment.run(corpus, options.explain_test or options.explain)
    return outcome.report, score_json(outcome.score)


def run_part(name: str, arguments: Arguments) -> None:
    """Run one part's experiment on the data that the arguments name, and deliver what they ask."""
    part = PARTS[name]
    options = experiment_parser(f"teaching.{name}", part).parse_args(arguments)
    if options.save and options.solution:
        raise UserError(
            "--save cannot go with --solution: teaching.classify would run the saved model with "
            "the package's functions, not yours. To try one message, use --explain."
        )
    experiment = new_experiment(name, options, progress)
    corpus = part.split(read_corpus(options, part.corpus), options.seed)
    inputs = [*corpus.paths, *options.solution]
    prepare(options, inputs)
    size = corpus.characters()
    cores = cores_for(size, options.jobs) if size > WORTH_A_WORKER else 1
    if options.solution:
        from teaching._apps.learners.solution import (
            run_with_solution,  # here, since most runs have none
        )

        task = partial(report_and_score, name, options, corpus, cores)
        deliver(run_with_solution(task, name, options, corpus, cores), options, inputs)
        return
    experiment.cores = cores
    experiment.run_jobs = partial(run_in_parallel, cores=cores, progress=progress)
    outcome = experiment.run(corpus, options.explain_test or options.explain)
    if options.save:
        outcome.spam_filter.save(options.save)
    deliver(outcome.report, options, inputs)
    if options.save:
        tell(f"Saved the model as {options.save}, for python -m teaching.classify.")


def part_command(name: str) -> Callable[[Arguments], int]:
    """Return the command of the part that has this name in the table."""
    return command(partial(run_part, name))
