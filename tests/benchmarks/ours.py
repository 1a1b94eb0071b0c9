"""Each job through this package's classes, timed after the imports."""

from pathlib import Path

from teaching.classify import load_filter
from teaching.corpus import load_split
from teaching.deep_mlp import DeepMLP
from teaching.mlp import MLP, Training
from teaching.naive_bayes import NaiveBayes, lesson
from teaching.nearest_neighbour import NearestNeighbour
from teaching.text.porter import stem
from teaching.text.tokenisers import preprocess, split_on_spaces, split_words
from tests.benchmarks.sides import read, serve


def sweep_answer(results):
    scores = [row[part] for row in results["alpha_sweep"] for part in ("train", "test")]
    return [[score[cell] for cell in ("tp", "fp", "fn", "tn")] for score in scores]


def sweep(train, test):
    return lambda: sweep_answer(lesson.run(load_split(train, test)).report.results)


def fit_and_predict(train, test):
    (texts, labels), (unseen, _) = read(train), read(test)

    def calls():
        model = NaiveBayes().fit([split_words(text) for text in texts], labels)
        return [model.label(split_words(text)) == "spam" for text in unseen]

    return calls


def nearest_neighbour(train, test):
    (texts, labels), (unseen, actual) = read(train), read(test)

    def calls():
        model = NearestNeighbour().fit([split_on_spaces(text) for text in texts], labels)
        predicted = [model.predict(split_on_spaces(text)).label for text in unseen]
        pairs = list(zip(actual, predicted))
        return [pairs.count((label, label)) for label in ("spam", "ham")]

    return calls


def search(train, test, method):
    (texts, labels), (unseen, _) = read(train), read(test)
    model = NearestNeighbour(search=method).fit([split_on_spaces(text) for text in texts], labels)
    some = unseen[:: len(unseen) // 6][:6]
    return lambda: [model.predict(split_on_spaces(text)) for text in some]


def network(train, test, kind, batch_size, epochs, vocabulary_size):
    (texts, labels), (unseen, actual) = read(train), read(test)
    documents, unseen = list(map(preprocess, texts)), list(map(preprocess, unseen))
    training = Training(0.1, int(batch_size), int(epochs), -1, int(vocabulary_size) or None)
    model = {"mlp": MLP, "deep_mlp": DeepMLP}[kind](training=training)

    def calls():
        epochs = model.train(documents, labels)
        return [1 - model.test(model.examples(unseen, actual)).error for _ in epochs][-1]

    return calls


def porter(path):
    words = Path(path).read_text(encoding="utf-8").split()
    return lambda: [stem(word) for word in words]


def classify(path, text):
    def calls():
        label, score = load_filter(path).predict(text)
        return [label, f"{score:.6f}"]

    return calls


if __name__ == "__main__":
    serve(globals())
