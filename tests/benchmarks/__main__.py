"""Time each job here and in its peer, in turn, and check that both give the same answers.

Run it from the top of a clone, on Linux or macOS: python -m tests.benchmarks
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.sides import similarities_answer, sweep_answer

MESSAGE = "You have won a prize, call now to claim it"
NETWORKS = {  # kind, batch size, vocabulary size (0 for all)
    "mlp_8": ("mlp", 8, 0),
    "mlp_32": ("mlp", 32, 0),
    "mlp_256": ("mlp", 256, 0),
    "mlp_8_500_words": ("mlp", 8, 500),
    "deep_mlp_8": ("deep_mlp", 8, 0),
}
ALONE = {  # commands with no peer. With --baseline, another checkout of this package is their peer.
    "semi_supervised": ["teaching.semi_supervised"],
    "deep_mlp_500_words": ["teaching.deep_mlp", 100, 50, "--vocabulary-size", 500],
    "compare": ["teaching.compare"],
    "course": ["teaching"],
    "pairs": ["teaching.naive_bayes", "--features", "pairs"],
    "one_vs_rest": ["teaching.logistic_regression"],
    "practice": ["teaching.practice", "naive_bayes", "--json"],
    "paper": ["teaching.practice", "--paper"],
    "tutor": ["teaching.tutor", Path("tests/solutions/naive_bayes.py").resolve()],
    "stream_words": ["teaching.classify", "words"],
    "stream_rich": ["teaching.classify", "rich"],
}
JOBS = [
    "naive_bayes",
    "many_classes",
    "fit_and_predict",
    "nearest_neighbour",
    "search",
    "logistic_regression",
]
JOBS += [*NETWORKS, "porter", "classify", *ALONE]
EPOCHS = {"sample": 3, "real": 3, "large": 1}


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*arguments, stdin=None, cwd=None):
    """Run `python -m ...`. This process stays small, as a child's peak memory starts from it."""
    start = time.perf_counter()
    command = [sys.executable, "-m", *map(str, arguments)]
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=cwd, **pipes) as child:
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed; run it to see why: {' '.join(command)}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Measure(time.perf_counter() - start, usage.ru_maxrss / unit, output)


def accuracy(results):
    return results["test"]["accuracy"]


def label_and_score(result):
    return [result["label"], f"{result['score']:.6f}"]


def plan(job, size, folder):
    """Return our calls, the peer's, and our command (if any) with the way to read its answer."""
    corpus = "emails" if job in ("nearest_neighbour", "search") else "sms"
    corpus = "topics" if job == "many_classes" else corpus
    train, test = files = [folder / f"{corpus}-{size}-{part}.tsv" for part in ("train", "test")]
    given = ["--train", train, "--test", test, "--json"]
    ours, peer = "tests.benchmarks.ours", "tests.benchmarks.peers"
    calls, command = [job, *files], None
    if job == "search":
        return [ours, *calls, "index"], [ours, *calls, "lists"], None
    if job == "classify":
        saved, pickled = folder / "model.json", folder / "model.pickle"
        measure("teaching.naive_bayes", *given, "--save", saved)
        measure(peer, "save_pipeline", train, pickled)
        command = ["teaching.classify", saved, MESSAGE, "--json"], label_and_score
        return [ours, job, saved, MESSAGE], [peer, job, pickled, MESSAGE], command
    if job in ("naive_bayes", "many_classes"):
        calls, command = ["sweep", *files], (["teaching.naive_bayes", *given], sweep_answer)
    elif job == "nearest_neighbour":
        command = ["teaching.nearest_neighbour", *given], similarities_answer
    elif job == "logistic_regression":
        command = ["teaching.logistic_regression", *given], accuracy
    elif job == "porter":
        calls = [job, folder / f"words-{size}.txt"]
    elif job in NETWORKS:
        kind, batch, words = NETWORKS[job]
        calls = ["network", *files, kind, batch, EPOCHS[size], words]
        given += ["--batch-size", batch, "--epochs", EPOCHS[size], "--target-error", 0]
        given += ["--vocabulary-size", words] if words else []
        command = [f"teaching.{kind}", *given], accuracy
    return [ours, *calls], [peer, *calls], command


def agreement(ours, peer):
    """Models that start from different weights differ, so only their accuracy can be close."""
    if isinstance(ours, float):
        return f"{'close' if abs(ours - peer) <= 0.05 else 'DIFFER'}: {ours:.1%}, {peer:.1%}"
    return "same" if ours == peer else "DIFFER"


def row(job, size, interface, ours, peer, answers):
    (seconds, memory), (peer_seconds, peer_memory) = (
        [statistics.median(values) for values in list(zip(*side))[:2]] for side in (ours, peer)
    )
    print(
        f"| {job} | {size} | {interface} | {seconds:.3g} | {peer_seconds:.3g} "
        f"| {peer_seconds / seconds:,.1f}× | {memory:.0f} | {peer_memory:.0f} "
        f"| {memory / peer_memory:.2f} | {answers} |",
        flush=True,
    )
    return "DIFFER" not in answers


def side_by_side(job, size, folder, repeats):
    """Print the job's rows, and return whether the answers agree."""
    our_calls, peer_calls, command = plan(job, size, folder)
    commands = [our_calls, peer_calls, *([command[0]] if command else [])]
    ours, peer, *whole = zip(*[[measure(*c) for c in commands] for _ in range(repeats)])
    share = EPOCHS[size] if job in NETWORKS else 1
    inner = [
        [m._replace(seconds=json.loads(m.output)["seconds"] / share) for m in side]
        for side in (ours, peer)
    ]
    answer, expected = (json.loads(side[0].output)["answer"] for side in (ours, peer))
    interface = "calls, an epoch" if job in NETWORKS else "calls"
    agreed = row(job, size, interface, *inner, agreement(answer, expected))
    if command:
        answer = command[1](json.loads(whole[0][0].output))
        agreed &= row(job, size, "command", whole[0], peer, agreement(answer, expected))
    return agreed


def alone(job, size, folder, repeats, baseline):
    """Time a command that has no peer, here and in the baseline checkout if there is one."""
    train, data = folder / f"sms-{size}-train.tsv", ["--data", "sample"] if size == "sample" else []
    if size == "large":
        data = ["--train", train, "--test", folder / "sms-large-test.tsv"]
        if job not in ("semi_supervised", "pairs", "one_vs_rest") and not job.startswith("stream"):
            return
    if job == "one_vs_rest":
        data = ["--data", folder / f"topics-{size}-train.tsv"]
    elif job in ("practice", "paper", "tutor"):  # these read no messages
        data = [folder / "paper.html"] * (job == "paper")

    def once(checkout):
        if not job.startswith("stream"):
            return measure(*ALONE[job], *data, cwd=checkout)
        command, features = ALONE[job]
        saving = "--features", features, "--save", folder / "model.json"
        measure("teaching.naive_bayes", "--data", train, *saving, cwd=checkout)
        with train.with_suffix(".txt").open("rb") as lines:
            return measure(command, folder / "model.json", stdin=lines, cwd=checkout)

    baseline = None if job in ("pairs", "one_vs_rest", "practice", "paper") else baseline
    checkouts = [None, baseline] if baseline else [None]
    sides = list(zip(*[[once(checkout) for checkout in checkouts] for _ in range(repeats)]))
    row(job, size, "command", sides[0], sides[-1], "the peer is " + (baseline or "itself"))


def mail(folder, repeats):
    """Time logistic regression on a folder of raw e-mail, reading included."""
    calls = ["teaching.logistic_regression", "--data", folder, "--json"]
    peer_calls = ["tests.benchmarks.peers", "logistic_regression", folder]
    ours, peer = zip(*[[measure(*calls), measure(*peer_calls)] for _ in range(repeats)])
    answers = accuracy(json.loads(ours[0].output)), json.loads(peer[0].output)["answer"]
    return row("logistic_regression", "mail", "command", ours, peer, agreement(*answers))


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--sizes", nargs="+", choices=EPOCHS, default=list(EPOCHS))
    parser.add_argument("--repeats", type=int, default=3, help="the large size runs once")
    parser.add_argument("--baseline", metavar="DIR", help="a checkout of another commit")
    parser.add_argument("--topics", metavar="FILE", default="sample_topics", help="many classes")
    parser.add_argument("--mail", metavar="DIR", help="the folders of the SpamAssassin corpus")
    options = parser.parse_args()
    # Both sides get cached bytecode, and the peer gets every core and its fastest BLAS kernel.
    for name in (
        "PYTHONDONTWRITEBYTECODE",
        "OPENBLAS_CORETYPE",
        "OPENBLAS_L2_SIZE",
        "OMP_NUM_THREADS",
    ):
        os.environ.pop(name, None)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print(
        "| job | data | timed | ours, s | peer, s | faster by "
        "| ours, MB | peer, MB | memory | answers |"
    )
    print("|---|---|---|--:|--:|--:|--:|--:|--:|---|")
    agreed = True
    with tempfile.TemporaryDirectory() as scratch:
        measure("tests.benchmarks.corpora", scratch, options.topics)
        measure("compileall", "-q", "teaching", "tests/benchmarks")
        measure("compileall", "-q", "teaching", cwd=options.baseline)
        for size in options.sizes:
            for job in options.jobs:
                repeats = 1 if size == "large" else options.repeats
                if job in ALONE:
                    alone(job, size, Path(scratch), repeats, options.baseline)
                else:
                    agreed &= side_by_side(job, size, Path(scratch), repeats)
    if options.mail:
        agreed &= mail(options.mail, options.repeats)
    sys.exit(0 if agreed else "The two sides gave different answers.")


if __name__ == "__main__":
    main()
