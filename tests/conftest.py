import pytest
from hypothesis import settings

from agent.config import Settings
from agent.work import load_models
from tests.serving import running_server

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=2000, derandomize=False, deadline=None, database=None, print_blob=True)
settings.load_profile("quick")  # pytest reads this file before it applies --hypothesis-profile, so that option wins.


@pytest.fixture(scope="session")
def models():
    """The real bundled models."""
    return load_models(Settings())


@pytest.fixture(scope="session")
def server(models):
    """A real server with the default settings. Give each test its own room."""
    with running_server(models) as running:
        yield running
