"""Rich features beside scikit-learn's default pipeline.

Run it from the top of a clone: python -m tests.benchmarks.accuracy [CORPUS ...]
"""

import sys
from importlib.util import find_spec

from teaching._apps.compare.findings import make_splits
from teaching._support.corpus.messages import labels_of
from teaching.corpus import load
from teaching.evaluation.scores import Score, count_outcomes, mcc, recall
from teaching.naive_bayes import NaiveBayes
from teaching.spam_filter import SpamFilter


def peer(train, test):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(CountVectorizer(), MultinomialNB())
    pipeline.fit([message.text for message in train], labels_of(train))
    return list(pipeline.predict([message.text for message in test]))


def rich(train, test):
    predict = SpamFilter(NaiveBayes(alpha=0.1), "rich").fit(train).predict
    return ["spam" if predict(message.text).label == "spam" else "ham" for message in test]


def show(title, splits):
    for model in [peer, rich] if find_spec("sklearn") else [rich]:
        scores = [count_outcomes(labels_of(test), model(train, test)) for train, test in splits]
        total = Score(*map(sum, zip(*scores)))
        print(
            f"| {title} | {model.__name__} | {total.errors}/{total.messages} "
            f"| {total.errors / total.messages:.2%} | {total.fp} "
            f"| {recall(total):.1%} | {mcc(total):.3f} |"
        )


def show_corpus(name):
    corpus = load(name)
    splits = [(split.train, split.test) for split in make_splits(corpus, repeats=10, seed=0)]
    show(f"{name}: {len(splits)}", splits)
    if name == "sms":
        # The features were chosen on the first 1,674 messages, so also score without those.
        seen = {message.text for message in corpus.train[:1674]}
        show("sms: 10, unseen", [(a, [m for m in b if m.text not in seen]) for a, b in splits])
        show("sms: published", [(corpus.train[:1674], corpus.train[1674:])])


if __name__ == "__main__":
    print("| splits | model | errors | rate | ham blocked | spam caught | MCC |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for name in sys.argv[1:] or ["sms"]:
        show_corpus(name)
