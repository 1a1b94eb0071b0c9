import pytest

from teaching._apps.compare.findings import make_splits
from teaching.classifier import HAM, SPAM
from teaching.corpus import Corpus, Message


def untimed(found):
    return {name: model | {"seconds": None} for name, model in found["models"].items()}


def test_no_text_is_on_both_sides_of_a_split_and_the_splits_differ():
    messages = [Message(str(n % 30), SPAM if n % 3 == 0 else HAM) for n in range(90)]
    splits = make_splits(Corpus("thrice", messages), repeats=3, seed=0)
    assert [len({*split.train, *split.test}) for split in splits] == [30] * 3
    assert [len(split.train) + len(split.test) for split in splits] == [30] * 3
    assert len({tuple(split.test) for split in splits}) == 3


@pytest.mark.slow
def test_two_spawned_workers_give_the_results_of_one(run, small):
    models = "always_ham", "nearest_neighbour", "naive_bayes", "naive_bayes_rich", "mlp"
    options = "compare", "--data", small, "--repeats", 2, "--json", "--models", *models
    alone, together = run(*options, "--jobs", 1).json, run(*options, "--jobs", 2).json
    assert untimed(alone) == untimed(together) and set(alone["models"]) == set(models)
    rates = {name: model["error_rate"] for name, model in alone["models"].items()}
    assert rates[alone["best"]] == min(rates.values())
    assert all(
        "mcnemar" in model for name, model in alone["models"].items() if name != alone["best"]
    )


def test_a_given_split_is_kept_and_an_undecided_message_is_an_error(run, tmp_path):
    (tmp_path / "train").write_text("spam,win\nham,hi\nham,hi\n")
    (tmp_path / "test").write_text("spam,win\nspam,yacht\nham,tea\n")
    options = "--train", tmp_path / "train", "--test", tmp_path / "test", "--jobs", 1
    found = run("compare", *options, "--json").json
    assert (found["splits"], len(found["models"])) == (1, 8)
    model = found["models"]["nearest_neighbour"]
    assert [model["total"][cell] for cell in ("tp", "fn", "tn", "undecided")] == [1, 0, 0, 2]
    assert (model["spam_caught"], model["ham_blocked"], model["error_rate"]) == (0.5, 0, 2 / 3)
    assert found["models"]["always_ham"]["mcc"] is None


def test_a_model_agrees_with_its_own_command(run, small):
    own = run("naive_bayes", "--data", small, "--seed", 3, "--json").json["test"]
    options = "--data", small, "--seed", 3, "--repeats", 1, "--models", "naive_bayes", "--json"
    assert run("compare", *options).json["models"]["naive_bayes"]["splits"] == [own]


def test_an_unknown_model_is_named(run):
    assert "'svm' is not one of" in run("compare", "--models", "mlp,svm").error
