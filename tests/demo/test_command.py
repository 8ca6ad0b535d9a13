import logging
import tempfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent import running
from agent.cli import app
from agent.demo.script import SCRIPT_FILE, Script

SCRIPT = Script.load(SCRIPT_FILE)


@pytest.fixture
def empty(tmp_path, monkeypatch):
    """Both the working folder and the temporary one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_the_real_agent_answers_and_only_the_report_is_left(models, empty, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "agent.recording")
    monkeypatch.setattr(running, "load_models", lambda _: models)
    result = CliRunner().invoke(app, ["demo", "--speed", "50"], catch_exceptions=False)
    assert all(said.text in result.stdout and said.gloss in result.stdout for s in SCRIPT.scenes for said in s.talk)
    assert "reason: " in result.stdout
    assert any("小林さん" in line for line in result.stdout.splitlines() if line.startswith("Robot"))
    report = Path(result.stdout.splitlines()[-1].removeprefix("Report: "))
    assert "小林" in report.read_text("utf-8")
    assert list(empty.iterdir()) == [report.parent]
    assert not caplog.messages


@pytest.mark.parametrize("speed", ["0", "-1", "nan", "inf"])
def test_an_impossible_speed_is_refused(speed, empty):
    result = CliRunner().invoke(app, ["demo", "--speed", speed])
    assert result.exit_code == 2
    assert "--speed" in result.stderr
    assert not list(empty.iterdir())
