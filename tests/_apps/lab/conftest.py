import pytest

from teaching.corpus import load
from tests._apps.lab.running import running_lab


@pytest.fixture(scope="session")
def corpus(small):
    return load(small).split(0)


@pytest.fixture(scope="session")
def address(small):
    with running_lab("--data", small) as (_, address):
        yield address
