"""Starting a lab and a browser, and using the page.

`python -m tests._apps.lab.running` takes the README's picture again.
"""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[3]
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


@contextmanager
def running_lab(*arguments, **options):
    """Yield the process of a new lab, and its address."""
    command = [sys.executable, "-m", "teaching.lab", "--no-browser", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, **options) as lab:
        try:
            yield lab, re.search(r"http://127\.0\.0\.1:\d+/", lab.stdout.readline())[0]
        finally:
            lab.terminate()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def settle(page):
    """Wait until the page has the answer to its newest question, and nothing is in training."""
    page.wait_for_selector("form[aria-busy=true], [data-again]", state="detached", timeout=60_000)


def visit(page, path):
    page.goto(path)
    settle(page)


def press(page, text):
    page.get_by_text(text, exact=True).click()
    settle(page)


def choose(page, **controls):
    for name, value in controls.items():
        if page.locator(f"[name={name}][type=radio]").count():
            page.check(f"[name={name}][value='{value}']")
        else:
            page.fill(f"[name={name}]", str(value))
        settle(page)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def figures(page):
    return dict(zip(texts(page, "dt"), texts(page, "dd")))


def matrix(page):
    tp, fn, undecided_spam, fp, tn, undecided_ham = map(int, texts(page, ".matrix a"))
    return tp, fp, fn, tn, undecided_spam, undecided_ham


if __name__ == "__main__":
    with running_lab("--data", "sample") as (_, address), chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 785})
        page.goto(address)
        settle(page)
        page.screenshot(path=ROOT / "docs" / "images" / "lab.png")
