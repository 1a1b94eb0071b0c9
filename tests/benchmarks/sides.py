"""What the two sides of a benchmark share. Each runs as a process of its own, and prints JSON."""

import json
import sys
import time
import zlib
from pathlib import Path


def read(path):
    """Return the texts and the labels of a file that corpora.py wrote."""
    lines = Path(path).read_text(encoding="utf-8").split("\n")[:-1]
    labels, texts = zip(*(line.split("\t", 1) for line in lines))
    return list(texts), list(labels)


def sweep_answer(results):
    """Return the sweep's training and test cells or errors, from `naive_bayes`'s results."""
    scores = [row[part] for row in results["alpha_sweep"] for part in ("train", "test")]
    return [[score[cell] for cell in ("tp", "fp", "errors") if cell in score] for score in scores]


def similarities_answer(results):
    """Return the spam and ham that each similarity gets right, from `nearest_neighbour`."""
    return [[score["tp"], score["tn"]] for score in results["similarities"].values()]


def serve(jobs):
    """Run the job that the command line names. It sets up, and returns the calls to be timed."""
    name, *arguments = sys.argv[1:]
    calls = jobs[name](*arguments)
    start = time.perf_counter()
    answer = calls()
    seconds = time.perf_counter() - start
    if isinstance(answer, list) and len(answer) > 100:  # a checksum, to keep the runner small
        answer = zlib.crc32(json.dumps(answer).encode())
    print(json.dumps({"seconds": seconds, "answer": answer}))
