"""Running time, in steps and not in seconds, so that every machine gets the same answer."""

from collections.abc import Sequence

from teaching._support.report import Heading, Report, Table
from teaching.classifier import Words
from teaching.linked_list import Document
from teaching.nearest_neighbour.model import as_document
from teaching.nearest_neighbour.search import IndexSearch, ListSearch
from teaching.nearest_neighbour.similarity import SIMILARITIES

# (messages, words kept of each): first the one doubles, then the other.
SIZES = (8, 8), (16, 8), (32, 8), (32, 16), (32, 32)
BIG_O = [
    ["lists", "O(N·L²)", "O(N·L²)", "O(T·N·L²)"],
    ["index", "O(N·L)", "O(N + entries read)", "O(T·N·L) at worst"],
]


def list_steps(messages: Sequence[Words], message: Words) -> tuple[int, int]:
    """Run the list search, and count its comparisons of words: in training, and in the test."""
    comparisons = 0

    class CountedWord(str):
        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            nonlocal comparisons
            comparisons += 1
            return str.__eq__(self, other)

    search = ListSearch([Document(map(CountedWord, words)) for words in messages])
    training = comparisons
    search.similarities(Document(map(CountedWord, message)), SIMILARITIES["overlap"])
    return training, comparisons - training


def index_steps(messages: Sequence[Words], message: Words) -> tuple[int, int]:
    """Count the entries that training writes, and the entries and sums that a test reads."""
    index = IndexSearch([as_document(words) for words in messages]).index
    entries_read = sum(len(index.get(word, ())) for word in set(message))
    return sum(map(len, index.values())), entries_read + len(messages)


def add_running_time(report: Report, training: Sequence[Words], test: Sequence[Words]) -> None:
    """Add the Big-O of both searches, beside the steps that they take as the data grows."""
    longest = sorted(training, key=len, reverse=True)
    rows = []
    for number, length in dict.fromkeys((min(n, len(training)), length) for n, length in SIZES):
        messages = [words[:length] for words in longest[:number]]
        message = max(test, key=len)[:length]
        terms = round(sum(len(set(words)) for words in messages) / number)
        rows.append(
            [number, terms, *list_steps(messages, message), *index_steps(messages, message)]
        )
    header = ["N", "L", "lists: train", "lists: test", "index: train", "index: test"]
    report.add(
        Heading("Running time"),
        "There are N training and T test messages, of about L distinct terms each. To find a word "
        "in a linked list takes up to L steps. The index goes straight to its messages.",
        Table("big_o", "In theory", ["search", "training", "one message", "test set"], BIG_O),
        Table("running_time", "Steps measured, with one test message", header, rows),
        "These are the longest messages, cut short. A step is a comparison of two words, or an "
        "index entry. The lists are built word by word here, with `add`. Doubling N should "
        "double the lists' work; doubling L should quadruple it.",
    )
    keys = ["messages", "terms", "lists_train", "lists_test", "index_train", "index_test"]
    report.results["running_time"] = [dict(zip(keys, row)) for row in rows]
