"""The three sets of the study, tokenised once."""

from collections.abc import Sequence
from typing import NamedTuple

from teaching._support.corpus.messages import UNLABELLED, Corpus, Message
from teaching._support.filter import SpamFilter
from teaching.classifier import Words
from teaching.evaluation.validation import Labelled
from teaching.naive_bayes import NaiveBayes


class Study(NamedTuple):
    """The pool's words are kept apart from its `answers`, which are None if it has no labels."""

    labelled: Labelled
    pool: Sequence[Words]
    answers: Sequence[str] | None
    test: Labelled
    tokeniser: str
    alpha: float
    budget: int
    seed: int

    @classmethod
    def of(cls, corpus: Corpus, tokeniser: str, alpha: float, budget: int, seed: int) -> "Study":
        """Tokenise a corpus: its prepared text if that is the tokeniser, and else its original."""

        def tokenise(messages: Sequence[Message]) -> Labelled:
            if tokeniser == "prepared":
                messages = [Message(m.prepared or "", m.label) for m in messages]
            return SpamFilter(NaiveBayes(), tokeniser).labelled(messages)

        pool, labels = tokenise(corpus.pool or ())
        answers = None if not pool or UNLABELLED in labels else labels
        train, test = tokenise(corpus.train), tokenise(corpus.test)
        return cls(train, pool, answers, test, tokeniser, alpha, min(budget, len(pool)), seed)
