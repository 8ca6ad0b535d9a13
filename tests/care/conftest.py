import pytest

from tests.care.screens import QUICK_TURNS, screens_on
from tests.serving import running_server
from tests.stand_ins import MODELS


@pytest.fixture(scope="package")
def quick_server():
    with running_server(MODELS, turns=QUICK_TURNS) as server:
        yield server


@pytest.fixture
def room(quick_server):
    with screens_on(quick_server) as screens:
        yield screens
