"""Every command on classes other than spam and ham."""

import csv
import re

import pytest

from teaching.corpus import ReadOptions, load
from teaching.errors import UserError
from teaching.mlp import MLP

PARTS = {
    "nearest_neighbour": [],
    "naive_bayes": [],
    "logistic_regression": ["--epochs", 2],
    "mlp": ["--hidden", 3, "--epochs", 2, "--check-gradients"],
    "deep_mlp": [3, "--epochs", 2, "--check-gradients"],
}
TWO, THREE = ("positive", "negative"), ("<b>/..", "food", "sport")
TWENTY = tuple(f"class{n:02}" for n in range(20))


@pytest.fixture
def table(tmp_path):
    """Return a function that writes a table, in which each class has a word of its own."""

    def write(classes, each=12):
        rows = [
            (f"own{n} " * 3 + f"word{m % 5} both", c)
            for n, c in enumerate(classes)
            for m in range(each)
        ]
        with (tmp_path / "t.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("text", "label"), *rows])
        return tmp_path / "t.csv"

    return write


def says_spam(text):
    return re.findall(r".*\b(?:spam|ham|scam)\b.*", text)


@pytest.mark.parametrize("classes", [TWO, THREE, TWENTY], ids=len)
@pytest.mark.parametrize("part", PARTS)
@pytest.mark.slow
def test_a_report_uses_the_datas_own_names(run, table, tmp_path, part, classes):
    out, model = tmp_path / "out", tmp_path / "m.json"
    options = *PARTS[part], "--data", table(classes, 5), "--explain", "own1 both", "--save", model
    printed = run(part, *options, "--out", out)
    assert printed.status == 0 and max(map(len, printed.out.splitlines())) <= 80
    pages = [path.read_text("utf-8") for path in out.iterdir() if path.suffix != ".json"]
    assert not says_spam(printed.out + "".join(pages))
    assert "<b>/" not in (out / "report.html").read_text("utf-8")

    found = run(part, *options, "--json").json
    assert found["classes"] == list(classes) == list(found["per_class"])
    assert found["data"]["classes"] == dict.fromkeys(classes, 5)
    assert list(found["confusion"][classes[0]]) == [*classes, "undecided"]
    right = {label: [row[label], sum(row.values())] for label, row in found["confusion"].items()}
    assert found["right"] == right | {"all": [sum(n for n, _ in right.values()), len(classes)]}
    f_scores = [rates["f_score"] for rates in found["per_class"].values()]
    assert found["macro_f_score"] == pytest.approx(sum(f_scores) / len(classes))
    assert ("test" in found) == ("spam" in found["data"]) == (len(classes) == 2)
    explained = {key: found["explanation"][key] for key in ("label", "score")}
    assert run("classify", model, "--json", "own1 both").json == explained


@pytest.mark.parametrize("part", ["naive_bayes", "logistic_regression", "nearest_neighbour"])
def test_the_first_of_two_given_classes_is_the_positive_one(run, table, part):
    options = part, "--data", table(TWO), "--explain", "own0", "--json"
    usual, turned = (run(*options, "--classes", ",".join(c)).json for c in (TWO, TWO[::-1]))
    assert usual["explanation"]["label"] == turned["explanation"]["label"] == "positive"
    assert usual["explanation"]["score"] > 0.5 > turned["explanation"]["score"]


def test_the_study_takes_two_classes_of_any_names(run, table):
    options = "semi_supervised", "--data", table(TWO), "--strategy", "random"
    assert not says_spam(run(*options).out.partition("Data")[2])
    found = run(*options, "--json").json
    assert found["supervised"]["priors"] == {"positive": 0.5, "negative": 0.5}
    assert found["macro_f_score"] == found["self_training"]["test"]["accuracy"] == 1


def test_with_more_it_gives_the_options_that_merge_them(run, table):
    options = "semi_supervised", "--data", table(THREE), "--strategy", "random"
    advice = re.findall(r'(--\w+-labels) "([^"]*)"', run(*options).error)
    merged = run(*options, *(word for pair in advice for word in pair), "--json").json
    assert merged["data"]["classes"] == {"spam": 12, "ham": 24}


def test_the_course_skips_what_cannot_run_and_says_so(run, table):
    options = "", "--data", table(THREE, 3), "--jobs", 1
    assert "This part is skipped: self-training and active learning need two" in run(*options).text
    found = run(*options, "--json").json
    assert list(found["skipped"]) == ["semi_supervised"]
    assert [row["part"] for row in found["summary"]] == list(PARTS)


def test_a_threshold_needs_two_classes(run, table):
    assert "--threshold needs two" in run("mlp", "--data", table(THREE), "--threshold", 0.9).error
    messages, labels = [["goal"], ["soup"], ["train"]], ["sport", "food", "travel"]
    with pytest.raises(UserError, match="needs two classes"):
        MLP(hidden=2, threshold=0.9).fit(messages, labels)
    with pytest.raises(UserError, match="needs two classes"):
        MLP(hidden=2).fit(messages, labels).with_threshold(0.9)


@pytest.mark.parametrize("classes", [TWO, THREE], ids=len)
def test_compare_has_a_baseline_and_columns_that_suit_the_classes(run, table, classes):
    options = "compare", "--data", table(classes), "--repeats", 2, "--jobs", 1
    options += "--models", "always_ham", "naive_bayes_pairs"
    assert not says_spam(run(*options).out)
    models = run(*options, "--json").json["models"]
    assert list(models) == ["commonest_class", "naive_bayes_pairs"]
    assert models["commonest_class"]["error_rate"] == pytest.approx(1 - 1 / len(classes))
    assert models["naive_bayes_pairs"]["macro_f_score"] == 1


def test_the_reference_figures_on_three_classes(run, real, tmp_path):
    classes = "ham", "smishing", "spam"
    (source,) = real("phishing").glob("*.csv")
    messages = load(source, ReadOptions(classes=classes)).train
    sets = {"train": [m for n, m in enumerate(messages, 1) if n % 5], "test": messages[4::5]}
    for name, rows in sets.items():
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("text", "label"), *(row[:2] for row in rows)])
    given = "--train", tmp_path / "train", "--test", tmp_path / "test"
    found = run("naive_bayes", *given, "--classes", ",".join(classes), "--json").json
    assert found["vocabulary_size"] == 8737
    assert [list(row.values()) for row in found["confusion"].values()] == [
        [971, 2, 5, 2],
        [0, 104, 14, 0],
        [7, 15, 74, 0],
    ]
    f_scores = [found["per_class"][label]["f_score"] for label in classes]
    assert f_scores == pytest.approx([0.991828, 0.870293, 0.783069], abs=1e-6)
    assert found["macro_f_score"] == pytest.approx(0.881730, abs=1e-6)
