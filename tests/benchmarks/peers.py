"""Each job in scikit-learn or NLTK. A job imports only what it needs, as a user's script would."""

import pickle
import unicodedata
from pathlib import Path

from tests.benchmarks.sides import read, serve


def prepare(text):
    text = unicodedata.normalize("NFC", text).lower()
    return text.replace("’", "'").replace("\x92", "'").replace("_", " ")


def word_counter():
    """Return a CountVectorizer with this package's tokens."""
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer(preprocessor=prepare, token_pattern=r"\w+(?:'\w+)*")


def sweep(train, test):
    import numpy as np
    from sklearn.naive_bayes import MultinomialNB

    counter = word_counter()

    def calls():
        (texts, labels), (unseen, actual) = read(train), read(test)
        number = {label: n for n, label in enumerate(sorted(set(labels)))}  # ham is 0, and spam 1
        y, y_test = (np.array([number[label] for label in some]) for some in (labels, actual))
        x, x_test = counter.fit_transform(texts), counter.transform(unseen)
        alphas, scores = [2.0**i for i in range(-5, 1)], []
        for alpha in 0.1, *alphas:
            model = MultinomialNB(alpha=alpha).fit(x, y)
            for data, truth in (x, y), (x_test, y_test):
                called = model.predict(data)
                cells = [called & truth, called > truth] if len(number) == 2 else [called != truth]
                scores.append([int(cell.sum()) for cell in cells])
        for fold in range(4):
            held = np.arange(len(y)) % 4 == fold
            rest, held_out = x[~held], x[held]
            for alpha in alphas:
                MultinomialNB(alpha=alpha).fit(rest, y[~held]).score(held_out, y[held])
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

    def calls():
        (texts, labels), (unseen, actual) = read(train), read(test)
        counter = CountVectorizer(tokenizer=str.split, token_pattern=None)
        both = counter.fit_transform(texts + unseen)  # so that a length counts unseen words too
        x, x_test = both[: len(texts)], both[len(texts) :]
        is_spam, truth = np.array(labels) == "spam", np.array(actual) == "spam"
        shared, dots = (x_test.sign() @ x.sign().T).toarray(), (x_test @ x.T).toarray()
        union = x_test.getnnz(axis=1)[:, None] + x.getnnz(axis=1) - shared
        squares, answer = np.asarray(x.power(2).sum(axis=1)).ravel(), []
        # What is the same for every neighbour of one test message is left out: it decides nothing.
        for similarity in shared, shared / np.maximum(union, 1), dots**2 / np.maximum(squares, 1):
            spam, ham = (similarity[:, rows].max(axis=1) for rows in (is_spam, ~is_spam))
            answer.append([int((truth & (spam > ham)).sum()), int((~truth & (ham > spam)).sum())])
        return answer

    return calls


def read_mail(folder):
    """Return the texts and labels of a folder of raw e-mails, as a user's script would."""
    import email
    import email.policy
    import re

    texts, labels = [], []
    for path in sorted(Path(folder).glob("*/*.*")):
        mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        body = mail.get_body(("plain", "html"))
        text = (body.get_payload(decode=True) or b"").decode(errors="replace") if body else ""
        texts.append(f"{mail['subject']} {re.sub('<[^>]*>', ' ', text)}")
        labels.append("spam" if "spam" in path.parent.name else "ham")
    return texts, labels


def logistic_regression(train, test=None):
    """With no test file, `train` is a folder of mail, of which every fifth is for testing."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    def calls():
        if test:
            training, unseen = read(train), read(test)
        else:
            columns = read_mail(train)
            training = [[x for n, x in enumerate(column) if n % 5] for column in columns]
            unseen = [column[::5] for column in columns]
        pipeline = make_pipeline(TfidfVectorizer(), LogisticRegression(C=100))
        return pipeline.fit(*training).score(*unseen)

    return calls


def network(train, test, kind, batch_size, epochs, vocabulary_size):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.neural_network import MLPClassifier

    from teaching.text.tokenisers import preprocess

    (texts, labels), (unseen, actual) = read(train), read(test)
    messages, unseen = list(map(preprocess, texts)), list(map(preprocess, unseen))
    shape = {"mlp": ((100,), "relu"), "deep_mlp": ((64, 32), "logistic")}[kind]
    plain_sgd = {"solver": "sgd", "momentum": 0, "nesterovs_momentum": False, "alpha": 0}

    def calls():
        size = int(vocabulary_size) or None
        counter = CountVectorizer(analyzer=list, binary=True, max_features=size, dtype=float)
        x, x_test = counter.fit_transform(messages), counter.transform(unseen)
        model = MLPClassifier(*shape, learning_rate_init=0.1, random_state=0, **plain_sgd)
        model.partial_fit(x[:1], labels[:1], classes=["ham", "spam"])  # this makes the weights
        model.batch_size = min(int(batch_size), len(labels))
        # Start from weights of the same range as ours, so that the accuracies can be compared.
        gains = {"mlp": [1, 4], "deep_mlp": [4 * 3**0.5, 4 * 3**0.5, 3**0.5]}[kind]
        for weights, gain in zip(model.coefs_, gains):
            weights *= gain
        model.score(x, labels), model.score(x_test, actual)  # the untrained network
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
