import pytest

from agent.voice import VoiceSettings, loaded_engines


@pytest.fixture(scope="session")
def engines():
    """The real ones."""
    return loaded_engines(VoiceSettings())
