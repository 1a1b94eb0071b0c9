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

MESSAGE = "You have won a prize, call now to claim it"
NETWORKS = {  # kind, batch size, vocabulary size (0 for all)
    "mlp_8": ("mlp", 8, 0),
    "mlp_32": ("mlp", 32, 0),
    "mlp_256": ("mlp", 256, 0),
    "mlp_8_500_words": ("mlp", 8, 500),
    "deep_mlp_8": ("deep_mlp", 8, 0),
}
ALONE = ["semi_supervised", "compare", "explain", "out", "course"]
JOBS = ["naive_bayes", "fit_and_predict", "nearest_neighbour", "search", *NETWORKS]
JOBS += ["porter", "classify", "stream", *ALONE]
EPOCHS = {"sample": 3, "real": 3, "large": 1}


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*arguments, stdin=None):
    """Run `python -m ...`. This process stays small, as a child's peak memory starts from it."""
    start = time.perf_counter()
    command = [sys.executable, "-m", *map(str, arguments)]
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as child:
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed; run it to see why: {' '.join(command)}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Measure(time.perf_counter() - start, usage.ru_maxrss / unit, output)


def sweep_cells(output):
    scores = [row[part] for row in json.loads(output)["alpha_sweep"] for part in ("train", "test")]
    return [[score[cell] for cell in ("tp", "fp", "fn", "tn")] for score in scores]


def right_by_class(output):
    return [json.loads(output)["test"][cell] for cell in ("tp", "tn")]


def plan(job, size, folder):
    """Return our calls, the peer's, and our command (if any) with the way to read its answer."""
    corpus = "emails" if job in ("nearest_neighbour", "search") else "sms"
    train, test = files = [folder / f"{corpus}-{size}-{part}.tsv" for part in ("train", "test")]
    given = ["--train", train, "--test", test, "--json"]
    ours, peer = "tests.benchmarks.ours", "tests.benchmarks.peers"
    calls, command = [job, *files], None
    if job == "search":
        return [ours, *calls, "index"], [ours, *calls, "lists"], None
    if job == "classify":
        saved, pickled = folder / "model.json", folder / "model.pickle"
        measure("teaching.naive_bayes", *given, "--training-vocabulary", "--save", saved)
        measure(peer, "save_pipeline", train, pickled)
        command = ["teaching.classify", saved, MESSAGE], str.split
        return [ours, job, saved, MESSAGE], [peer, job, pickled, MESSAGE], command
    if job == "naive_bayes":
        calls, command = ["sweep", *files], (["teaching.naive_bayes", *given], sweep_cells)
    elif job == "nearest_neighbour":
        command = ["teaching.nearest_neighbour", *given], right_by_class
    elif job == "porter":
        calls = [job, folder / f"words-{size}.txt"]
    elif job in NETWORKS:
        kind, batch, words = NETWORKS[job]
        calls = ["network", *files, kind, batch, EPOCHS[size], words]
        given += ["--batch-size", batch, "--epochs", EPOCHS[size], "--target-error", 0]
        given += ["--vocabulary-size", words] if words else []
        command = [f"teaching.{kind}", *given], lambda out: json.loads(out)["test"]["accuracy"]
    return [ours, *calls], [peer, *calls], command


def agreement(ours, peer):
    """Networks start from different random weights, so only their accuracy can be close."""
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
        answer = command[1](whole[0][0].output)
        agreed &= row(job, size, "command", whole[0], peer, agreement(answer, expected))
    return agreed


def alone(job, size, folder):
    """Time, once, a command that has no peer."""
    data = ["--data", "sample"] if size == "sample" else []
    if size == "large":
        data = [f"--{part}={folder}/sms-large-{part}.tsv" for part in ("train", "test")]
        if job in ("compare", "course"):
            return
    seconds, memory, _ = measure(
        *{
            "semi_supervised": ["teaching.semi_supervised"],
            "compare": ["teaching.compare"],
            "explain": ["teaching.naive_bayes", "--explain", MESSAGE],
            "out": ["teaching.naive_bayes", "--out", folder / "out"],
            "course": ["teaching"],
        }[job],
        *data,
    )
    print(f"| {job} | {size} | command | {seconds:.3g} | | | {memory:.0f} | | | |", flush=True)


def stream(size, folder):
    """Time `classify` on a line for each training message, with both kinds of features."""
    train, saved = folder / f"sms-{size}-train.tsv", folder / "model.json"
    for features in "words", "rich":
        measure("teaching.naive_bayes", "--data", train, "--features", features, "--save", saved)
        with (folder / f"sms-{size}-train.txt").open("rb") as lines:
            seconds, memory, output = measure("teaching.classify", saved, stdin=lines)
        rate = f"{output.count(chr(10)) / seconds:,.0f} a second"
        cells = f"{size} | command | {seconds:.3g} | | | {memory:.0f} | | | {rate}"
        print(f"| stream, {features} | {cells} |", flush=True)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--sizes", nargs="+", choices=EPOCHS, default=list(EPOCHS))
    parser.add_argument("--repeats", type=int, default=3, help="the large size runs once")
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
        measure("tests.benchmarks.corpora", scratch)
        measure("compileall", "-q", "teaching", "tests/benchmarks")
        for size in options.sizes:
            for job in options.jobs:
                if job == "stream":
                    stream(size, Path(scratch))
                elif job in ALONE:
                    alone(job, size, Path(scratch))
                else:
                    repeats = 1 if size == "large" else options.repeats
                    agreed &= side_by_side(job, size, Path(scratch), repeats)
    sys.exit(0 if agreed else "The two sides gave different answers.")


if __name__ == "__main__":
    main()
