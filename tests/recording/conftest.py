import shutil
from pathlib import Path

import pytest

from tests.recording.talks import afternoon, record


@pytest.fixture
def log(tmp_path):
    """A recording of `afternoon`, by today's recorder."""
    return record(tmp_path / "logs", afternoon)


@pytest.fixture
def version_1(tmp_path):
    """A copy of a file that an earlier Kikite wrote. The original must never be regenerated or edited."""
    return Path(shutil.copy(Path(__file__).with_name("version-1.jsonl"), tmp_path))
