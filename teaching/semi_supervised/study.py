"""The three sets of the study, tokenised once."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from teaching.classifier import Words
from teaching.corpus.messages import UNLABELLED, Corpus, Message, labels_of
from teaching.naive_bayes.lesson import Labelled
from teaching.text.tokenisers import TOKENISERS


class Study(NamedTuple):
    """The pool's words are kept apart from its `answers`, which are None if it has no labels."""

    labelled: Labelled
    pool: Sequence[Words]
    answers: Sequence[str] | None
    test: Labelled
    tokeniser: str
    budget: int
    seed: int

    @classmethod
    def of(cls, corpus: Corpus, budget: int, seed: int) -> "Study":
        """Tokenise a corpus. Prepared text is only cut at spaces: its punctuation is words."""
        pool = corpus.pool or ()
        prepared = all(m.prepared is not None for m in (*corpus.train, *pool, *corpus.test))
        name = "prepared" if prepared else "words"

        def tokenise(messages: Sequence[Message]) -> Labelled:
            texts = [(m.prepared or "") if prepared else m.text for m in messages]
            # Words are looked up millions of times, which is quicker if equal ones are one object.
            documents = [list(map(sys.intern, TOKENISERS[name](text))) for text in texts]
            return documents, labels_of(messages)

        documents, labels = tokenise(pool)
        answers = None if not pool or UNLABELLED in labels else labels
        train, test = tokenise(corpus.train), tokenise(corpus.test)
        return cls(train, documents, answers, test, name, min(budget, len(pool)), seed)
