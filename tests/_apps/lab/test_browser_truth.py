"""Ways in which a page could show something false, each tried in Chromium."""

import itertools
import os
import re
import shlex

import pytest

from tests._apps.lab.calculator import check
from tests._apps.lab.running import choose, figures, matrix, running_lab, settle, texts, visit

pytestmark = pytest.mark.slow
SAVES = itertools.count(1)


@pytest.fixture(scope="module")
def own_lab(small, tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "mine.py"
    path.write_text("def relu(z):\n    return max(z, 0.0)\n", encoding="utf-8")
    with running_lab("--data", small, "--solution", path) as (_, address):
        yield path, address


@pytest.fixture
def with_code(page, own_lab):
    """Return a function that saves the learner's file, and then opens a view."""
    path, address = own_lab

    def save_and_visit(source, view):
        path.write_text(source, encoding="utf-8")
        os.utime(path, (0, next(SAVES)))
        visit(page, address + view)
        return page.inner_text("form")

    return save_and_visit


def method(signature, *body):
    return "\n        ".join([f"class LinkedList:\n    def {signature}:", *body]) + "\n"


def test_a_comparison_is_the_commands(page, run):
    found = run("linked_list", "Free cash now", "free lunch now", "--json").json
    visit(page, "/list?action=compare&words=Free+cash+now&with=free+lunch+now&step=999")
    said = page.inner_text(".caption")
    assert f"share: 2 ({', '.join(found['shared'])})" in said
    assert re.findall(r"2/3 = (\S+%)", said) == [f"{share:.2%}" for share in found["overlap"]]


WALK = "node = self.head", "while node.next:", "    if matches(node.item): return node.item"


@pytest.mark.parametrize(
    ("source", "action", "said"),
    [
        (method("remove(self, item)", "pass"), "remove", "should hold [win, free, cash]"),
        (
            method("find(self, matches)", *WALK, "    node = node.next"),
            "find",
            "is 0. The right result: The count of “now” is 1.",
        ),
        (method("append(self, item)", "self.prepend(item)"), "append", "holds [now, win,"),
    ],
)
def test_a_wrong_result_is_set_beside_the_right_one(with_code, source, action, said):
    text = with_code(source, f"list?action={action}&step=999")
    assert said in text and "✓" not in text


def test_a_local_named_head_is_not_the_lists_own(page, with_code):
    body = "head = self.head", "while head and not matches(head.item):", "    head = head.next"
    with_code(method("find(self, matches)", *body, "return head.item"), "list?action=find&step=9")
    drawn = texts(page, "svg text")
    assert {"head", "head (local)"} <= set(drawn) and "lost" not in drawn


def test_a_word_in_place_of_a_node_is_drawn_as_that_word(page, with_code):
    body = "previous = self.head.next.next", "previous.next = previous.next.item"
    source = method("remove(self, item)", *body, "self.tail, self.size = previous, 3")
    text = with_code(source, "list?step=999")
    assert "A pointer holds 'now', which is not a node" in text and "✓" not in text
    assert "next = 'now'" in texts(page, "svg text")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            method("remove(self, item)", "self.size -= 1", "raise NotImplementedError"),
            "LinkedList.remove does not run: delete `raise NotImplementedError` on line 4",
        ),
        (
            method("remvoe(self, item)", "self.size -= 1") + "    def append(self, item): pass",
            "LinkedList.remvoe does not run. Did you mean LinkedList.remove?",
        ),
    ],
)
def test_code_that_does_not_run_gets_no_tick(with_code, source, said):
    text = with_code(source, "list?step=999")
    assert said in text and "has run here: none" in text and "✓" not in text


@pytest.mark.parametrize(
    ("signature", "inside", "action"),
    [
        ("remove(self, item)", "pass", "remove"),
        ("find(self, matches)", "matches(node.item)", "find"),
        ("__iter__(self)", "yield node.item", "compare"),
    ],
)
def test_an_endless_loop_is_named_at_the_first_step(page, with_code, signature, inside, action):
    source = method(signature, "node = self.head", "while node:", f"    {inside}")
    with_code(source, f"list?action={action}&step=0")
    name = signature.partition("(")[0]
    assert f"mine.py, line 4, in LinkedList.{name}" in page.inner_text(".problem")


def test_a_negated_log_score_gives_one_answer(page, with_code):
    source = (
        "import math\ndef log_score(prior, vector, logs):\n"
        "    return -math.log(prior) - sum(x * logs[word] for word, x in vector.items())\n"
    )
    visit(page, "/message")
    right = page.inner_text(".total b")
    visit(page, "/oracle?answers=ccc")
    error = figures(page)["your test error"]
    text = with_code(source, "message")
    negated = right.translate(str.maketrans("+−", "−+"))
    assert f"not by your code, and come to {right}. Your code gives log R = {negated}," in text
    assert "has run here: log_score." in with_code(source, "oracle?answers=ccc")
    assert figures(page)["your test error"] != error


@pytest.mark.parametrize("query", ["b3=8&y=0", "activation=relu&x1=100&w11=100&v1=1.49&y=0"])
def test_every_equation_can_be_checked_on_a_calculator(page, query):
    visit(page, f"/backpropagation?{query}")
    checked = 0
    for step in range(13):
        choose(page, step=step)
        checked += sum(map(check, texts(page, ".arithmetic p")))
        assert "1e+04" not in page.inner_text("form")
    assert checked == 20


def test_a_minus_sign_from_the_notes_is_a_minus(page):
    visit(page, "/backpropagation?step=1")
    page.locator("[name=w11]").select_text()
    page.keyboard.insert_text("−0.5")
    settle(page)
    assert "1 · (−0.5)" in page.inner_text(".arithmetic")


def test_alpha_stays_as_it_was_given_and_the_slider_reaches_note_7s_values(page):
    visit(page, "/message?alpha=0.013")
    choose(page, text="call you")
    assert page.input_value("[name=alpha]") == "0.013" and "+0.013)" in page.inner_text("form")
    reached = set()
    for key in "Home", *["ArrowRight"] * 13:
        page.press("[data-stops]", key)
        settle(page)
        reached.add(float(page.input_value("[name=alpha]")))
    assert reached >= {0, 0.001, 0.1, 10, *(2**i for i in range(-5, 1))}


@pytest.mark.parametrize(
    "query",
    [
        "model=mlp&threshold=0.9",
        "model=naive_bayes&alpha=2&v=fixed+dictionary",
        "model=nearest_neighbour&k=3&similarity=cosine",
    ],
)
def test_the_command_on_the_page_gives_the_matrix_on_the_page(page, run, query):
    visit(page, f"/message?{query}")
    _python, _m, module, *arguments = shlex.split(page.inner_text(".hint code"))
    score = run(module.removeprefix("teaching."), *arguments, "--json").json["test"]
    assert matrix(page)[:4] == tuple(score[cell] for cell in ("tp", "fp", "fn", "tn"))


@pytest.mark.parametrize(
    ("path", "name", "refused", "result"),
    [
        ("/message", "text", "win " * 18_000, ".score"),
        ("/message", "text", "win " * 1_300, ".score"),
        ("/message", "alpha", "-1", ".matrix"),
        ("/backpropagation", "w11", "150", ".arithmetic"),
        ("/training", "seed", "", "svg"),
    ],
    ids=["72,000 characters", "5,200 characters", "alpha", "weight", "seed"],
)
def test_no_result_stands_beside_a_refused_input(page, path, name, refused, result):
    visit(page, path)
    before = page.input_value(f"[name={name}]")
    choose(page, **{name: refused})
    assert page.input_value(f"[name={name}]") == refused
    assert page.locator(".problem, #status:not(:empty)").is_visible()
    assert not page.locator(result).first.is_visible()
    choose(page, **{name: before})
    assert page.locator(result).first.is_visible()


def test_a_long_message_shows_its_strongest_words_and_the_rest_as_one_sum(page, corpus):
    ham = " ".join(message.text for message in corpus.train if message.label == "ham")
    visit(page, "/message")
    spam = " ".join(message.text for message in corpus.train if message.label == "spam")
    guilty = next(w for w in spam.lower().split() if w.isalpha() and w not in ham.lower())
    choose(page, text=ham[:1500] + f" {guilty}" * 200)
    words = texts(page, ".pulls b")
    assert guilty in words and re.fullmatch(r"\(\d+ more\)", words[-1])
    assert texts(page, ".pulls small")[-1] == f"Σ {page.inner_text('.total b')}"
