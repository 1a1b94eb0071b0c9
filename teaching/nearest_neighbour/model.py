"""The k-nearest-neighbour classifier: find the closest training messages, and let them vote."""

import heapq
from collections.abc import Sequence
from itertools import compress, repeat

from teaching.classifier import (
    HAM,
    LABELS,
    SPAM,
    UNDECIDED,
    Json,
    Prediction,
    Words,
    check_training_set,
    check_words,
)
from teaching.errors import UserError, check_number
from teaching.nearest_neighbour.search import SEARCHES
from teaching.nearest_neighbour.similarity import SIMILARITIES


def nearest(similarities: Sequence[float], k: int) -> list[int]:
    """Return the positions, in any order, of the k largest and of any tied with the k-th.

    A similarity of 0 is never among them.

    >>> sorted(nearest([0.2, 0.9, 0.0, 0.5, 0.5], k=2))
    [1, 3, 4]
    """
    kth = min(heapq.nlargest(k, similarities), default=0)
    return [position for position, value in enumerate(similarities) if value >= kth and value > 0]


def vote(labels: Sequence[str], k: int) -> str:
    """Return the commoner of the neighbours' labels, or UNDECIDED if they are level.

    At k = 1 there is more than one neighbour only in a tie, and they must then all agree.

    >>> vote([SPAM, SPAM, HAM], k=3), vote([SPAM, SPAM, HAM], k=1)
    ('spam', 'undecided')
    """
    spam, ham = labels.count(SPAM), labels.count(HAM)
    if spam == ham or (k == 1 and spam and ham):
        return UNDECIDED
    return SPAM if spam > ham else HAM


class NearestNeighbour:
    """Learns nothing but the training messages themselves.

    >>> model = NearestNeighbour().fit([["win", "cash"], ["lunch", "today"]], [SPAM, HAM])
    >>> model.predict(["win", "big", "cash"])
    Prediction(label='spam', score=1.0)
    """

    kind = "nearest_neighbour"

    def __init__(self, similarity: str = "overlap", k: int = 1, search: str = "index") -> None:
        check_number("k", k, least=1, whole=True)
        if similarity not in SIMILARITIES or search not in SEARCHES:
            raise UserError(
                f"choose a similarity from {[*SIMILARITIES]}, a search from {[*SEARCHES]}."
            )
        self.settings: Json = {"similarity": similarity, "k": k, "search": search}
        self.similarity = SIMILARITIES[similarity]
        self.k = k

    def fit(self, documents: Sequence[Words], labels: Sequence[str]) -> "NearestNeighbour":
        """Store the messages, ready to be searched."""
        check_training_set(documents, labels)
        self.documents, self.labels = list(documents), list(labels)
        self.is_in = {label: [other == label for other in labels] for label in LABELS}
        self.search = SEARCHES[self.settings["search"]](documents, self.similarity)
        return self

    def similarities(self, words: Words) -> list[float]:
        """Return the message's similarity to each training message."""
        check_words(words)
        shared, source, targets = self.search.compare(words)
        return list(map(self.similarity.formula, shared, repeat(source), targets))

    def predict(self, words: Words) -> Prediction:
        """Take the vote. The score is spam's share of it, or at k = 1 of the two best matches."""
        similarities = self.similarities(words)
        votes = [self.labels[position] for position in nearest(similarities, self.k)]
        if not votes:
            return Prediction(UNDECIDED, 0.5)
        if self.k == 1:
            spam, ham = (max(compress(similarities, self.is_in[label])) for label in LABELS)
        else:
            spam, ham = votes.count(SPAM), votes.count(HAM)
        return Prediction(vote(votes, self.k), spam / (spam + ham))

    def to_json(self) -> Json:
        """Return the settings and the training messages."""
        documents = [list(words) for words in self.documents]
        return {"settings": self.settings, "labels": self.labels, "documents": documents}

    @classmethod
    def from_json(cls, saved: Json) -> "NearestNeighbour":
        """Store the saved messages again."""
        model = cls(*(saved["settings"][name] for name in ("similarity", "k", "search")))
        return model.fit(saved["documents"], saved["labels"])
