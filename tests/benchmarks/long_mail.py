"""Errors in five-fold cross-validation without duplicates, beside scikit-learn's two baselines.

Run it from the top of a clone: python -m tests.benchmarks.long_mail CORPUS ...
"""

import statistics
import sys
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from teaching._support.corpus.messages import labels_of, without_duplicates
from teaching.corpus import Corpus, Message, load
from teaching.evaluation.validation import Labelled, make_folds
from teaching.logistic_regression import LogisticRegression
from teaching.naive_bayes import NaiveBayes
from teaching.spam_filter import SpamFilter


def peer(*steps):
    def errors(train, test):
        pipeline = make_pipeline(*(step() for step in steps)).fit(*train)
        return sum(pipeline.predict(test.messages) != test.labels)

    return errors


def ours(model, tokeniser):
    def errors(train, test):
        spam_filter = SpamFilter(model, tokeniser).fit(map(Message, *train))
        return spam_filter.evaluate(map(Message, *test)).errors

    return errors


MODELS = {
    "`MultinomialNB`": peer(CountVectorizer, MultinomialNB),
    "TF-IDF + `LinearSVC`": peer(TfidfVectorizer, LinearSVC),
    "naive Bayes": ours(NaiveBayes(alpha=0.1), "words"),
    "naive Bayes, rich": ours(NaiveBayes(alpha=0.1), "rich"),
    "logistic regression": ours(LogisticRegression(), "words"),
    "logistic regression, rich": ours(LogisticRegression(), "rich"),
}


def labelled(messages):
    return Labelled([message.text for message in messages], labels_of(messages))


def main(names):
    print(f"| corpus | messages | {' | '.join(MODELS)} |\n|---|{'--:|' * (len(MODELS) + 1)}")
    rows, held_out = [], []
    for name in names:
        corpus = load(name)
        messages = without_duplicates([*corpus.train, *corpus.test])
        folds = list(make_folds(labelled(messages), folds=5))
        rows.append([sum(f(train, test) for test, train in folds) for f in MODELS.values()])
        print(f"| {Path(name).stem} | {len(messages):,} | {' | '.join(map(str, rows[-1]))} |")
        split = Corpus(name, messages).split(seed=0)
        held_out.append([f(labelled(split.train), labelled(split.test)) for f in MODELS.values()])
    for title, table in ("all five folds", rows), ("the test sets of seed 0", held_out):
        ratios = zip(*([max(errors, 1) / max(row[1], 1) for errors in row] for row in table))
        means = " | ".join(f"{statistics.geometric_mean(column):.2f}" for column in ratios)
        print(f"| relative, on {title} | | {means} |")


if __name__ == "__main__":
    main(sys.argv[1:])
