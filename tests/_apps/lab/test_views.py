"""The views and the notes with no server, on inputs at the edges of what the controls allow."""

import html
import re
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teaching._apps.lab import notes
from teaching._apps.lab.formulas import mathml
from teaching._apps.lab.pages import VIEWS, ViewJob
from teaching._apps.lab.views import backpropagation, linked_list, message
from teaching._apps.lab.views.model import MODELS, ModelJob
from teaching._apps.lab.workers import Setup
from teaching._apps.lab.yours import slips
from teaching._apps.learners.loading import Solution
from teaching._apps.learners.table import EXERCISES
from teaching._support.progress import no_progress
from teaching._support.report.blocks import ListDrawing
from teaching.spam_filter import SpamFilter
from tests._apps.lab.calculator import check


@pytest.fixture(scope="module")
def job(corpus):
    return prepared(ViewJob(Setup(corpus)))


def prepared(job):
    """Prepare a job in this process, where no runner is there to listen to it."""
    job.progress, job.answer_waiting = no_progress, lambda: None
    job.prepare()
    return job


def state_of(path, **query):
    return {control.name: control.read(query) for control in VIEWS[path].controls}


def drawn(job, path, **query):
    return html.unescape(job.answer((path, state_of(path, **query))))


words = st.lists(st.sampled_from(["a", "b", "<c>"]), max_size=8)


@settings(max_examples=25)
@given(st.sampled_from(linked_list.ACTIONS), words, words.filter(bool))
def test_the_packages_list_always_ends_sound(job, action, first, second):
    query = {"action": action, "words": " ".join(first), "with": " ".join(second), "step": "1000"}
    assert "✓" in drawn(job, "/list", **query)


def test_a_node_is_new_until_it_is_linked(job):
    steps = [drawn(job, "/list", action="append", step=str(n)) for n in range(7)]
    assert ">new<" in steps[1] and ">new<" not in steps[-1] and ">lost<" not in "".join(steps)


def test_an_iterator_is_shown_in_words(job):
    steps = "".join(drawn(job, "/list", action="compare", step=str(n)) for n in range(8))
    assert "returns an iterator." in steps and " at 0x" not in steps


@pytest.mark.parametrize(
    ("links", "tail", "size", "said"),
    [([1, 0], 1, 2, "circle"), ([1, None], 0, 2, "not the last"), ([1, None], 1, 3, "size is 3")],
)
def test_each_broken_invariant_is_named(links, tail, size, said):
    drawing = ListDrawing("", "", [("a", link) for link in links], {"head": 0, "tail": tail})
    (fault,) = linked_list.faults(drawing, size, ["a", "a"])
    assert said in fault


@pytest.mark.parametrize("activation", ["relu", "sigmoid"])
@pytest.mark.parametrize("value", ["0", "100", "-100"])
def test_backpropagation_at_the_limits_of_its_controls(job, activation, value):
    query = dict.fromkeys(["x1", "x2", "w11", "w21", "b1", "v1"], value)
    for step in range(13):
        page = drawn(job, "/backpropagation", **query, activation=activation, step=str(step))
        assert "nan" not in page and "✗" not in page and "the code gives" not in page


weights = st.sampled_from([0, 0.001, -0.37, 1, 8, -16, 33.333, 99.99, -100])


@settings(max_examples=40)
@given(st.lists(weights, min_size=11, max_size=11), st.sampled_from("01"), st.booleans())
def test_every_equation_of_backpropagation_follows_from_its_digits(values, y, relu):
    query = dict(zip(["x1", "x2", *backpropagation.PARAMETERS], map(str, values)))
    state = state_of("/backpropagation", **query, y=y, activation="relu" if relu else "sigmoid")
    stages = backpropagation.Descent(state).stages
    assert sum(check(line) for stage in stages for line in stage.lines) == 20


def test_a_network_answers_while_it_trains_and_ends_as_its_command_does(corpus):
    corpus = corpus._replace(train=corpus.train[::4])
    job, answers = ModelJob(Setup(corpus), "mlp"), []
    question = message.questions(state_of("/message", model="mlp"), corpus, True)["mlp"]
    job.progress, job.answer_waiting = no_progress, lambda: answers.append(job.answer(question))
    job.prepare()
    assert "so far, in epoch 2" in message.card("mlp", answers[0], "mlp")
    assert "<table" not in answers[0].matrix and not job.answer(question).training
    alone = SpamFilter(MODELS["mlp"]().model, job.tokeniser).fit(corpus.train)
    assert job.answer(question).prediction == alone.predict(question.text)


def test_each_tabs_matrix_goes_on_from_where_it_was(corpus, monkeypatch):
    monkeypatch.setattr("teaching._apps.lab.views.model.AT_ONCE", 0)  # one message for each request
    name = "nearest_neighbour"
    job = prepared(ModelJob(Setup(corpus), name))
    tabs = [message.questions(state_of("/message", model=name, k=k), corpus, True) for k in "13"]
    for _ in corpus.test:
        answers = [job.answer(tab[name]) for tab in tabs]
    assert all("<table" in answer.matrix for answer in answers)


def test_the_oracle_stops_at_its_budget(job):
    assert "the last question" in drawn(job, "/oracle", answers="s" * 60)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.slow
def test_each_model_answers_odd_messages_at_odd_settings(corpus, name):
    corpus = corpus._replace(train=corpus.train[::4])
    job = prepared(ModelJob(Setup(corpus), name))
    for text in "", "?!", "zzz", "中奖 🎉 \x1b[31m", " ".join(m.text for m in corpus.train)[:5000]:
        query = {"text": text, "alpha": "0", "k": "25", "threshold": "1", "cell": "ham-ham"}
        state = state_of("/message", model=name, **query)
        question = message.questions(state, corpus, True)[name]
        answer, model = job.answer(question), job.model_with(question.settings)
        assert answer.prediction == SpamFilter(model, job.tokeniser).predict(text)
        assert "your code" not in answer.working
        assert not re.search(r"\x1b|\bnan\b", answer.working + answer.matrix)
    assert 'href="docs/notes/' in message.draw(state, corpus, {name: answer})


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.slow
def test_an_untouched_skeleton_gets_no_warning(run, tmp_path, name):
    run("exercises", name, tmp_path / "mine.py")
    assert list(slips(Solution(tmp_path / "mine.py"))) == []


def test_markdown():
    text = (
        "# A `b`\n\nOne *two*\n<i> [note](../lab.md#x) [test](../../tests/x.py)\n\n"
        "- a\n  b\n- c\n\n| x | y |\n|---|---|\n| \\| | **z** |\n\n```py\n# 1 < 2\n\n```\n"
    )
    assert notes.markdown(text, "/docs/notes") == (
        '<h1 id="a-b">A <code>b</code></h1>'
        '<p>One <em>two</em> &lt;i&gt; <a href="../lab.md#x">note</a> test</p>'
        "<ul><li><p>a b</p></li><li><p>c</p></li></ul>"
        '<div class="scroll" tabindex="0"><table><tr><th>x</th><th>y</th></tr>'
        "<tr><td>|</td><td><strong>z</strong></td></tr></table></div>"
        '<pre tabindex="0"># 1 &lt; 2\n\n</pre>'
    )


def test_a_formula_keeps_its_structure():
    formula = ElementTree.fromstring(mathml(r"\frac{x_i^2}{\sum_j \sqrt{\alpha}} \le 1"))
    above, below = formula.find(".//mfrac")
    assert [part.text for part in above.find("msubsup")] == ["x", "i", "2"]
    assert "".join(below.itertext()) == "∑jα" and below.find("msqrt") is not None


def test_a_minus_is_a_sign_only_where_nothing_is_taken_from_and_a_matrix_keeps_its_rows():
    formula = ElementTree.fromstring(
        mathml(r"-1 - (-2) \begin{pmatrix} 3 & 4 \\ 5 & 6 \end{pmatrix}")
    )
    assert [mo.get("form") for mo in formula.iter("mo") if mo.text == "−"] == [
        "prefix",
        None,
        "prefix",
    ]
    assert ["".join(row.itertext()) for row in formula.iter("mtr")] == ["34", "56"]


def test_the_docs_use_no_tex_that_the_lab_does_not_know():
    pages = [notes.page(path)[1] for path in notes.served_files() if path.endswith(".md")]
    unknown = re.compile(r">(\\[^<]*)</mo>")
    assert unknown.findall(mathml(r"\zeta")) == [r"\zeta"]
    assert not unknown.findall("".join(pages)), "add these to teaching/_apps/lab/formulas.py"


def test_a_vote_of_more_than_are_drawn_says_so(corpus):
    job = prepared(ModelJob(Setup(corpus), "nearest_neighbour"))
    text = " ".join(m.text for m in corpus.train)[:5000]
    for k, said in ("25", True), ("1", False):
        state = state_of("/message", model="nearest_neighbour", text=text, k=k, similarity="cosine")
        answer = job.answer(message.questions(state, corpus, True)["nearest_neighbour"])
        assert ("Only 12 of the" in answer.working) == said


def test_every_note_shows_with_all_its_headings():
    paths = [path for path in notes.served_files() if path.startswith("/docs/notes/")]
    for path in paths:
        source = re.sub(r"(?s)```.*?```", "", notes.served_files()[path].read_text("utf-8"))
        assert notes.page(path)[1].count("<h2") == source.count("\n## ")
    assert {f"/{notes.address(view.note)}" for view in VIEWS.values()} <= set(paths)


@pytest.mark.parametrize("rate, offered", [("0.5", True), ("1.4", True), ("1.5", False)])
def test_the_new_weights_are_offered_only_if_the_boxes_can_hold_them(job, rate, offered):
    query = {"x1": "100", "y": "0", "activation": "relu", "rate": rate, "step": "99"}
    page = drawn(job, "/backpropagation", **query)
    button = re.search(r'href="\?([^"]*)"[^>]*>Keep the new weights', page)
    assert bool(button) == offered and ("too large to keep" in page) != offered
    if button:  # x₁→h₁ is 0.5, and its gradient is 70
        kept = state_of("/backpropagation", **dict(parse_qsl(button[1])))
        assert kept["w11"] == pytest.approx(0.5 - 70 * float(rate))
