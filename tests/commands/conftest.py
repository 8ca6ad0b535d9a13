import os
import subprocess
import sys
from functools import partial

import pytest

from tests.stand_ins import KIKITE


def run(program, folder, *arguments, input="", env=None):
    done = subprocess.run(
        [*program, *map(str, arguments)],
        input=input,
        cwd=folder,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=1200,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


@pytest.fixture
def kikite(tmp_path):
    """Runs the command in an empty folder. It talks on stand-in models."""
    return partial(run, KIKITE, tmp_path)


@pytest.fixture
def real_kikite(tmp_path, models):
    return partial(run, (sys.executable, "-m", "agent"), tmp_path)
