"""Two ways to compare a message with every training message. They give identical answers.

With N training messages of about L distinct terms each, one test message takes O(N·L²) steps by
walking the lists. With the index it takes O(N + the entries of its words), or O(N·L) at worst.
"""

from collections import defaultdict
from collections.abc import Sequence

from teaching.linked_list import Document
from teaching.nearest_neighbour.similarity import Similarity, squared_length


class ListSearch:
    """The method as it is taught: compare the message with each training message in turn."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents

    def similarities(self, source: Document, similarity: Similarity) -> list[float]:
        """Return the source's similarity to each training message, from `similarity.between`."""
        return [similarity.between(source, target) for target in self.documents]


class IndexSearch(ListSearch):
    """An inverted index: like the index of a book, it lists where each word occurs.

    A word that two messages do not share adds nothing to their sum, so it is never looked at.

    >>> IndexSearch([Document(["win", "cash", "win"]), Document(["win"])]).index["win"]
    {0: 2, 1: 1}
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        super().__init__(documents)
        self.lengths = [len(document) for document in documents]
        self.squared_lengths = [squared_length(document) for document in documents]
        self.index: dict[str, dict[int, int]] = defaultdict(dict)  # word → message → count
        for number, document in enumerate(documents):
            for term in document:
                self.index[term.word][number] = term.count

    def shared_terms(self, source: Document) -> list[int]:
        """Return how many terms the source shares with each training message."""
        shared = [0] * len(self.documents)
        for term in source:
            for number in self.index.get(term.word, {}):
                shared[number] += 1
        return shared

    def dot_products(self, source: Document) -> list[int]:
        """Return the source's dot product with each training message."""
        products = [0] * len(self.documents)
        for term in source:
            in_source = term.count
            for number, in_target in self.index.get(term.word, {}).items():
                products[number] += in_source * in_target
        return products

    def sums(self, source: Document, similarity: Similarity) -> tuple[list[int], int, list[int]]:
        """Return the formula's arguments. The lists have an entry for each training message."""
        if similarity.uses_counts:
            return self.dot_products(source), squared_length(source), self.squared_lengths
        return self.shared_terms(source), len(source), self.lengths

    def similarities(self, source: Document, similarity: Similarity) -> list[float]:
        """Return the source's similarity to each training message."""
        return similarity.to_each(*self.sums(source, similarity))


SEARCHES = {"index": IndexSearch, "lists": ListSearch}
