"""The steps of every experiment's command: read, check the outputs, run, save, report."""

from argparse import Namespace
from collections.abc import Callable

from teaching.cli.console import tell
from teaching.cli.output import deliver, prepare
from teaching.corpus import Corpus, ReadOptions, load, load_split
from teaching.errors import UserError
from teaching.evaluation.sections import Outcome


def read_options(options: Namespace) -> ReadOptions:
    """Gather the options for reading files."""
    return ReadOptions(*(getattr(options, name) for name in ReadOptions._fields))


def read_corpus(options: Namespace, default: str) -> Corpus:
    """Read the data that the options name, or else the default corpus, or else the sample."""
    reading = read_options(options)
    if (options.train, options.test, options.unlabelled) == (None, None, None):
        return load(options.data, reading, default)
    if options.data is not None or options.train is None or options.test is None:
        also = "" if options.unlabelled is None else " with --unlabelled"
        raise UserError(f"give either --data alone, or both --train and --test{also}.")
    return load_split(options.train, options.test, options.unlabelled, reading)


def run_experiment(
    options: Namespace, default: str, lesson: Callable[[Corpus], Outcome], with_pool: bool = False
) -> None:
    """Run a lesson on the data that the options name, and deliver what they ask for."""
    corpus = read_corpus(options, default).split(options.seed, with_pool)
    prepare(options, corpus.paths)
    outcome = lesson(corpus)
    if options.save:
        outcome.spam_filter.save(options.save)
    deliver(outcome.report, options, corpus.paths)
    if options.save:
        tell(f"Saved the model as {options.save}, for python -m teaching.classify.")
