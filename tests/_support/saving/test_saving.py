"""Saved filters, and `python -m teaching.classify`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teaching.classifier import HAM, SPAM
from teaching.classify import load_filter
from teaching.corpus import Message
from teaching.deep_mlp import DeepMLP
from teaching.errors import UserError
from teaching.logistic_regression import LogisticRegression
from teaching.mlp import MLP, Training
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.one_vs_rest import OneVsRest
from teaching.semi_supervised.self_training import expectation_maximisation
from teaching.spam_filter import SpamFilter
from teaching.text.tokenisers import TOKENISERS
from tests.strategies import alphas_or_zero

SAVED = (
    Path(__file__).parents[2] / "saved"
)  # each made by its own format version: never make them again
BRIEF = Training(epochs=2)
texts = st.lists(
    st.sampled_from(["win", "£5", "Hi!", '"\\', "é", "\udc80", "mum"]), max_size=4
).map(" ".join)
models = st.one_of(
    st.builds(NaiveBayes, alphas_or_zero, st.sampled_from([None, 500])),
    st.builds(NearestNeighbour, st.sampled_from(["overlap", "cosine"]), st.integers(1, 3)),
    st.builds(MLP, st.integers(1, 3), st.sampled_from([0.5, 0.2]), st.just(BRIEF)),
    st.builds(LogisticRegression, st.sampled_from([0.5, 4])),
    st.builds(DeepMLP, st.just((3, 2)), st.just(BRIEF)),
)


classes = st.sampled_from([(SPAM, HAM), (HAM, SPAM), ("b", "a"), ("é", "words", "all")])


@given(
    models | models.map(OneVsRest),
    st.sampled_from(list(TOKENISERS)),
    st.lists(texts, min_size=3, max_size=5),
    texts,
    classes,
)
def test_a_loaded_filter_predicts_exactly_as_the_saved_one(
    tmp_path, model, tokeniser, train, new, classes
):
    messages = [Message(text, classes[n % len(classes)]) for n, text in enumerate(train)]
    saved = SpamFilter(model, tokeniser).fit(messages, classes)
    if (
        isinstance(model, NaiveBayes) and len(classes) == 2 and model.alpha == 1
    ):  # fractional counts too
        saved.model = expectation_maximisation(model, [saved.tokenise(new)], steps=2)
    saved.save(tmp_path / "model.json")
    loaded = load_filter(tmp_path / "model.json")
    assert loaded.model.classes == classes
    assert [loaded.predict(t) for t in (*train, new)] == [saved.predict(t) for t in (*train, new)]
    loaded.save(tmp_path / "again.json")  # the settings come back too
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "model.json").read_bytes()


EXPECTED = {
    name: predictions
    for path in sorted(SAVED.glob("expected*.json"))
    for name, predictions in json.loads(path.read_bytes()).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_of_any_format_version_predicts_the_same_even_when_saved_again(name, tmp_path):
    load_filter(SAVED / name).save(tmp_path / name)
    for spam_filter in load_filter(SAVED / name), load_filter(tmp_path / name):
        for text, (label, score) in EXPECTED[name].items():
            if name.endswith("mlp.json") and not spam_filter.model.can_score(
                spam_filter.tokenise(text)
            ):
                label = HAM if label == HAM else "undecided"  # the biases alone never say spam
            assert spam_filter.predict(text) == (label, pytest.approx(score))


def test_the_same_training_messages_give_other_tokens_in_format_2():
    old, new = (load_filter(SAVED / f"scripts_words_{version}.json") for version in (1, 2))
    assert (old.tokenise("किताब"), new.tokenise("किताब")) == (["क", "त", "ब"], ["किताब"])


@pytest.mark.parametrize(
    "part", ["nearest_neighbour", "naive_bayes", "semi_supervised", "mlp", "deep_mlp"]
)
def test_every_command_saves_the_model_that_it_explained(run, small, tmp_path, part):
    brief, text = ["--epochs", 1] * part.endswith("mlp"), "Claim your free prize"
    options = "--data", small, "--save", tmp_path / "m.json", "--explain", text, "--json"
    explained = run(part, *options, *brief).json["explanation"]
    found = run("classify", tmp_path / "m.json", "--json", text).json
    assert found == {"label": explained["label"], "score": explained["score"]}


def changed(name, **changes):
    return json.dumps(json.loads((SAVED / name).read_text(encoding="utf-8")) | changes)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (changed("mlp.json")[:-20], "cut short"),
        ("\x80\x04pickle", "not a saved model"),
        ("[" * 100_000, "not a saved model"),
        ('{"data": 1}', "JSON, but not a saved model"),
        (changed("mlp.json", version=4), "format version 4.*Upgrade"),
        (changed("mlp.json", version="1"), "damaged"),
        (changed("mlp.json", model="svm"), "'svm' is missing or unknown"),
        (changed("mlp.json", tokeniser="eval"), "`tokeniser` must be one of"),
        (changed("mlp.json", vocabulary=["a"]), "wrong number of weights"),
        (changed("mlp.json", layers=[]), "damaged"),
        (changed("mlp.json").replace('"biases": [', '"biases": [NaN], "x": ['), "damaged"),
        (changed("mlp.json", settings={"hidden": 3}), "setting is missing"),
        (changed("mlp.json").replace("-1.2244812461461576", "NaN"), "not a finite number"),
        (changed("naive_bayes.json", messages={SPAM: 0, HAM: 0}), "`messages` must be"),
        (changed("naive_bayes.json", words={"a": {SPAM: -1, HAM: 1}}), "`words` must be"),
        (
            changed("naive_bayes.json", settings={"alpha": -1, "dictionary_size": None}),
            "`alpha` must be",
        ),
        (changed("naive_bayes.json", settings={}), "damaged"),
        (changed("nearest_neighbour.json", labels=[SPAM]), "damaged"),
        (changed("deep_mlp_3.json", classes=["a", "b"]), "wrong number of weights"),
        (changed("mlp_3.json", classes=["a", "b"]), "damaged"),
        (changed("naive_bayes_3.json", classes=["food"]), "fewer than two classes"),
        (
            changed("naive_bayes_3.json", classes=["food", "sport"]),
            "'travel' is missing or unknown",
        ),
        (changed("naive_bayes_3.json", classes=["food", "food"]), "damaged"),
    ],
    ids=range(23),
)
def test_a_bad_model_file_gets_a_clear_error(tmp_path, contents, message):
    (tmp_path / "m.json").write_bytes(contents.encode("latin-1"))
    with pytest.raises(UserError, match=message):
        load_filter(tmp_path / "m.json")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError("no space")

    old = changed("naive_bayes.json")
    (tmp_path / "m.json").write_text(old)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="no space"):
        load_filter(SAVED / "mlp.json").save(tmp_path / "m.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]


def test_saving_from_python_replaces_nothing_but_a_saved_model(tmp_path):
    (tmp_path / "data.csv").write_text("spam,win")
    with pytest.raises(UserError, match="saved model"):
        load_filter(SAVED / "mlp.json").save(tmp_path / "data.csv")
    assert (tmp_path / "data.csv").read_text() == "spam,win"


def test_a_subclass_is_not_saved_as_the_class_that_it_extends(tmp_path):
    class Mine(NaiveBayes):
        pass

    with pytest.raises(UserError, match="`kind` of its own"):
        SpamFilter(Mine()).fit([Message("win", SPAM), Message("hi", HAM)]).save(tmp_path / "m")


def test_each_line_of_standard_input_gets_one_line(run, monkeypatch, tmp_path):
    def classify(data, *options):
        (tmp_path / "input").write_bytes(data)
        with (tmp_path / "input").open() as stream:
            monkeypatch.setattr(sys, "stdin", stream)
            return run("classify", SAVED / "nearest_neighbour.json", *options)

    ran = classify("\ufeffprize\r\n\r\nmum\x85\u2028mum\rprize".encode())
    assert ran.out == "spam\t1.000000\nundecided\t0.500000\nham\t0.000000\nspam\t1.000000\n"
    ran = classify(b"prize\n\xa35\n")
    assert ran.status == 2 and "line 2, is not UTF-8" in ran.err
    assert classify(b"prize\n\xa35\n", "--encoding", "cp1252").out.count("\n") == 2


def test_an_answer_comes_before_the_next_message_is_sent():
    command = [sys.executable, "-m", "teaching.classify", SAVED / "naive_bayes.json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": SAVED.parent.parent}
    with subprocess.Popen(command, env=os.environ | {"PYTHONUNBUFFERED": ""}, **pipes) as process:
        process.stdin.write(b"claim your prize\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"spam\t")
