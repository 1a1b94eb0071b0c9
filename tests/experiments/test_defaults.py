"""The answers that a student gets with no options are right."""

import csv

import pytest

from teaching._apps.cli.workers import run_in_parallel
from teaching._support.progress import no_progress
from teaching.classifier import HAM, SPAM, UNDECIDED
from teaching.classify import load_filter
from teaching.corpus import load
from teaching.errors import UserError
from teaching.evaluation import cross_validate
from teaching.experiments.parts import PARTS
from teaching.mlp import MLP, Training
from teaching.mlp.model import Performance as Result
from teaching.naive_bayes import NaiveBayes
from teaching.spam_filter import SpamFilter

PLAIN_SPAM = "You have won a prize, call now to claim it"


SLOW = {"semi_supervised": pytest.mark.slow, "deep_mlp": pytest.mark.slow}


@pytest.mark.parametrize("name", [pytest.param(name, marks=SLOW.get(name, ())) for name in PARTS])
def test_with_no_download_each_part_is_mostly_right_and_catches_plain_spam(name):
    part = PARTS[name]
    corpus = load(default=part.corpus).split(0, part.with_pool)
    outcome = part(**part.coursework, **part.first_run).run(corpus)
    assert corpus.name == "sample" and outcome.score.right >= 0.8 * outcome.score.messages
    assert outcome.spam_filter.predict(PLAIN_SPAM).label == SPAM
    assert outcome.spam_filter.predict("Can we move the meeting to Thursday").label == HAM


@pytest.mark.parametrize("part", ["naive_bayes", "logistic_regression"])
def test_unknown_words_are_not_called_spam(run, real, tmp_path, part):
    run(part, "--data", real("sms"), "--save", tmp_path / "m.json")
    predict = load_filter(tmp_path / "m.json").predict
    assert predict("Hallo Oma, wir kommen morgen gegen drei Uhr zum Kaffee").label != SPAM
    assert predict("xqz " * 30).label == UNDECIDED


def test_both_meanings_of_v_are_scored_and_the_course_uses_the_dictionary(run, small):
    default = run("naive_bayes", "--data", small, "--json").json
    fixed = run("naive_bayes", "--data", small, "--dictionary-size", 20_000, "--json").json
    both = default["meanings_of_v"]
    assert default["settings"]["dictionary_size"] is None and fixed["meanings_of_v"] == both
    assert both["training_vocabulary"]["test"] == default["test"] != fixed["test"]
    assert both["fixed_dictionary"]["test"] == fixed["test"]
    part = PARTS["naive_bayes"]
    course = part(**part.coursework).run(load(small).split()).report.results
    assert (course["settings"], course["test"]) == (fixed["settings"], fixed["test"])


def test_no_rate_counts_an_undecided_message_as_right(run, small):
    found = run("nearest_neighbour", "--data", small, "--json").json
    test, (right, messages), (caught, spam) = (
        found["test"],
        found["right"]["all"],
        found["right"][SPAM],
    )
    assert test["undecided"] > 0
    assert (test["accuracy"], test["recall"]) == (right / messages, caught / spam)
    assert found["accuracy_when_decided"] == right / (messages - test["undecided"])


def test_the_three_similarities_are_those_of_their_own_runs(run, small):
    side_by_side = run("nearest_neighbour", "--data", small, "--k", 3, "--json").json[
        "similarities"
    ]
    for name, score in side_by_side.items():
        options = "--data", small, "--k", 3, "--similarity", name, "--search", "lists", "--json"
        assert run("nearest_neighbour", *options).json["test"] == score


@pytest.mark.parametrize("keep", ["supervised", "self_training", "active_learning"])
@pytest.mark.slow
def test_a_filter_from_prepared_text_works_on_text_as_it_is_typed(run, small, tmp_path, keep):
    with (tmp_path / "both.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(m.text, " ".join(m.text.upper().split()), m.label) for m in load(small).train]
        csv.writer(file).writerows([("textOriginal", "textPreprocessed", "class"), *rows])
    options = "--keep", keep, "--method", "em", "--strategy", "random", "--budget", 10
    for name, data in ("prepared", tmp_path / "both.csv"), ("typed", small):
        run("semi_supervised", "--data", data, *options, "--save", tmp_path / name)
    assert (tmp_path / "prepared").read_bytes() == (tmp_path / "typed").read_bytes()


def test_the_scam_filter_on_the_original_text(run, real, tmp_path):
    options = "--method", "rounds", "--strategy", "random", "--save", tmp_path / "m.json"
    run("semi_supervised", "--data", real("scam"), *options)
    spam_filter = load_filter(tmp_path / "m.json")
    assert spam_filter.evaluate(load(real("scam")).test).errors <= 35
    assert spam_filter.predict("URGENT! CLAIM YOUR FREE PRIZE NOW").label == SPAM


@pytest.mark.slow
def test_a_network_does_not_stop_while_it_calls_all_the_rare_spam_ham():
    messages = [["hi", str(n % 7)] for n in range(1500)] + [["hi", "win"]] * 2
    model = MLP(4, training=Training(batch_size=64, epochs=400, learning_rate=0.5))
    errors = list(model.train(messages, [HAM] * 1500 + [SPAM] * 2))
    assert errors[0] == 2 / 1502 < model.training.target_error
    assert errors[-1] == 0 and model.predict(["hi", "win"]).label == SPAM


@pytest.mark.parametrize(
    ("errors", "steps", "reason"),
    [
        ([], 500, None),
        ([0.002], 500, "target"),
        ([0.1, 0.05, 0.05, 0.05], 500, None),
        ([0.1, 0.05, 0.05, 0.05, 0.046], 500, "stalled"),
        ([0.1, 0.05, 0.05, 0.05, 0.044], 500, None),
        ([0.1, 0.05, 0.05, 0.05, 0.05], 250, None),  # too few steps to tell
        ([0.25] * 9, 500, None),  # one answer for everything
        ([0.25] * 10, 500, "epochs"),
    ],
)
def test_when_a_network_stops(errors, steps, reason):
    model = MLP(2, training=Training(epochs=10))
    model.start([["win"], ["hi"], ["ok"], ["bye"]], [SPAM, HAM, HAM, HAM], (SPAM, HAM))
    model.history, model.batch_losses = [Result(error, 0) for error in errors], [[0] * steps]
    assert model.reason_to_stop() == reason


@pytest.mark.parametrize("part", ["nearest_neighbour", "naive_bayes", "logistic_regression"])
def test_the_worst_mistake_can_be_explained_by_its_number(run, part):
    mistakes = run(part, "--json").json["mistakes"]
    distances = [abs(m["score"] - (m["label"] == SPAM)) for m in mistakes]
    assert distances == sorted(distances, reverse=True)
    worst = mistakes[0]
    found = run(part, "--explain-test", worst["number"], "--json").json["explanation"]
    assert (found["text"], found["label"]) == (worst["text"], worst["predicted"])
    assert "--explain-test must be" in run(part, "--explain-test", 9999).error


def test_the_sweeps_choice_of_alpha_does_not_see_the_test_set(run, small, tmp_path):
    (tmp_path / "other.tsv").write_text("spam\thi mum\nham\twin cash\n")
    one, other = (
        run("naive_bayes", "--train", small, "--test", test, "--json").json
        for test in (small, tmp_path / "other.tsv")
    )
    validation = {row["alpha"]: row["validation"] for row in one["alpha_sweep"]}
    assert list(validation.values()) == [row["validation"] for row in other["alpha_sweep"]]
    assert validation[one["best_alpha"]]["accuracy"] == max(
        v["accuracy"] for v in validation.values()
    )
    labelled = SpamFilter(NaiveBayes()).labelled(load(small).train)
    expected = cross_validate(NaiveBayes(0.5), *labelled)
    assert [validation[0.5][cell] for cell in ("tp", "fp", "fn", "tn")] == list(expected[:4])


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        (["--method", "em"], {"method": "em", "confidence": 0.5, "rounds": 3}),
        (["--method", "em", "--rounds", 2], {"method": "em", "confidence": 0.5, "rounds": 2}),
        (["--confidence", 0.8], {"method": "confident", "confidence": 0.8, "rounds": 1}),
        (
            ["--confidence", 0.8, "--rounds", 2],
            {"method": "rounds", "confidence": 0.8, "rounds": 2},
        ),
    ],
)
def test_the_study_takes_a_chosen_method_in_place_of_its_search(run, small, options, chosen):
    fixed = "--strategy", "most-unseen-words", "--alpha", 0.5
    found = run("semi_supervised", "--data", small, *options, *fixed, "--json").json
    assert (
        found["self_training"]["chosen"] == chosen
        and len(found["self_training"]["validation"]) == 1
    )
    assert found["active_learning"]["chosen"]["strategy"] == "most unseen words"


def test_the_study_does_not_depend_on_the_number_of_cores(run, small, monkeypatch):
    monkeypatch.setattr("teaching._apps.cli.experiment.WORTH_A_WORKER", 0)
    one, two = (run("semi_supervised", "--data", small, "--jobs", n, "--json") for n in (1, 2))
    assert one.json == two.json


@pytest.mark.parametrize("command", ["semi_supervised", "compare", ""])
def test_very_large_data_is_not_copied_to_every_core(run, small, monkeypatch, command):
    def stop_at_the_workers(count, *_):
        raise UserError(f"{count} workers")

    monkeypatch.setattr("teaching._apps.cli.experiment.WORTH_A_WORKER", 0)
    monkeypatch.setattr("teaching._apps.cli.workers.MOST_CHARACTERS", 3 * load(small).characters())
    monkeypatch.setattr("concurrent.futures.process.ProcessPoolExecutor", stop_at_the_workers)
    assert "3 workers" in run(command, "--data", small, "--jobs", 5).error


def test_nearest_neighbour_does_not_depend_on_the_number_of_cores(small, monkeypatch):
    monkeypatch.setattr("teaching.experiments.nearest_neighbour.experiment.MANY_PAIRS", 0)
    corpus, one, three = load(small).split(), *(PARTS["nearest_neighbour"](k=3) for _ in "13")
    three.cores, three.run_jobs = 3, lambda work, jobs: run_in_parallel(work, jobs, 2, no_progress)
    assert one.run(corpus).report.results == three.run(corpus).report.results


@pytest.mark.parametrize("limit", ["MOST_TOKENS", "MOST_DISTINCT"])
def test_too_many_tokens_are_refused_before_training(run, small, monkeypatch, limit):
    monkeypatch.setattr(f"teaching._support.filter.{limit}", 123)
    monkeypatch.setattr(NaiveBayes, "fit", lambda *_: pytest.fail("it trained"))
    assert "of 123 " in run("naive_bayes", "--data", small).error


def test_linked_list_reads_an_e_mail_file(run, tmp_path):
    (tmp_path / "a.txt").write_text("Win cash\nwin")
    assert run("linked_list", "--file", tmp_path / "a.txt", "--json").json["documents"] == [
        {"win": 2, "cash": 1}
    ]
    assert "add --file" in run("linked_list", tmp_path / "a.txt").err
    assert "absent.txt" in run("linked_list", "--file", tmp_path / "absent.txt").error
