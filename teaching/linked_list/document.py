"""A document: a linked list that holds each distinct word once, with its count."""

from collections.abc import Iterable, Iterator, Mapping

from teaching.errors import check_words
from teaching.linked_list.nodes import LinkedList


class Term:
    """A word, and how often it occurs."""

    __slots__ = ("count", "word")

    def __init__(self, word: str, count: int = 1) -> None:
        self.word = word
        self.count = count

    def __repr__(self) -> str:
        return f"Term({self.word!r}, {self.count})"


class Document:
    """The terms of one message, in the linked list `terms`.

    >>> document = Document("win cash win".split())
    >>> document.count("win"), document.count("lunch"), len(document)
    (2, 0, 2)
    """

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.terms: LinkedList[Term] = LinkedList()
        for word in check_words(words):
            self.add(word)

    @classmethod
    def from_counts(cls, counts: Mapping[str, int]) -> "Document":
        """Build the same list from a count vector. Its words are distinct, so no search is needed.

        >>> Document.from_counts({"win": 2, "cash": 1})
        Document(LinkedList([Term('win', 2), Term('cash', 1)]))
        """
        document = cls()
        for word, count in counts.items():
            document.terms.append(Term(word, count))
        return document

    def add(self, word: str) -> None:
        """Raise the word's count if it is present, and otherwise give it a node."""
        term = self.terms.find(lambda term: term.word == word)
        if term is None:
            self.terms.append(Term(word))
        else:
            term.count += 1

    def count(self, word: str) -> int:
        """Return how often the word occurs, which is 0 if it is absent."""
        term = self.terms.find(lambda term: term.word == word)
        return 0 if term is None else term.count

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __copy__(self) -> "Document":
        return self.from_counts({term.word: term.count for term in self})

    def __repr__(self) -> str:
        return f"Document({self.terms!r})"
