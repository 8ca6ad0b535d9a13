import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest

from agent.dialogue import Dialogue
from agent.settings import Settings
from models.errors import KikiteError
from tests import stand_ins
from tests.recording.talks import CHEST, MODELS, SPA, WHY
from tests.rooms import by_known_words, stand_in

STORY = "孫が遊びに来てくれて嬉しかった"


def talk(*turns):
    return json.dumps({"turns": [{"speaker": speaker, "text": text} for speaker, text in turns], "id": 7})


def test_each_line_of_turns_gets_the_wires_outcome_for_its_last(kikite):
    lines = [
        talk(("青木", STORY)),
        talk(("青木", STORY), ("robot", "お孫さんは、おいくつですか？😊"), ("青木", "もう一度言って")),
        talk(("青木", STORY), ("井上", "青木さん、お孫さんはいくつなの？")),
    ]
    done = kikite("reply", "--jsonl", input="\ufeff" + "\r\n".join(lines))
    story, again, silence = map(json.loads, done.stdout.splitlines())
    assert (story["type"], story["emotion"], story["addressee"]) == ("reply", "joy", "青木")
    assert (again["text"], again["rate"]) == ("お孫さんは、おいくつですか？", 0.8)
    assert (silence["type"], silence["why"]) == ("silence", "addressed to another person")


def test_each_text_gets_a_line_even_an_empty_one(kikite):
    story, empty, cry = kikite("reply", input=f"{STORY}\n\n息ができない\n").stdout.splitlines()
    assert ("お孫さん" in story, empty, "119" in cry) == (True, "", True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a"}', "line 2: turns"),
        (talk(("robot", "はい")), "line 2: the last turn must be a person's"),
        (talk(("青木", "あ" * 2001)), "line 2: a text has 2001 characters"),
    ],
)
def test_a_bad_line_is_named_before_any_reply(kikite, line, message):
    done = kikite("reply", "--jsonl", input=f"{talk(('青木', STORY))}\n{line}")
    assert (done.returncode, done.stdout) == (1, "") and message in done.stderr


def test_version(kikite):
    assert kikite("--version").stdout == f"kikite {version('kikite')}\n"


def test_the_example_in_the_manual(monkeypatch, capsys):
    monkeypatch.setattr("agent.dialogue.load_models", lambda _: stand_ins.MODELS)
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(from agent.dialogue.*?)```", manual, re.DOTALL)[1], {})
    assert "お孫さん" in capsys.readouterr().out


class Counts:
    turns = []

    def respond(self, turn, talk):
        self.turns.append(turn.text)


def test_earlier_turns_are_understood_once_and_never_answered():
    read = []
    models = stand_in(lambda text: read.append(text) or by_known_words(text))
    first = Dialogue(Settings(skills=[f"{__name__}.Counts"]), models)
    for last in ("公園まで", "駅まで"):
        dialogue = first.new()
        dialogue.add("散歩した")
        dialogue.reply(last)
    assert (read, Counts.turns) == (["散歩した", "公園まで", "駅まで"], ["公園まで", "駅まで"])


def test_conversations_remember_their_own_turns_and_record_nothing(tmp_path):
    first = Dialogue(Settings.model_validate({"recording": {"enabled": True, "folder": tmp_path}}), MODELS)
    first.add(SPA)
    assert "温泉" not in first.new().reply(WHY).text and "温泉" in first.reply(WHY).text
    with pytest.raises(KikiteError, match="2001 characters"):
        first.reply("あ" * 2001)
    assert first.reply(CHEST).care == "emergency" and not list(tmp_path.iterdir())
