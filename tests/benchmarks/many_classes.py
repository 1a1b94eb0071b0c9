"""More than two classes: our errors beside scikit-learn's, in five-fold cross-validation.

Run it from the top of a clone: python -m tests.benchmarks.many_classes [CORPUS[:COLUMN] ...]
COLUMN names the labels. With no corpus it uses `phishing`, with smishing as a class of its own.
"""

import sys
from collections import Counter

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from teaching._support.corpus.messages import labels_of, without_duplicates
from teaching.corpus import ReadOptions, load
from teaching.evaluation import cross_validate, evaluate
from teaching.evaluation.validation import Labelled, make_folds
from teaching.logistic_regression import LogisticRegression
from teaching.naive_bayes import NaiveBayes
from teaching.text.tokenisers import TOKENISERS

MODELS = {"naive Bayes": lambda: NaiveBayes(alpha=0.1), "logistic regression": LogisticRegression}
CANDIDATES = [(model, features) for model in MODELS for features in ("words", "rich", "pairs")]


def tokens(data, features):
    return Labelled([TOKENISERS[features](text) for text in data.messages], data.labels)


def preferred(train):
    """Return the model and features that cross-validation on the training set prefers."""
    return min(
        CANDIDATES, key=lambda c: cross_validate(MODELS[c[0]](), *tokens(train, c[1])).errors
    )


def disagreements(train, test):
    """Count the messages that the two naive Bayes models label differently, undecided apart."""
    train, test = tokens(train, "words"), tokens(test, "words")
    ours = NaiveBayes(alpha=0.1).fit(*train)
    peer = make_pipeline(CountVectorizer(analyzer=list), MultinomialNB(alpha=0.1)).fit(*train)
    pairs = zip(test.messages, peer.predict(test.messages))
    return sum(ours.predict(words).label not in (label, "undecided") for words, label in pairs)


def show(name, corpus):
    messages = without_duplicates(corpus.train)
    totals, choices = Counter(), Counter()
    for test, train in make_folds(Labelled([m.text for m in messages], labels_of(messages)), 5):
        model, features = preferred(train)
        trained = MODELS[model]().fit(*tokens(train, features))
        peer = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(*train)
        choices[f"{model}, {features}"] += 1
        totals["ours"] += evaluate(trained, *tokens(test, features)).errors
        totals["peer"] += sum(peer.predict(test.messages) != test.labels)
        totals["differ"] += disagreements(train, test)
    chosen = "; ".join(f"{choice} ({folds})" for choice, folds in choices.most_common())
    print(
        f"| {name} | {len(messages):,} | {chosen} | {totals['ours']:,} | {totals['peer']:,} "
        f"| {totals['ours'] / totals['peer']:.2f} | {totals['differ']} |",
        flush=True,
    )


if __name__ == "__main__":
    print(
        "| corpus | messages | chosen (folds) | errors | LinearSVC | ratio | naive Bayes differs |"
    )
    print("|---|--:|---|--:|--:|--:|--:|")
    for argument in sys.argv[1:]:
        path, _, column = argument.partition(":")
        show(path, load(path, ReadOptions(label_column=column or None)))
    if not sys.argv[1:]:
        show("phishing", load("phishing", ReadOptions(classes=["spam", "ham", "smishing"])))
