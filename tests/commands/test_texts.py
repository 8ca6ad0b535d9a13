import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from models.emoji.amounts import take_apart


@pytest.fixture
def kikite(real_kikite):
    return real_kikite


def test_analyze(kikite):
    items = [
        {"text": "😊ずっと外れてたライブにやっと当たったの！"},
        {"text": "こんにちは"},
        {"text": "雨が降った", "emotion": "悲しみ"},
        {"text": ""},
    ]
    done = kikite("analyze", "--jsonl", "--json", input="\ufeff" + "\r\n".join(map(json.dumps, items)))
    story, greeting, tagged, empty = map(json.loads, done.stdout.splitlines())
    assert list(story) == ["text", "emotion", "scores", "reason", "reason_by", "cause", "act", "care"]
    assert (story["emotion"], story["reason_by"], story["act"], len(story["scores"])) == ("joy", "t5", "story", 8)
    assert "当たった" in story["text"][slice(*story["cause"][0])]
    assert (greeting["emotion"], greeting["reason"], greeting["act"]) == ("neutral", None, "greeting")
    assert tagged["reason"] in ("雨が降ったから悲しい。", "雨が降ったので悲しい。")
    assert empty["reason"] is None


def test_emoji_keeps_every_line(kikite):
    lines = ["今日は３～４人でケーキを食べました。", "", "  雨ですね  "]
    outputs = kikite("emoji", "--level", 3, input="\n".join(lines)).stdout.splitlines()
    assert [take_apart(output).plain for output in outputs] == lines
    assert take_apart(outputs[0]).level == 3


@pytest.mark.parametrize(
    ("arguments", "input", "message"),
    [
        (["analyze", "--jsonl"], '{"text": "あ"}\n{"text": 3}', "line 2: text"),
        (["analyze"], "あ" * 2001, "the limit is 2000"),
        (["analyze", "missing.txt"], "", "missing.txt: No such file"),
        (["emoji"], "あ", "either --level"),
    ],
    ids=["type", "length", "file", "amount"],
)
def test_bad_input(kikite, arguments, input, message):
    done = kikite(*arguments, input=input)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_serving_imports_no_torch(models):
    program = (
        "import sys, agent.cli, agent.server; from models.served import Models; m = Models();"
        "m.analyse(['孫が来て嬉しい']); list(m.add_emoji(['孫が来た'], level=3)); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_the_python_example_in_the_docs(models, capsys):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    analysed, decorated = capsys.readouterr().out.splitlines()
    assert re.fullmatch("joy .*当たった(から|ので)嬉しい。", analysed)
    assert take_apart(decorated).level == 3
