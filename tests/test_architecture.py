"""The examples on the architecture page work as printed."""

import asyncio
import re
import sys
from pathlib import Path

from agent.dialogue import Dialogue
from agent.running import running_agent
from agent.settings import Settings, load_settings
from tests.rooms import by_known_words, stand_in
from tests.serving import WAIT_SECONDS

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
SKILL, ADAPTER = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_every_path_that_it_names_exists():
    paths = re.findall(r"`(\w+/[\w/.]*)`", PAGE)
    assert len(paths) > 10 and [path for path in paths if not (ROOT / path).exists()] == []


def test_the_skill(tmp_path, monkeypatch):
    (tmp_path / "tea.py").write_text(SKILL, encoding="utf-8")
    (tmp_path / "config.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    dialogue = Dialogue(load_settings(tmp_path / "config.yaml"), stand_in(by_known_words))
    assert dialogue.reply("お茶を飲みました").speech == "どんなお茶がお好きですか？"


def test_the_adapter():
    exec(ADAPTER, names := {})

    async def talk(host):
        calls = asyncio.Queue()
        async with await asyncio.start_server(lambda *ends: calls.put_nowait(ends), "127.0.0.1", 0) as robot:
            adapter = asyncio.create_task(names["LineAdapter"](host, robot.sockets[0].getsockname()[1]).run())
            reader, writer = await calls.get()
            writer.write("助けて\n".encode())
            line = await reader.readline()
            adapter.cancel()
            writer.close()
            return line.decode()

    with running_agent(Settings(), stand_in(by_known_words), stores=False) as agent:
        assert "ひゃくじゅうきゅうばん" in asyncio.run(asyncio.wait_for(talk(agent.host), WAIT_SECONDS))
