"""Two ways to compare a message with every training message. They give identical answers.

With N training messages of about L distinct terms each:

             training     one test message
    lists    O(N·L²)      O(N·L²)
    index    O(N·L)       O(N + the index entries of its words), which is O(N·L) at worst
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from teaching.classifier import Words
from teaching.linked_list import Document
from teaching.nearest_neighbour.similarity import Similarity


class Sums(NamedTuple):
    """The three sums of similarity.py. The two lists have an entry for each training message."""

    shared: list[int]
    source: int
    targets: list[int]


class ListSearch:
    """The method as it is taught: walk one linked list for every term of the other."""

    def __init__(self, documents: Sequence[Words], similarity: Similarity) -> None:
        self.weight = similarity.weight
        self.documents = [Document(words) for words in documents]
        self.sizes = [self.size(document) for document in self.documents]

    def size(self, document: Document) -> int:
        """Return Σ weight²."""
        return sum(self.weight(term.count) ** 2 for term in document)

    def shared(self, source: Document, target: Document) -> int:
        """Return Σ source weight · target weight."""
        return sum(
            self.weight(term.count) * self.weight(target.count(term.word)) for term in source
        )

    def compare(self, words: Words) -> Sums:
        """Compare the message with each training message in turn."""
        source = Document(words)
        shared = [self.shared(source, target) for target in self.documents]
        return Sums(shared, self.size(source), self.sizes)


class IndexSearch:
    """An inverted index: like the index of a book, it lists where each word occurs.

    A word that the two messages do not share adds 0 to their sum, so it need never be looked at.
    """

    def __init__(self, documents: Sequence[Words], similarity: Similarity) -> None:
        self.uses_counts = similarity.uses_counts
        self.weights = [self.weigh(words) for words in documents]
        self.sizes = [self.size(weights) for weights in self.weights]
        self.index: dict[str, list[int]] = defaultdict(list)
        for number, weights in enumerate(self.weights):
            for word in weights:
                self.index[word].append(number)

    def weigh(self, words: Words) -> dict[str, int]:
        """Return each distinct word's weight."""
        return Counter(words) if self.uses_counts else dict.fromkeys(words, 1)

    def size(self, weights: dict[str, int]) -> int:
        """Return Σ weight²."""
        return sum([weight * weight for weight in weights.values()])

    def compare(self, words: Words) -> Sums:
        """Let each word of the message add to the sums of the training messages that have it."""
        source = self.weigh(words)
        shared = [0] * len(self.sizes)
        for word in source.keys() & self.index.keys():
            if self.uses_counts:
                for number in self.index[word]:
                    shared[number] += source[word] * self.weights[number][word]
            else:  # the same with every weight 1, in less than half the time
                for number in self.index[word]:
                    shared[number] += 1
        return Sums(shared, self.size(source), self.sizes)


SEARCHES: dict[str, type[IndexSearch | ListSearch]] = {"index": IndexSearch, "lists": ListSearch}
