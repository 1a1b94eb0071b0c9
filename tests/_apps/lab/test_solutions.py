"""A learner's code in the lab: right, wrong, crashing and never ending."""

import html
import os
import re
import time
from contextlib import closing

import pytest

from teaching._apps.lab.pages import Lab, ViewJob
from teaching._apps.lab.workers import Failure, Setup, Waiting, Worker

pytestmark = pytest.mark.slow
FORGETS_THE_TAIL = """
class LinkedList:
    def remove(self, item):
        before, here = None, self.head
        while here.item != item:
            before, here = here, here.next
        before.next = here.next
        self.size -= 1

    def find(self, matches):
        here = self.head
        while not matches(here.item):
            pass
"""
BY_INPUT = """
import os
def relu(z):
    if z > 90:
        os._exit(3)
    if z > 70:
        sum(range(10**14))
    if z > 50:
        return 1 / 0
    return max(z, 0.0)
"""


def finished(ask, unfinished):
    for _ in range(1200):
        if not unfinished(answer := ask()):
            return answer
        time.sleep(0.05)
    pytest.fail("no answer came")


def read(lab, path, **query):
    page = finished(lambda: lab.page(path, query), lambda page: "data-again" in page)
    return html.unescape(page)


def lab_with(corpus, path, source, limit=4):
    path.write_text(source, encoding="utf-8")
    return closing(Lab(Setup(corpus, 0, [path], limit)))


def test_a_learners_list_is_traced_and_saving_the_file_reloads_it(corpus, tmp_path):
    path = tmp_path / "mine.py"
    with lab_with(corpus, path, FORGETS_THE_TAIL) as lab:
        page = read(lab, "/list", step="1")
        assert re.search(r"<mark><i>5</i> *while here.item != item:", page) and ">here<" in page
        page = read(lab, "/list", step="99")
        assert "The tail points at a lost node." in page and ">lost<" in page
        assert "mine.py, line 12, in LinkedList.find" in read(lab, "/list", action="find")
        page = read(lab, "/list", step="99", **{"with": "win"})
        assert "mine.py, line 7, in remove: `before.next = here.next` raised AttributeError" in page
        assert 'alert">Give up to 8 words' in read(lab, "/list", words="a " * 9)

        mended = FORGETS_THE_TAIL.replace("self.size", "self.tail = before; self.size")
        for n, (source, said) in enumerate([("def (", "syntax error"), (mended, "✓")]):
            path.write_text(source, encoding="utf-8")
            os.utime(path, (n, n))
            assert said in read(lab, "/list", step="99")


def test_a_crash_an_exit_and_an_endless_loop_are_named_and_the_lab_goes_on(corpus, tmp_path):
    with lab_with(corpus, tmp_path / "mïne.py", BY_INPUT, limit=1) as lab:
        for bias, said in [
            ("60", "mïne.py, line 9, in relu: `return 1 / 0` raised ZeroDivisionError"),
            ("80", "mïne.py, line 7, in relu: your code is stuck"),
            ("95", "ended its own process"),
            ("1", "Press Next"),
        ]:
            assert said in read(lab, "/backpropagation", activation="relu", b1=bias)


def test_a_model_that_is_stuck_leaves_the_others_working(corpus, tmp_path):
    source = "def nearest(similarities, k):\n    while True: pass"
    with lab_with(corpus, tmp_path / "mine.py", source, limit=1) as lab:
        page = read(lab, "/message", model="nearest_neighbour")
        assert "line 2, in nearest: your code is stuck" in page
        assert page.count("✗ no answer") == 1 and page.count('class="score"') >= 4


def test_a_file_that_never_finishes_loading(corpus, tmp_path):
    (path := tmp_path / "mine.py").write_text("import time\nwhile True: pass")
    setup = Setup(corpus, 0, [path], limit=0.2)
    with closing(Worker(ViewJob(setup))) as worker:
        answer = finished(lambda: worker.ask("?"), lambda answer: isinstance(answer, Waiting))
        assert isinstance(answer, Failure) and "mine.py, line 2" in answer.message
        assert worker.ask("another") == answer
