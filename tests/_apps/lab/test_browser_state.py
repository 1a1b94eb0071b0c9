"""Nothing that was typed is lost: history, the menu, a restart, other tabs, and a proxy."""

import shlex
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from teaching._apps.lab.pages import VIEWS
from tests._apps.lab.running import choose, figures, press, running_lab, settle, texts, visit

pytestmark = pytest.mark.slow
PREFIX = "/user/student/proxy/8642"


def back(page):
    page.go_back()
    settle(page)


def test_back_undoes_an_example_and_a_listed_message(page):
    visit(page, "/")
    page.fill("textarea", "my own words")
    press(page, "plain spam")
    spam = page.input_value("textarea")
    page.locator(".matrix a").first.click()
    page.locator(".messages a").first.click()
    settle(page)
    assert spam.startswith("URGENT") and page.input_value("textarea") != spam
    back(page)
    assert page.input_value("textarea") == spam
    back(page)
    back(page)
    assert page.input_value("textarea") == "my own words"
    assert texts(page, ".tokens li") == ["my", "own", "words"]
    page.go_forward()
    settle(page)
    assert page.input_value("textarea") == spam


def test_back_undoes_keeping_the_new_weights(page):
    visit(page, "/backpropagation?step=12")
    choose(page, w11="0.250")
    page.get_by_text("Keep the new weights").click()
    settle(page)
    assert page.input_value("[name=w11]") != "0.250"
    back(page)
    assert [page.input_value(f"[name={name}]") for name in ("w11", "step")] == ["0.250", "12"]


def test_reset_leads_out_of_a_bad_address_and_can_be_undone(page):
    visit(page, "/training?epoch=9999&points=rings")
    assert "from 0 to 200" in page.inner_text(".problem")
    press(page, "Reset")
    assert "XOR, after epoch 200" in page.text_content("form")
    back(page)
    assert page.is_checked("[value=rings]")


def test_the_menu_keeps_each_views_state(page):
    visit(page, "/training?epoch=3")
    choose(page, points="rings")
    page.get_by_role("link", name="A message").click()
    page.fill("textarea", "typed just now")
    page.get_by_role("link", name="Notes").click()
    page.locator("nav").get_by_text("Training").click()
    assert "rings, after epoch 3" in page.text_content("form")
    page.locator("nav").get_by_text("A message").click()
    assert page.input_value("textarea") == "typed just now"


def test_another_strategy_keeps_the_answers_and_their_curve(page):
    visit(page, "/oracle?answers=shc")
    before = figures(page)
    choose(page, strategy="most confident")
    assert figures(page)["labels given"] == "0"
    press(page, "● Ham")
    assert {"you: least confident", "you: most confident"} <= set(texts(page, "svg text"))
    choose(page, strategy="least confident")
    assert figures(page) == before
    choose(page, strategy="most confident")
    assert figures(page)["labels given"] == "1"


def test_a_double_click_labels_one_message(page):
    visit(page, "/oracle")
    page.locator(".answers .spam").hover()
    for count in 1, 2:  # the next message comes between the two
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    assert figures(page)["labels given"] == "1"


def test_two_tabs_with_different_settings_both_finish(page):
    with running_lab("--data", "sample") as (_, address):
        tabs = [page, page.context.browser.new_page()]
        for tab, k in zip(tabs, (3, 25)):
            tab.goto(f"{address}message?model=nearest_neighbour&k={k}")
        for tab, k in zip(tabs, (3, 25)):
            tab.wait_for_selector(".matrix")
            assert tab.inner_text(".hint code").endswith(f"--k {k}")
        tabs[1].close()


def test_a_control_touched_while_an_example_loads_keeps_both(page):
    visit(page, "/training?epoch=0")
    held = []
    page.route("**/*blobs*", lambda route: held.append(route), times=1)
    with page.expect_request("**/*blobs*"):
        page.get_by_text("a line is enough for blobs").click()
    page.check("[name=activation][value=sigmoid]")
    held[0].continue_()
    settle(page)
    checked = page.locator("input:checked").evaluate_all("(all) => all.map((c) => c.value)")
    assert checked == ["blobs", "none", "sigmoid"]


def test_the_address_keeps_up_with_play(page):
    visit(page, "/training?epoch=0")
    page.get_by_role("button", name="Play").click()
    for epoch in 6, 12:
        seen = page.wait_for_function(
            """(least) => {
                const drawn = Number(document.querySelector("dd").textContent);
                return drawn >= least && [drawn, new URLSearchParams(location.search).get("epoch")];
            }""",
            arg=epoch,
        )
        drawn, in_the_address = seen.json_value()
        assert int(in_the_address) - drawn in (0, 2)  # the next picture may be on its way


def test_a_stopped_lab_gives_its_command_and_the_page_goes_on_when_that_is_run(page, small):
    with running_lab("--data", small, "--seed", "3") as (_, address):
        page.goto(address)
    page.fill("textarea", "still here")
    said = page.get_by_text("The lab has stopped.").inner_text()
    assert not page.locator(".cards").is_visible()
    arguments = shlex.split(said.partition("python -m teaching.lab")[2])
    port = str(urlsplit(address).port)
    assert arguments == ["--no-browser", "--data", str(small), "--seed", "3", "--port", port]
    with running_lab(*arguments):
        page.wait_for_selector(".tokens")
        assert texts(page, ".tokens li") == ["still", "here"] and not page.inner_text("#status")


@contextmanager
def proxy(address):
    """Yield the port of a proxy that, like JupyterHub's, strips a prefix and passes on the Host."""

    class Forward(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(f"{PREFIX}/"):
                return self.send_error(404)
            with closing(HTTPConnection(urlsplit(address).netloc)) as lab:
                headers = {**self.headers, "Host": "hub.example:8000"}
                lab.request("GET", self.path.removeprefix(PREFIX), headers=headers)
                answer = lab.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                return self.wfile.write(answer.read())

    with ThreadingHTTPServer(("127.0.0.1", 0), Forward) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{PREFIX}/"
        server.shutdown()


def test_a_proxys_host_name_is_refused_with_advice(page, address):
    with proxy(address) as outside:
        assert page.goto(outside).status == 403 and "--allow-host" in page.content()


def test_everything_works_behind_a_proxy(page, small):
    statuses = set()
    page.on("response", lambda response: statuses.add(response.status))
    lab = running_lab("--data", small, "--allow-host", "https://Hub.example/user/student/")
    with lab as (_, address), proxy(address) as outside:
        visit(page, outside)
        press(page, "plain ham")
        assert texts(page, ".tokens li")[0] == "sorry"
        for view in VIEWS.values():
            page.locator("nav").get_by_text(view.title).click()
            page.get_by_text("Read the note", exact=True).click()
            page.wait_for_selector("article")
            links = page.evaluate("[...document.links].map((link) => link.href)")
            assert all(link.startswith((outside, "https://")) for link in links)
        page.locator("article a[href$='.py']").first.click()
        page.get_by_text("Back to the lab").click()
        settle(page)
        assert page.url.startswith(f"{outside}oracle")
    assert statuses == {200}
