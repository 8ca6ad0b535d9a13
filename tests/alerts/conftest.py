from functools import partial

import pytest

from tests.serving import running_server
from tests.web.stand_ins import MODELS


@pytest.fixture
def start(data_folder, monkeypatch):
    """Starts a server. All those of one test share a data folder."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return partial(running_server, MODELS, data_folder)
