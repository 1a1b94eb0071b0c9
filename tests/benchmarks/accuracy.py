"""Rich features beside scikit-learn's default pipeline, and what each kind of feature adds.

Run it from the top of a clone: python -m tests.benchmarks.accuracy [CORPUS]
"""

import sys

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from teaching.compare.lesson import make_splits
from teaching.corpus import load
from teaching.corpus.messages import labels_of, without_duplicates
from teaching.evaluation.scores import Score, count_outcomes, mcc, recall
from teaching.naive_bayes import NaiveBayes
from teaching.naive_bayes.lesson import Settings
from teaching.semi_supervised.choosing import folds
from teaching.text.tokenisers import rich_features, split_words


def peer(train, test):
    pipeline = make_pipeline(CountVectorizer(), MultinomialNB())
    pipeline.fit([message.text for message in train], labels_of(train))
    return list(pipeline.predict([message.text for message in test]))


def rich(train, test):
    predict = Settings(features="rich").train(train).predict
    return ["spam" if predict(message.text).label == "spam" else "ham" for message in test]


def show(title, splits):
    for model in peer, rich:
        scores = [count_outcomes(labels_of(test), model(train, test)) for train, test in splits]
        total = Score(*map(sum, zip(*scores)))
        print(
            f"| {title} | {model.__name__} | {total.errors}/{total.messages} "
            f"| {total.errors / total.messages:.2%} | {total.fp} "
            f"| {recall(total):.1%} | {mcc(total):.3f} |"
        )


KINDS = {
    "words of letters, by presence": lambda f: f[0].isalpha() and " " not in f and not f.isupper(),
    "+ punctuation marks": lambda f: len(f) == 1 and not f.isalnum(),
    "+ the lengths of numbers": lambda f: f.isdigit(),
    "+ the length band": lambda f: f.startswith("<length "),
    "+ the digit band": lambda f: f.startswith(("<digits ", "<no digits>")),
    "+ pairs with a mark or a number": lambda f: " " in f,
    "+ capitals": lambda f: f.isupper(),
}


def cross_validate(documents, labels):
    """Return the ham blocked and the spam missed in 4-fold validation, averaged over 20 orders."""
    blocked = missed = 0
    for seed in range(20):
        for held, training in folds((documents, labels), seed):
            model = NaiveBayes(alpha=0.1).fit(*training)
            score = count_outcomes(held[1], map(model.label, held[0]))
            blocked, missed = blocked + score.fp, missed + score.fn + score.undecided_spam
    return f"{blocked / 20:.1f} | {missed / 20:.1f} | {(blocked + missed) / 20:.1f}"


def show_each_feature(messages):
    labels, features = labels_of(messages), [rich_features(m.text) for m in messages]
    print("\n| features | ham blocked | spam missed | errors |\n|---|--:|--:|--:|")
    print(f"| words, counted | {cross_validate([split_words(m.text) for m in messages], labels)} |")
    for number, name in enumerate(KINDS, 1):
        tests = list(KINDS.values())[:number]
        kept = [[f for f in message if any(test(f) for test in tests)] for message in features]
        print(f"| {name} | {cross_validate(kept, labels)} |")


def main(name="sms"):
    corpus = load(name)
    splits = [(split.train, split.test) for split in make_splits(corpus, repeats=10, seed=0)]
    print(
        "| splits | model | errors | rate | ham blocked | spam caught | MCC |\n"
        "|---|---|--:|--:|--:|--:|--:|"
    )
    show(f"{name}: {len(splits)}", splits)
    if name == "sms":
        # The features were chosen on the first 1,674 messages, so also score without those.
        seen = {message.text for message in corpus.train[:1674]}
        show("sms: 10, unseen", [(a, [m for m in b if m.text not in seen]) for a, b in splits])
        show("sms: published", [(corpus.train[:1674], corpus.train[1674:])])
        show_each_feature(without_duplicates(corpus.train[:1674]))


if __name__ == "__main__":
    main(*sys.argv[1:])
