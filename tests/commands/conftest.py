import os
import subprocess
import sys

import pytest


@pytest.fixture
def kikite(tmp_path, models):
    """Runs the real command in an empty folder."""

    def run(*arguments, input="", env=None):
        command = [sys.executable, "-m", "agent", *map(str, arguments)]
        done = subprocess.run(
            command,
            input=input,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=1200,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
