import pytest

from teaching.corpus import load
from tests._apps.lab.running import CHROMIUM, chromium, running_lab


@pytest.fixture(scope="session")
def corpus(small):
    return load(small).split(0)


@pytest.fixture(scope="session")
def address(small):
    with running_lab("--data", small) as (_, address):
        yield address


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright", reason="this needs: pip install -e '.[browser]'")
    if not CHROMIUM:
        pytest.skip("this needs chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    page, errors = browser.new_page(base_url=address), []  # at 1280 × 720
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    yield page
    page.close()
    assert not errors
