"""Questions on linked lists, on nearest neighbour, and on scoring a filter."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from teaching._apps.learners.loading import package_function
from teaching._apps.practice.question import LETTERS, WORDS, Question, Use
from teaching._support.explanations.nearest_neighbour import explain
from teaching._support.report import Report, Table
from teaching._support.report.drawings import whole_list
from teaching._support.report.terminal import chain_lines
from teaching.classifier import HAM, LABELS, SPAM, Words
from teaching.evaluation import Score
from teaching.linked_list import Document, LinkedList
from teaching.nearest_neighbour import NearestNeighbour


def comparisons(use: Use, items: Words, word: str) -> int:
    """Return how many nodes `find` looks at, in search of a word among these items."""
    seen: Any = []
    use("LinkedList.find")(LinkedList(items), lambda item: seen.append(item) or item == word)
    return len(seen)


def after(use: Use, items: Words, calls: Sequence[Words]) -> Any:
    """Return a linked list of these items, after some calls such as ("remove", "win")."""
    linked = LinkedList(items)
    for method, word in calls:
        use(f"LinkedList.{method}")(linked, word)
    return linked


def linked_list(q: Question) -> None:
    """A linked list, and counting its steps."""
    front, back, *distinct = q.some(WORDS, 7)
    words = q.some(distinct + q.some(distinct, 2))
    *before, items = [[term.word for term in Document(words[:n])] for n in range(len(words) + 1)]
    calls = [("remove", word) for word in q.some([items[-1], q.one(items[:-1])])]
    calls += q.some([("prepend", front), ("append", back), ("append", calls[0][1])])
    said = [f"{method} “{word}”" for method, word in calls]
    lists = [whole_list("", after(package_function, items, calls[: n + 1])) for n in range(5)]
    trace = [f"{call}: {chain_lines(drawing.items())[0]}" for call, drawing in zip(said, lists)]
    q.text.append(
        f"The message “{' '.join(words)}” is read, word by word, into an empty linked list. For "
        "each word, a search starts at the head, and makes one comparison at each node until it "
        "finds the word or the list ends. A word that is found has its count raised, and a new "
        "word is appended at the tail. To remove a word is to unlink its node, whatever its count."
    )
    costs = [f"{comparisons(package_function, *pair)} ({pair[1]})" for pair in zip(before, words)]
    q.add(
        "How many comparisons does it take to read the whole message?",
        lambda use: sum(comparisons(use, *pair) for pair in zip(before, words)),
        f"{' + '.join(costs)} =",
        "LinkedList.find: last node, gives up",
    )
    q.add(
        f"We now {said[0]}, and then {said[1]}. Which word is then at the tail?",
        lambda use: after(use, items, calls[:2]).tail.item,
        "\n".join([*trace[:2], "The tail is the last node that is left:"]),
        "LinkedList.remove: When the last node goes",
    )
    changed = q.add(
        f"Next we {', then '.join(said[2:])}. Write just the words, from head to tail.",
        lambda use: list(after(use, items, calls)),
        "\n".join(trace[2:]),
        "LinkedList.prepend: loses the old list; LinkedList.append: at the front",
    )
    wanted = q.one([*changed.answer[2:], calls[1][1]])
    q.add(
        f"How many comparisons does a search of that list for “{wanted}” make?",
        lambda use, items: comparisons(use, items, wanted),
        f"One at each node of “{changed}”, until “{wanted}” is found or the list ends:",
        "LinkedList.find: never looks at the first node",
        changed,
    )


def similarity(name: str, source: Document, target: Document, use: Use) -> Any:
    """Return the overlap, the Jaccard similarity or the cosine of two documents."""
    if name == "cosine":
        lengths = map(use("squared_length"), (source, target))
        return use(name)(use("dot_product")(source, target), *lengths)
    return use(name)(use("shared_terms")(source, target), len(source), len(target))


def nearest_neighbour(q: Question) -> None:
    """Similarity, and the vote."""
    pool = q.some(WORDS, 9)
    words, labels = q.some([*pool[:5], pool[0]]), dict(zip(LETTERS, q.some(LABELS * 2)))
    texts = {n: q.some(pool[:5], q.whole(1, 4)) + q.some(pool[5:], q.whole(1, 3)) for n in LETTERS}
    texts["A"].append(q.one(texts["A"]))
    rows = [[name, labels[name], " ".join(q.some(texts[name]))] for name in LETTERS]
    q.text += (
        Table("training", "The training messages", ["name", "class", "message"], rows),
        f"The new message is “{' '.join(words)}”. Overlap is the share of its distinct words that "
        "the other message has too. Jaccard also counts distinct words, but cosine uses how often "
        "each occurs. No word is left out. The k most similar messages have one vote each, and so "
        "has any that is tied with the k-th. An equal vote is undecided.",
    )
    for kind, name, slips in [
        ("overlap", "A", "divides by the target"),
        ("cosine", "A", "no square root; dot_product: leaves out; squared_length: without"),
        *[("jaccard", name, "twice below") for name in LETTERS],
    ]:
        model = NearestNeighbour(kind).fit([texts[name], []], LABELS)
        found = explain(Report(""), model, words)["neighbours"][0]
        q.add(
            f"By {kind.replace('j', 'J')}, how similar is the new message to {name}?",
            partial(similarity, kind, Document(words), Document(texts[name])),
            f"Shared terms: {', '.join(found['shared_terms'])}.\n{found['fraction']} =",
            f"{kind}: {slips}",
        )
    voters = q.add(
        "With Jaccard and k = 3, which messages vote? Give their letters.",
        lambda use, *values: {LETTERS[n] for n in use("nearest")([round(v, 3) for v in values], 3)},
        "The three most similar, and any that is tied with the third:",
        "nearest: takes the smallest, leaves out the k-th",
        *q.steps[2:],
    )
    q.add(
        "So is the new message spam, ham or undecided?",
        lambda use, names: use("vote")([labels[name] for name in names], 3),
        f"The votes are {', '.join(labels[name] for name in sorted(voters.answer))}, so it is:",
        "",
        voters,
    )


def scores(q: Question) -> None:
    """The confusion matrix, and its rates."""
    tp, fp, fn, tn = q.whole(7, 24), q.whole(2, 12), q.whole(2, 12), q.whole(25, 60)
    outcomes = [(SPAM, SPAM)] * tp + [(HAM, SPAM)] * fp + [(SPAM, HAM)] * fn + [(HAM, HAM)] * tn
    total, spam, called = len(outcomes), tp + fn, tp + fp
    q.text.append(
        f"A filter is tested on {total} messages, of which {spam} are spam. It calls {called} "
        f"messages spam, and {tp} of those really are. It calls all the other messages ham. Spam "
        "is the positive class."
    )
    for cell, name, working in [
        ("fp", "false positives", f"Ham that is called spam: fp = {called} − {tp} ="),
        ("fn", "false negatives", f"Spam that is called ham: fn = {spam} − {tp} ="),
    ]:
        q.add(
            f"How many {name} are there?",
            lambda use, cell=cell: getattr(use("count_outcomes")(*zip(*outcomes)), cell),
            working,
            "count_outcomes: exchanges false positives",
        )
    for rate, working, slips in [
        ("accuracy", f"(tp + tn) / all = ({tp} + {tn}) / {total} =", "only the spam"),
        ("precision", f"tp / (tp + fp) = {tp} / {called} =", "is recall, all the messages"),
        ("recall", f"tp / (tp + fn) = {tp} / {spam} =", "is precision, specificity"),
    ]:
        q.add(
            f"What is the {rate}?",
            lambda use, fp, fn, rate=rate: use(rate)(Score(tp, fp, fn, total - tp - fp - fn)),
            working,
            f"{rate}: {slips}",
            *q.steps[:2],
        )
    q.add(
        "What is the F-score (F1)?",
        # The score of one true positive, with the errors that give this precision and recall.
        lambda use, p, r: use("f_score")(Score(1, 1 / p - 1, 1 / r - 1, 0)),
        "2PR / (P + R) = 2 × {0} × {1} / ({0} + {1}) =".format(*q.steps[3:]),
        "f_score: arithmetic mean, half the F-score",
        *q.steps[3:],
    )
