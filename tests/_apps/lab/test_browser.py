"""Each view in Chromium. Every number expected here comes from the Python interface."""

import math
from random import Random

import pytest

from teaching._apps.lab.pages import VIEWS
from teaching._apps.lab.views.oracle import Sets
from teaching._apps.lab.views.training import Run, points_of
from teaching._apps.lab.workers import Job, Setup
from teaching.evaluation import evaluate
from teaching.experiments.parts import PARTS
from teaching.mlp.gradient_check import check_gradients
from teaching.mlp.layers import Layer
from teaching.mlp.model import MLP
from teaching.mlp.network import Network
from teaching.mlp.training import Example, data_loader, train_epoch
from teaching.naive_bayes import NaiveBayes
from teaching.nearest_neighbour import NearestNeighbour
from teaching.semi_supervised.active_learning import Oracle, learn_actively, least_confident
from teaching.spam_filter import SpamFilter
from tests._apps.lab.running import choose, figures, matrix, press, settle, texts, visit

pytestmark = pytest.mark.slow
TEXT = "Call now to claim your free free lunch"


def test_every_models_verdict_follows_the_keys(page, corpus):
    visit(page, "/message?text=")
    page.locator("textarea").press_sequentially(TEXT)
    settle(page)
    assert page.input_value("textarea") == TEXT
    parts = {name: part() for name, part in PARTS.items() if not part.with_pool}
    assert page.locator(".card").count() == len(parts) >= 5
    for name, experiment in parts.items():
        spam_filter = SpamFilter(experiment.model, experiment.tokeniser).fit(corpus.train)
        label, score = spam_filter.predict(TEXT)
        choose(page, model=name)
        assert texts(page, ".card:has(:checked) strong")[0].endswith(label)
        assert texts(page, ".card:has(:checked) .score") == [f"{score:.3f}"]
        assert texts(page, ".tokens li") == list(spam_filter.tokenise(TEXT))
        assert "free2" in texts(page, ".vector li")
        assert matrix(page) == spam_filter.evaluate(corpus.test)
        assert page.locator(".wide .panel").first.locator("svg, .pulls").count() == 1


def test_the_settings_move_the_working_and_the_matrix_and_are_bookmarked(page, corpus):
    visit(page, "/")
    seen = {matrix(page)}
    for controls, model, tokeniser in [
        ({"model": "mlp", "threshold": 0.05}, MLP(threshold=0.05), "stems"),
        (
            {"model": "nearest_neighbour", "k": 5, "similarity": "cosine"},
            NearestNeighbour("cosine", 5),
            "spaces",
        ),
        ({"model": "naive_bayes", "alpha": 5}, NaiveBayes(5), "words"),
        ({"alpha": 2, "v": "fixed dictionary", "text": TEXT}, NaiveBayes(2, 20_000), "words"),
    ]:
        choose(page, **controls)
        spam_filter = SpamFilter(model, tokeniser).fit(corpus.train)
        assert matrix(page) == spam_filter.evaluate(corpus.test)
        seen.add(matrix(page))
    assert len(seen) >= 4
    page.wait_for_url("**/*text=Call*")
    visit(page, page.url)
    words = spam_filter.tokenise(TEXT)
    sums = [float(text[2:].replace("−", "-")) for text in texts(page, ".pulls small")]
    assert sums[:3] == [round(model.log_ratio(words[:n]), 2) for n in range(3)]
    assert sums[-1] == round(model.log_ratio(words), 2)
    choose(page, model="nearest_neighbour")
    assert page.input_value("[name=k]") == "5"


def test_a_cell_lists_its_messages_and_one_opens(page, corpus):
    visit(page, "/")
    choose(page, text="something else")
    page.locator(".matrix a").first.click()
    settle(page)
    bayes = SpamFilter(NaiveBayes(0.1)).fit(corpus.train)
    caught = [m.text for m in corpus.test if m.label == bayes.predict(m.text).label == "spam"]
    assert page.locator(".messages a").count() == len(caught) > 0
    page.locator(".messages a").last.click()
    settle(page)
    assert page.input_value("textarea") == caught[-1]
    assert "is really spam" in page.inner_text(".examples")


def test_a_message_stays_text(page):
    nasty = '</textarea><img src=x> <b id="x">free</b> &amp; "'
    for model in "naive_bayes", "nearest_neighbour", "mlp":
        visit(page, f"/message?model={model}")
        choose(page, text=nasty)
        page.wait_for_url("**/*img*")
        visit(page, page.url)
        assert page.input_value("textarea") == nasty and not page.locator("img, #x").count()


def test_a_late_answer_never_replaces_a_newer_one(page):
    visit(page, "/")
    held = []
    page.route("**/*text=old", lambda route: held.append(route))
    with page.expect_request("**/*text=old"):
        page.fill("textarea", "old")
    page.fill("textarea", "new")
    page.wait_for_timeout(200)
    with page.expect_response("**/*text=old"):
        held[0].continue_()
    settle(page)
    assert (page.input_value("textarea"), texts(page, ".tokens li")) == ("new", ["new"])


def test_the_list_steps_by_keyboard_and_counts_comparisons(page):
    visit(page, "/list")
    assert "previous, node = None, self.head" in page.inner_text("mark")
    page.keyboard.press("ArrowRight")
    settle(page)
    assert "while node" in page.inner_text("mark")
    assert {"head", "tail", "node", "previous = None"} <= set(texts(page, "svg text"))
    page.press("[name=step]", "End")
    settle(page)
    assert page.inner_text(".comparisons") == "4" and "lost" in texts(page, "svg text")
    press(page, "compare two messages")
    assert page.input_value("[name=step]") == "0"
    choose(page, step=14)
    colour = "(marks) => marks.map((mark) => getComputedStyle(mark).backgroundColor)"
    running, *callers = page.locator("mark").evaluate_all(colour)
    assert callers and running not in callers
    page.press("[name=step]", "End")
    settle(page)
    # Looking for win, free, cash and now in "free lunch now" takes 3, 1, 3 and 3 comparisons.
    assert page.inner_text(".comparisons") == "10"
    assert "share: 2 (free, now)." in page.inner_text(".caption")


def test_backpropagation_shows_the_networks_own_gradients(page):
    visit(page, "/backpropagation")
    press(page, "Next →")
    assert texts(page, ".arithmetic p")[0] == "z = 0.1 + 1 · 0.5 + 0.5 · 0.4 = 0.8"
    assert texts(page, "svg text").count("?") == 2
    choose(page, step=10, w11=-2)
    hidden = Layer([[-2, -0.6], [0.4, 0.8]], [0.1, 0.5], "sigmoid")
    network = Network([hidden, Layer([[0.7], [-1.2]], [-0.3], "sigmoid")])
    x, y = [[1, 0.5]], [[1.0]]
    probes = list(check_gradients(network, x, y))
    shown = zip(texts(page, "td:nth-child(3)"), texts(page, "td:nth-child(4)"))
    assert sorted(shown) == sorted((f"{p[3]:.5f}", f"{p[4]:.5f}") for p in probes)
    on_edges = [float(t[2:].replace("−", "-")) for t in texts(page, "svg text") if t[:2] == "∂ "]
    assert sorted(on_edges) == sorted(round(p[3], 3) for p in probes if p.row is not None)
    before = train_epoch(network, [(x, y)], 0.5)[0]
    choose(page, step=12)
    after = network.loss(network.forward(x), y)
    assert list(figures(page).values()) == [f"{before:.4f}", f"{after:.4f}"]
    press(page, "Keep the new weights, and go again")
    assert float(page.input_value("[name=w11]")) == round(hidden.weights[0][0], 4)


def test_no_hidden_layer_fails_on_xor_and_one_succeeds(page):
    visit(page, "/training?epoch=0")
    untrained = Run("XOR", "8", "relu", "0.03", 0)
    network, examples = untrained.network, [Example([x, y], [c]) for x, y, c in points_of("XOR")]
    for _ in range(5):
        train_epoch(network, data_loader(examples, 8, untrained.random), 0.03)
    choose(page, epoch=5)
    inputs, targets = zip(*examples)
    assert figures(page)["loss"] == f"{network.loss(network.forward(inputs), targets):.4f}"
    press(page, "one succeeds")
    assert figures(page)["points right"] == "120/120"
    press(page, "no hidden layer fails on XOR")
    assert float(figures(page)["loss"]) == pytest.approx(math.log(2), abs=0.01)
    choose(page, epoch=194)
    page.get_by_role("button", name="Play").click()
    page.get_by_text("epoch 200 of 200").wait_for()
    press(page, "too large a step")
    assert "diverged in epoch 1" in page.inner_text(".problem")


def test_true_answers_give_what_active_learning_gives(page, corpus):
    sets = Sets(Job(Setup(corpus)))
    oracle, start = Oracle(sets.pool.labels, 13), NaiveBayes().fit(*sets.start)
    model = learn_actively(start, sets.pool.messages, oracle, least_confident, 13, Random(0))
    visit(page, "/oracle")
    assert figures(page)["random choice"] == figures(page)["your test error"]
    for number, label in list(oracle.revealed.items())[:3]:
        assert page.inner_text("blockquote") == sets.messages[number].text
        page.click(f".answers .{label}")
        settle(page)
    press(page, "Let the corpus answer the next ten")
    score = evaluate(model, *sets.test)
    assert figures(page)["your test error"] == f"{score.errors / score.messages:.1%}"
    assert "the corpus says" not in page.content()
    press(page, "Undo")
    page.click(f".answers a:not(.{list(oracle.revealed.values())[-1]})")
    page.get_by_text("the corpus says").wait_for()


def test_the_pictures_that_belong_together_fit_a_projector(page):
    eight = "a+b+c+d+e+f+g+h"
    for path in (
        "/training?hidden=8,8",
        "/list?action=compare&step=14",
        f"/list?action=compare&words={eight}&with={eight}&step=14",
    ):
        visit(page, path)
        boxes = [picture.bounding_box() for picture in page.locator("svg").all()]
        assert len(boxes) >= 2 and all(box["y"] + box["height"] <= 720 for box in boxes), path


def test_note_14s_example_is_one_click_away(page):
    visit(page, "/backpropagation")
    choose(page, w11=3)
    press(page, "note 14's example")
    choose(page, step=11)
    assert texts(page, ".arithmetic p")[1].endswith("= −0.1565")
    press(page, "note 14's “win cash”")
    choose(page, step=12)
    assert "from 0.6931 to 0.625." in page.inner_text(".caption")
    assert texts(page, "td:last-child")[:3] == ["0.525", "0.325", "0.225"]


def test_each_view_fits_a_phone_and_links_to_its_note(page):
    page.set_viewport_size({"width": 390, "height": 800})
    for path in VIEWS:
        visit(page, path)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_text("Read the note", exact=True).click()
        assert page.inner_text("article h1")[0].isdigit()
