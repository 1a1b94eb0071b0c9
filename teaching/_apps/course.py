"""Run the whole course: each experiment on its real corpus if that is there, or on the sample."""

from teaching._apps.cli.console import Arguments, command, progress, with_options
from teaching._apps.cli.experiment import read_options
from teaching._apps.cli.options import add_jobs, add_reading, add_seed, report_parser
from teaching._apps.cli.output import deliver, prepare
from teaching._apps.cli.workers import cores_for, run_in_parallel
from teaching._support.corpus import load
from teaching.experiments.course import Result, run_part, summarise
from teaching.experiments.parts import PARTS


@command
def main(arguments: Arguments) -> None:
    """Run the command."""
    parser = report_parser("teaching", __doc__)
    parser.add_argument("--data", metavar="NAME-or-PATH", help="use this data for every part")
    add_seed(parser)
    add_jobs(parser)
    add_reading(parser)
    options = parser.parse_args(arguments)
    reading = read_options(options)
    names = dict.fromkeys(part.corpus for part in PARTS.values())
    if options.data in (None, "sample"):  # then it depends on the part
        sources = {name: load(options.data, reading, name) for name in names}
    else:
        sources = dict.fromkeys(names, load(options.data, reading, progress=progress))
    inputs = [path for corpus in sources.values() for path in corpus.paths]
    prepare(options, inputs, PARTS)
    # The later parts are the slower, so they start first.
    jobs = [(name, sources[PARTS[name].corpus], options.seed) for name in reversed(PARTS)]
    cores = cores_for(max(corpus.characters() for corpus in sources.values()), options.jobs)
    found = dict(zip(PARTS, reversed(run_in_parallel(run_part, jobs, cores, progress))))
    results = [result for result in found.values() if isinstance(result, Result)]
    errors = {name: error for name, error in found.items() if not isinstance(error, Result)}
    if not results:
        raise next(iter(errors.values()))
    skipped = {name: with_options(str(error)) for name, error in errors.items()}
    deliver(summarise(results, skipped), options, inputs)
