"""What every model gets from Classifier: the same checks, on copies of its input."""

import copy
import numbers
import pickle
from random import Random

import pytest

from teaching.classifier import HAM, SPAM, Classifier, Prediction
from teaching.corpus import Message
from teaching.deep_mlp import DeepMLP
from teaching.errors import UserError
from teaching.evaluation import count_outcomes, cross_validate
from teaching.evaluation.statistics import mcnemar, precision_recall_curve
from teaching.experiments.parts import MODEL_CLASSES
from teaching.linked_list import Document, LinkedList
from teaching.logistic_regression import LogisticRegression
from teaching.mlp import MLP, Training
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.one_vs_rest import OneVsRest
from teaching.semi_supervised.active_learning import Oracle, at_random, learn_actively
from teaching.semi_supervised.self_training import expectation_maximisation, self_train
from teaching.spam_filter import SpamFilter

MESSAGES, LABELS = [["win", "cash"], ["hi", "mum"], ["win", "now"]], [SPAM, HAM, SPAM]
every_model = pytest.mark.parametrize("kind", MODEL_CLASSES)


@every_model
def test_a_model_is_a_classifier_whose_repr_gives_its_settings(kind):
    model = kind()
    name, value = next(iter(model.settings.items()))
    assert isinstance(model, Classifier)
    assert repr(model).startswith(f"<{kind.__name__}({name}={value!r}")
    assert repr(model).endswith("), untrained>")
    assert repr(model.fit(MESSAGES, LABELS)).endswith("), trained>")


@every_model
def test_iterators_give_what_lists_give(kind):
    from_lists = kind().fit(MESSAGES, LABELS)
    from_iterators = kind().fit((iter(words) for words in MESSAGES), iter(LABELS))
    assert from_iterators.predict(iter(["hi", "mum"])) == from_lists.predict(["hi", "mum"])


@pytest.mark.parametrize("learn", [self_train, lambda m, p: expectation_maximisation(m, p, 2)])
def test_a_pool_of_iterators_gives_what_lists_give(learn):
    model = NaiveBayes().fit(MESSAGES, LABELS)
    assert learn(model, map(iter, MESSAGES)).counts == learn(model, MESSAGES).counts


@every_model
def test_changing_the_lists_after_fit_changes_nothing(kind, tmp_path):
    messages, labels = copy.deepcopy(MESSAGES), list(LABELS)
    spam_filter = SpamFilter(kind().fit(messages, labels))
    before = spam_filter.predict("win cash")
    spam_filter.save(tmp_path / "before")
    messages[0][:], labels[0] = ["tea"], HAM
    spam_filter.save(tmp_path / "after")
    assert spam_filter.predict("win cash") == before
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


@every_model
def test_a_second_fit_forgets_the_first(kind):
    model, swapped = kind().fit(MESSAGES, LABELS), [HAM, SPAM, HAM]
    model.predict(["win"])
    assert model.fit(MESSAGES, swapped).predict(["win"]) == kind().fit(MESSAGES, swapped).predict(
        ["win"]
    )


@every_model
@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        ("win cash", "not text"),
        ([1, 0, 2], "a token must be a string"),
        ([b"win"], "a token must be a string"),
        ([["win"]], "a token must be a string"),
        ({"win": 2}, "not a dict"),
        (None, "not a NoneType"),
    ],
)
def test_what_is_not_a_list_of_tokens_is_refused(kind, message, complaint):
    with pytest.raises(UserError, match=complaint):
        kind().fit([message, ["hi"]], [SPAM, HAM])
    with pytest.raises(UserError, match=complaint):
        kind().fit(MESSAGES, LABELS).predict(message)


@every_model
@pytest.mark.parametrize(
    ("labels", "complaint"),
    [([1, 0, 1], "not 1"), ([SPAM, HAM], "3 messages but 2"), ([SPAM] * 3, "at least one")],
)
def test_labels_that_nothing_can_learn_from_are_refused(kind, labels, complaint):
    with pytest.raises(UserError, match=complaint):
        kind().fit(MESSAGES, labels)


@pytest.mark.parametrize(
    "ask",
    [
        *(kind().predict for kind in MODEL_CLASSES),
        *(kind().predict_probabilities for kind in MODEL_CLASSES),
        lambda _: SpamFilter(MLP()).predict("win"),
        lambda _: SpamFilter(NaiveBayes()).explain("win"),
        lambda _: SpamFilter(MLP()).save("never-written.json"),
    ],
)
def test_an_untrained_model_says_to_call_fit(ask):
    with pytest.raises(UserError, match="Call fit first"):
        ask(["win"])


@every_model
def test_a_model_whose_setting_was_changed_is_not_saved_with_the_old_one(kind, tmp_path):
    model = kind().fit(MESSAGES, LABELS)
    setattr(model, next(iter(model.settings)), 7)
    with pytest.raises(UserError, match="Make a new model"):
        SpamFilter(model).save(tmp_path / "m.json")


def test_text_is_no_document_and_a_pair_is_no_message():
    with pytest.raises(UserError, match="not text"):
        Document("win cash")
    with pytest.raises(UserError, match=r"Message\(text, label\)"):
        SpamFilter(NaiveBayes()).fit([("win", SPAM), ("hi", HAM)])


def test_a_model_whose_training_failed_is_untrained():
    model = NaiveBayes(dictionary_size=2).fit([["win"], ["hi"]], [SPAM, HAM])
    with pytest.raises(UserError, match="`dictionary_size`"):
        model.fit(MESSAGES, LABELS)
    assert not model.trained


@pytest.mark.parametrize("label", [1, True, "Spam", None, Prediction(SPAM, 1.0)])
def test_a_score_refuses_any_other_label(label):
    for call in (
        lambda: count_outcomes([label], [SPAM]),
        lambda: count_outcomes([SPAM], [label]),
        lambda: mcnemar([SPAM], [SPAM], [label]),
        lambda: precision_recall_curve([label], [0.5]),
    ):
        with pytest.raises(UserError, match=r"a label must be|only in case|no label is"):
            call()


@numbers.Integral.register
class Foreign:
    """A whole number that is no int, as NumPy's are not."""

    def __init__(self, value):
        self.value = value

    def __int__(self):
        return self.value

    def __float__(self):
        return float(self.value)

    def __lt__(self, other):
        return self.value < other

    def __le__(self, other):
        return self.value <= other


def test_another_librarys_integers_are_settings_and_can_be_saved(tmp_path):
    two = Foreign(2)
    assert cross_validate(NaiveBayes(), MESSAGES * 2, LABELS * 2, two, two).errors == 0
    for model in (
        NaiveBayes(two, Foreign(50)),
        NearestNeighbour(k=two),
        LogisticRegression(two, two, two),
        MLP(two, training=Training(batch_size=two, epochs=two, seed=two)),
        DeepMLP([two, two], Training(vocabulary_size=two)),
    ):
        SpamFilter(model).fit([Message("win", SPAM), Message("hi", HAM)]).save(tmp_path / "m")
        assert SpamFilter.load(tmp_path / "m", MODEL_CLASSES).model.settings == model.settings


COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_long_list_or_document_is_a_list_of_its_own(copier):
    chain = LinkedList(range(5000))
    other = copier(chain)
    other.append(-1)
    other.remove(1)
    assert list(chain) == list(range(5000)) and list(other) == [0, *range(2, 5000), -1]
    document = Document.from_counts({str(n): 1 for n in range(5000)})
    other = copier(document)
    other.add("0")
    other.add("new")
    assert (document.count("0"), len(document), other.count("0"), len(other)) == (1, 5000, 2, 5001)


@every_model
@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_model_predicts_the_same(kind, copier):
    model = kind().fit([[str(n) for n in range(1200)], ["hi"]], [SPAM, HAM])
    assert copier(model).predict(["7", "hi"]) == model.predict(["7", "hi"])


TOPICS = ["travel", "food", "sport"]


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ([HAM, SPAM, HAM], (SPAM, HAM)),
        (["negative", "positive", "negative"], ("positive", "negative")),
        (["0", "1", "0"], ("1", "0")),
        (["2", "1", "0"], ("0", "1", "2")),
        ([HAM, "smishing", SPAM], (SPAM, HAM, "smishing")),
        (TOPICS, ("food", "sport", "travel")),
    ],
)
def test_fit_finds_the_classes(labels, classes):
    assert NaiveBayes().fit(MESSAGES, labels).classes == classes


@pytest.mark.parametrize(
    ("labels", "classes", "complaint"),
    [
        ([SPAM, "Spam", HAM], None, "'Spam' and 'spam' differ only in case or spaces"),
        (["not spam", "notspam ", HAM], None, "differ only in case or spaces"),
        ([SPAM, "Undecided", HAM], None, "cannot be called 'Undecided'"),
        ([SPAM, " ", HAM], None, "cannot be called ' '"),
        (TOPICS, TOPICS[:2], "must be those of the labels"),
        (TOPICS, [*TOPICS, "food"], "once each"),
    ],
)
@every_model
def test_classes_that_would_be_confused_are_refused(kind, labels, classes, complaint):
    with pytest.raises(UserError, match=complaint):
        kind().fit(MESSAGES, labels, classes)


def test_a_column_of_identifiers_is_not_taken_for_labels():
    assert len(NaiveBayes().fit([["a"]] * 100, map(str, range(100))).classes) == 100
    with pytest.raises(UserError, match="101 different labels, over the limit of 100"):
        NaiveBayes().fit([["a"]] * 101, map(str, range(101)))


@every_model
def test_a_model_forgets_its_earlier_classes(kind):
    model = kind().fit(MESSAGES, TOPICS)
    assert model.predict([]).label == "undecided"
    assert model.fit(MESSAGES, LABELS).predict(["hi"]) == kind().fit(MESSAGES, LABELS).predict(
        ["hi"]
    )


@pytest.mark.parametrize(
    "use",
    [
        lambda model: model.log_ratio(["win"]),
        lambda model: self_train(model, []),
        lambda model: expectation_maximisation(model, [], 1),
        lambda model: learn_actively(model, [], Oracle([], 0), at_random, 1, Random(0)),
        lambda _: MLP().train(MESSAGES, TOPICS),
    ],
)
def test_what_needs_two_classes_says_so(use):
    with pytest.raises(UserError, match=r"needs two classes, but there are 3\. To merge"):
        use(NaiveBayes().fit(MESSAGES, TOPICS))


class FirstWord(Classifier):
    """A model of the user's own, which knows only spam and ham."""

    def learn(self, messages, labels):
        self.spam = {words[0] for words, label in zip(messages, labels) if label == SPAM}

    def classify(self, words):
        return Prediction(SPAM, 1.0) if words[0] in self.spam else Prediction(HAM, 0.0)


def test_the_wrapper_gives_a_spam_filter_of_your_own_any_classes():
    messages, labels = [[label] for label in TOPICS * 4], TOPICS * 4
    matrix = cross_validate(OneVsRest(FirstWord()), messages, labels)
    assert (matrix.right, matrix.errors, matrix.pairs["food", "food"]) == (12, 0, 4)
    assert SPAM not in repr(matrix) + matrix._repr_html_()
    assert FirstWord().fit(MESSAGES, LABELS).predict_probabilities(["hi"]) == {SPAM: 0, HAM: 1}
