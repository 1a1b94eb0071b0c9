"""The k-nearest-neighbour classifier: find the closest training messages, and let them vote."""

import heapq
from collections.abc import Sequence

from teaching.classifier import UNDECIDED, Classifier, Prediction, Words, shares, winner
from teaching.errors import check_choice, check_whole
from teaching.linked_list import Document
from teaching.nearest_neighbour.search import SEARCHES
from teaching.nearest_neighbour.similarity import SIMILARITIES
from teaching.text.vectors import count_vector


def as_document(words: Words) -> Document:
    """Return a message as a linked list of terms."""
    return Document.from_counts(count_vector(words))


def nearest(similarities: Sequence[float], k: int) -> list[int]:
    """Return the positions, in any order, of the k largest and of any tied with the k-th.

    A similarity of 0 is never among them.

    >>> sorted(nearest([0.2, 0.9, 0.0, 0.5, 0.5], k=2))
    [1, 3, 4]
    """
    kth = min(heapq.nlargest(k, similarities), default=0)
    return [position for position, value in enumerate(similarities) if value >= kth and value > 0]


def vote(labels: Sequence[str], k: int) -> str:
    """Return the commonest of the neighbours' labels, or UNDECIDED if the vote is tied.

    At k = 1 there is more than one neighbour only in a tie, and they must then all agree.

    >>> vote(["spam", "spam", "ham"], k=3), vote(["spam", "spam", "ham"], k=1)
    ('spam', 'undecided')
    """
    votes = count_vector(labels)
    if k == 1 and len(votes) > 1:
        return UNDECIDED
    return winner(votes)


class NearestNeighbour(Classifier):
    """Learns nothing but the training messages themselves, each held as a linked list.

    >>> model = NearestNeighbour().fit([["win", "cash"], ["lunch", "today"]], ["spam", "ham"])
    >>> model.predict(["win", "big", "cash"])
    Prediction(label='spam', score=1.0)
    """

    kind = "nearest_neighbour"

    def __init__(self, similarity: str = "overlap", k: int = 1, search: str = "index") -> None:
        self.similarity = check_choice("similarity", similarity, SIMILARITIES)
        self.k = check_whole("k", k)
        self.new_search = check_choice("search", search, SEARCHES)
        self.settings = {"similarity": similarity, "k": self.k, "search": search}

    def learn(self, messages: Sequence[Words], labels: Sequence[str]) -> None:
        """Store the messages, ready to be searched."""
        self.documents = [as_document(words) for words in messages]
        self.labels = labels
        self.search = self.new_search(self.documents)

    def similarities(self, words: Words) -> list[float]:
        """Return the message's similarity to each training message."""
        return self.search.similarities(as_document(words), self.similarity)

    def classify(self, words: Words) -> Prediction:
        """Let the closest training messages decide."""
        return self.decide(self.similarities(words))

    def decide(self, similarities: Sequence[float]) -> Prediction:
        """Let the `nearest` training messages `vote`. With none, it is undecided and scores 0.5.

        The score is spam's share of the votes. At k = 1 it is s / (s + h), where s and h are the
        similarities of the closest spam and of the closest ham.
        """
        votes = [self.labels[position] for position in nearest(similarities, self.k)]
        return self.prediction(vote(votes, self.k), shares(self.tally(similarities, votes)))

    def tally(self, similarities: Sequence[float], votes: Sequence[str]) -> dict[str, float]:
        """Return each class's number of votes, or at k = 1 its closest message's similarity."""
        if self.k > 1:
            return {label: votes.count(label) for label in self.classes}
        closest = dict.fromkeys(self.classes, 0.0)
        for label, similarity in zip(self.labels, similarities):
            if similarity > closest[label]:
                closest[label] = similarity
        return closest

    def class_probabilities(self, words: Words) -> dict[str, float]:
        """Return each class's share of the `tally`."""
        similarities = self.similarities(words)
        votes = [self.labels[position] for position in nearest(similarities, self.k)]
        return shares(self.tally(similarities, votes))

    def can_score(self, words: Words) -> bool:
        """Say whether any training message shares a term with this one."""
        return any(self.similarities(words))
