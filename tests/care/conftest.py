import pytest

from tests.care.screens import QUICK_TURNS, screens_on
from tests.serving import running_server


@pytest.fixture(scope="package")
def quick_server(models):
    with running_server(models, turns=QUICK_TURNS) as server:
        yield server


@pytest.fixture
def room(quick_server):
    """On the real models."""
    with screens_on(quick_server) as screens:
        yield screens
