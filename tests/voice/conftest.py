import pytest

from agent.settings import VoiceSettings
from agent.voice import loaded_engines


@pytest.fixture(scope="session")
def engines():
    """The real ones."""
    return loaded_engines(VoiceSettings())
