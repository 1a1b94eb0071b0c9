"""Write the benchmarks' inputs into a folder: the sample, the real corpora, and ten times them."""

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

from teaching._support.corpus.sources import data_folder
from teaching.corpus import load

LETTERS = re.compile(r"[A-Za-z]+")


def ten_times(texts):
    """Return ten copies. In nine, half of the words that occur once are new, as in real text."""
    counts, random = Counter(LETTERS.findall(" ".join(texts))), Random(0)

    def vary(text, mark):
        return LETTERS.sub(
            lambda m: mark * (counts[m[0]] == 1 and random.random() < 0.5) + m[0], text
        )

    return [*texts, *(vary(text, mark + "q") for mark in "abcdefghi" for text in texts)]


def write(folder, topics="sample_topics"):
    for name, small, real in (
        ("sms", "sample", "sms"),
        ("emails", "sample", "emails"),
        ("topics", "sample_topics", topics),
    ):
        for size in "sample", "real", "large":
            corpus = load(small if size == "sample" else real).split()
            messages = [*corpus.train, *corpus.test]
            texts = [" ".join(message.text.split()) for message in messages]
            rows = {"train": [], "test": []}
            for number, text in enumerate(ten_times(texts) if size == "large" else texts):
                number %= len(messages)
                part = "train" if number < len(corpus.train) else "test"
                rows[part].append(f"{messages[number].label}\t{text}\n")
            for part, lines in rows.items():
                (folder / f"{name}-{size}-{part}.tsv").write_bytes("".join(lines).encode())
                bare = "".join(line.split("\t")[1] for line in lines)
                (folder / f"{name}-{size}-{part}.txt").write_bytes(bare.encode())
    words = (data_folder() / "porter" / "voc.txt").read_text(encoding="utf-8").split()
    sample = sorted({w.lower() for m in load("sample").train for w in LETTERS.findall(m.text)})
    large = [mark + word for mark in ("", *"bcdfghjkl") for word in words]
    for size, listed in ("sample", sample), ("real", words), ("large", large):
        (folder / f"words-{size}.txt").write_text("\n".join(listed), encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]), *sys.argv[2:])
