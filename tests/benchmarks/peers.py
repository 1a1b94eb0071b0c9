"""Each job in scikit-learn or NLTK. A job imports only what it needs, as a user's script would."""

import pickle
import unicodedata
from pathlib import Path

from tests.benchmarks.sides import cells, read, serve


def prepare(text):
    text = unicodedata.normalize("NFC", text).lower()
    return text.replace("’", "'").replace("\x92", "'").replace("_", " ")


def word_counter():
    """Return a CountVectorizer with this package's tokens."""
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer(preprocessor=prepare, token_pattern=r"\w+(?:'\w+)*")


def sweep(train, test):
    import numpy as np
    from scipy.sparse import csr_matrix, hstack
    from sklearn.naive_bayes import MultinomialNB

    counter = word_counter()

    def calls():
        (texts, labels), (unseen, actual) = read(train), read(test)
        y, y_test = np.array(labels) == "spam", np.array(actual) == "spam"
        x, x_test = counter.fit_transform(texts), counter.transform(unseen)
        # A fixed dictionary: one column gathers the unseen words, and empty ones make up V.
        size, analyse = max(20_000, x.shape[1]), counter.build_analyzer()
        unknown = np.array([[len(analyse(text))] for text in unseen]) - x_test.sum(axis=1)
        x_test = hstack([x_test, csr_matrix(unknown)], format="csr")
        x.resize(len(texts), size + 1)
        x_test.resize(len(unseen), size + 1)
        scores = []
        for alpha in 0.1, *(2.0**i for i in range(-5, 1)):
            # The gathering column is not one of the V words, so take its α out of the total.
            model = MultinomialNB(alpha=alpha).fit(x, y)
            totals = model.feature_count_.sum(axis=1, keepdims=True) + size * alpha
            model.feature_log_prob_ += np.log1p(alpha / totals)
            for data, truth in (x, y), (x_test, y_test):
                scores.append(cells(truth.tolist(), model.predict(data).tolist()))
        return scores[2:]

    return calls


def fit_and_predict(train, test):
    from sklearn.naive_bayes import MultinomialNB

    (texts, labels), (unseen, _), counter = read(train), read(test), word_counter()

    def calls():
        model = MultinomialNB().fit(counter.fit_transform(texts), [y == "spam" for y in labels])
        return model.predict(counter.transform(unseen)).tolist()

    return calls


def nearest_neighbour(train, test):
    import numpy as np
    from sklearn.feature_extraction.text import CountVectorizer

    (texts, labels), (unseen, actual) = read(train), read(test)

    def calls():
        counter = CountVectorizer(tokenizer=str.split, token_pattern=None, binary=True)
        x, x_test = counter.fit_transform(texts), counter.transform(unseen)
        is_spam, truth = np.array(labels) == "spam", np.array(actual) == "spam"
        # Every overlap of one test message has the same denominator, so the numerators decide.
        spam, ham = ((x_test @ x[rows].T).toarray().max(axis=1) for rows in (is_spam, ~is_spam))
        return [int((truth & (spam > ham)).sum()), int((~truth & (ham > spam)).sum())]

    return calls


def network(train, test, kind, batch_size, epochs, vocabulary_size):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.neural_network import MLPClassifier

    from teaching.text.tokenisers import preprocess

    (texts, labels), (unseen, actual) = read(train), read(test)
    documents, unseen = list(map(preprocess, texts)), list(map(preprocess, unseen))
    shape = {"mlp": ((100,), "relu"), "deep_mlp": ((64, 32), "logistic")}[kind]
    plain_sgd = {"solver": "sgd", "momentum": 0, "nesterovs_momentum": False, "alpha": 0}

    def calls():
        size = int(vocabulary_size) or None
        counter = CountVectorizer(analyzer=list, binary=True, max_features=size, dtype=float)
        x, x_test = counter.fit_transform(documents), counter.transform(unseen)
        model = MLPClassifier(*shape, learning_rate_init=0.1, random_state=0, **plain_sgd)
        model.partial_fit(x[:1], labels[:1], classes=["ham", "spam"])  # this makes the weights
        model.batch_size = min(int(batch_size), len(labels))
        # Start from weights of the same range as ours, so that the accuracies can be compared.
        gains = {"mlp": [1, 4], "deep_mlp": [4 * 3**0.5, 4 * 3**0.5, 3**0.5]}[kind]
        for weights, gain in zip(model.coefs_, gains):
            weights *= gain
        for _ in range(int(epochs)):
            model.partial_fit(x, labels)
            _, accuracy = model.score(x, labels), model.score(x_test, actual)
        return accuracy

    return calls


def porter(path):
    from nltk.stem import PorterStemmer

    words = Path(path).read_text(encoding="utf-8").split()
    stem = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM).stem
    return lambda: [stem(word) for word in words]


def save_pipeline(train, path):
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(word_counter(), MultinomialNB(alpha=0.1)).fit(*read(train))
    return lambda: Path(path).write_bytes(pickle.dumps(pipeline))


def classify(path, text):
    import sklearn.feature_extraction.text
    import sklearn.naive_bayes
    import sklearn.pipeline  # noqa: F401  (what the pickle needs, kept out of the timed calls)

    def calls():
        ham, spam = pickle.loads(Path(path).read_bytes()).predict_proba([text])[0]
        return ["spam" if spam > ham else "ham", f"{spam:.6f}"]

    return calls


if __name__ == "__main__":
    serve(globals())
