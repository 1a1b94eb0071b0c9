"""Comparing two linked lists, and the closest match."""

from random import Random

from teaching._apps.tutor.task import Code, Task, named
from teaching._apps.tutor.tasks.draws import WORDS, message
from teaching.classifier import HAM, SPAM

FORMULAS = "overlap", "jaccard", "cosine"
SUPPORT = "self.support(similarities, votes)"
EACH = "{{c: {}(s for s, y in zip(similarities, self.labels) if y == c) for c in self.classes}}"


def document(words: list[str]) -> Code:
    """Return a document."""
    return Code(f"Document({words})")


def search(targets: list[list[str]], source: list[str], formula: str) -> tuple[Code, ...]:
    """Return the arguments of a search."""
    lists = named("search", f"ListSearch({[document(words) for words in targets]})")
    line = "from teaching.nearest_neighbour.similarity import SIMILARITIES"
    return lists, document(source), Code(f"SIMILARITIES[{formula!r}]", line)


def decision(labels: list[str], similarities: list[float], k: int) -> tuple[Code, list[float]]:
    """Return the arguments of a decision."""
    messages = [[word] for word in WORDS[: len(labels)]]
    return named("model", f"NearestNeighbour(k={k}).fit({messages}, {labels})"), similarities


def tasks(random: Random) -> dict[str, Task]:
    """Return the task for each function."""
    texts = [(["win", "cash", "win"], ["now", "win", "win", "win"]), (["a", "b"], ["c", "b", "a"])]
    texts += [(message(random, WORDS[:5], 8), message(random, WORDS[1:6], 8)) for _ in range(10)]
    pairs = [(document(source), document(target)) for source, target in texts]
    apart = {
        "nothing is shared: the answer is 0": [(document(["win"]), document(["winner", "ok"]))],
        "a document is empty: the answer is 0": [
            (document(source), document(target)) for source, target in [([], ["a"]), (["a"], [])]
        ],
        "equal words are different objects: compare with ==, not `is`": [
            (document(["win"]), Code("Document(['WIN'.lower()])"))
        ],
    }
    in_step = "It compares only terms at the same position. Look each one up in the whole target."
    three, tenths = [SPAM, HAM, HAM], [n / 10 for n in range(1, 10)]
    return {
        "shared_terms": Task(
            pairs,
            edges=apart,
            mistakes={
                "It adds up counts. A shared term counts once, however often it occurs.": [
                    "+= 1 => += term.count",
                    "+= 1 => += target.count(term.word)",
                    "+= 1 => += min(term.count, target.count(term.word))",
                ],
                "It stops at 1. Go on, and count every shared term.": "+= 1 => = 1",
                "It counts the terms that the target lacks.": "> 0 => == 0",
                in_step: "=> sum(a.word == b.word for a, b in zip(source, target))",
            },
        ),
        "dot_product": Task(
            pairs,
            edges=apart,
            mistakes={
                "It leaves out the counts of one message. Multiply a word's two counts.": [
                    "term.count * =>",
                    "target.count(term.word) => bool(target.count(term.word))",
                ],
                "It adds a word's two counts. Multiply them.": [
                    "* => +",
                    "* => + && in source => in source if target.count(term.word)",
                ],
                "It multiplies the counts at the same position, whatever their words. Look each "
                "word up in the target.": (
                    "=> sum(a.count * b.count for a, b in zip(source, target))"
                ),
                in_step: "=> sum(a.count * b.count for a, b in zip(source, target) if a.word == "
                "b.word)",
            },
        ),
        "squared_length": Task(
            [document for pair in pairs for document in pair],
            edges={"the document is empty: the answer is 0": [document([])]},
            mistakes={
                "It adds the counts without squaring them.": "* term.count =>",
                "It squares the sum. Square each count, and then add.": (
                    "* term.count => && ]) => ]) ** 2"
                ),
                "It uses the number of terms, and not their counts.": [
                    "=> len(document)",
                    "=> len(document) ** 2",
                ],
                "It uses `^`, which is exclusive or. A power is `**`.": "* term.count => ^ 2",
            },
        ),
        "ListSearch.similarities": Task(
            [search([["win", "now", "ok"], ["tea"], ["win"]], ["win", "cash"], "overlap")]
            + [search([b, a, a[1:] + b, b], a, f) for a, b in texts[2:5] for f in FORMULAS],
            edges={
                "the source is empty: every similarity is 0": [
                    search([["a"], ["b"]], [], "overlap")
                ]
            },
            mistakes={
                "It exchanges source and target. The unseen message comes first.": (
                    "(source, target) => (target, source)"
                ),
                "It leaves out the zeros, so positions no longer match the training messages.": (
                    "in self.documents => in self.documents if similarity.between(source, target)"
                ),
            },
        ),
        "NearestNeighbour.decide": Task(
            [decision(three, [0.6, 0.2, 0.1], 1), decision(three, [0.6, 0.2, 0.1], 3)]
            + [
                decision(random.sample([SPAM, HAM] * 3, 6), random.sample(tenths, 6), k)
                for k in (1, 1, 1, 1, 3, 3, 3, 3, 5, 5)
            ],
            edges={
                "every similarity is 0: it is UNDECIDED, and scores 0.5": [
                    decision(three, [0.0] * 3, k) for k in (1, 3)
                ],
                "k is 1 and the closest disagree: it is UNDECIDED": [
                    decision(three, [0.5, 0.5, last], 1) for last in (0.1, 0.5)
                ],
                "the vote is level: it is UNDECIDED": [decision(three, [0.6, 0.2, 0.1], 2)],
                "there are more or fewer voters than k: the share is of those who voted": [
                    decision(three, [0.6, 0.2, 0.2], 2),
                    decision(three, [0.6, 0.0, 0.0], 3),
                ],
                "one class shares nothing: its best similarity is 0": [
                    decision(three, [0.0, 0.4, 0.1], 1)
                ],
            },
            mistakes={
                "It scores by the vote even at k = 1, where that is all or nothing. Use s / "
                "(s + h).": f"{SUPPORT} => {{c: votes.count(c) for c in self.classes}}",
                "It scores by s / (s + h) at every k. Above 1, use spam's share of the votes.": (
                    f"{SUPPORT} => {EACH.format('max')}"
                ),
                "Its score is the best similarity. The score is spam's share.": (
                    f"shares({SUPPORT}) => {{'spam': max(similarities)}}"
                ),
                "It follows the closest message alone, and scores by its similarity. Let the "
                "`nearest` `vote`.": (
                    f"self.k => 1 && shares({SUPPORT}) => {{'spam': max(similarities)}}"
                ),
                "It takes the closest message alone, whatever k is.": (
                    f"self.k => 1 && {SUPPORT} => {EACH.format('max')}"
                ),
                "Its score is ham's share. It should be spam's.": (
                    f"shares({SUPPORT}) => {{'spam': shares({SUPPORT})['ham']}}"
                ),
                "Its score is the winner's share. It should be spam's, whichever wins.": (
                    f"shares({SUPPORT}) => {{'spam': max(shares({SUPPORT}).values())}}"
                ),
                "At k = 1 it adds up each class's similarities. Take the largest.": (
                    f"{SUPPORT} => {SUPPORT} if self.k > 1 else {EACH.format('sum')}"
                ),
            },
        ),
    }
