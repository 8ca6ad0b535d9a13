"""A real room with scripted understanding, and a model-written talk that uses most of what a room can do."""

import json
from dataclasses import replace
from functools import partial

from agent.group import Group
from agent.recording.microphone import last_line, say
from agent.recording.recorder import recorder_in
from agent.recording.replay import Replay
from agent.room.interface import Left
from agent.room.setup import Setup
from agent.runtime import perform as jobs
from agent.settings import Settings
from models.analysis import Analysis
from models.labels import Act, Care, Emotion
from robot_bridge.messages import Command, Hello, Utterance
from tests.rooms import stand_in

START = 1_775_005_200.0
OPERATOR = 9
PEOPLE = [{"name": "田中", "reading": "たなか"}, "佐藤", "鈴木"]

SPA = "孫と温泉に行けて嬉しかった。"
WALLET = "財布を落として悲しかった。"
CHEST = "胸が苦しい、息ができない。"
PIN = "暗証番号は4649です。"
ASKS_TANAKA = "田中さん、どこまで行ったの？"
HAKONE = "箱根まで行きました。"
ALSO_SPA = "温泉で友達に会えて嬉しかった。"
WHY, AGAIN, PASS, HM, NICE = (
    "どうしてそう思ったの？",
    "もう一度言って。",
    "私はいいです。",
    "うん",
    "それはいいですね。",
)

_UNDERSTOOD = {
    SPA: {"emotion": Emotion.JOY, "reason": "孫と温泉に行けたから嬉しい。", "cause": ((0, 8),)},
    ALSO_SPA: {"emotion": Emotion.JOY, "reason": "温泉で友達に会えたから嬉しい。", "cause": ((0, 9),)},
    WALLET: {"emotion": Emotion.SADNESS, "reason": "財布を落としたから悲しい。", "cause": ((0, 7),)},
    CHEST: {"care": Care.EMERGENCY},
    PIN: {"private": True},
    ASKS_TANAKA: {"act": Act.QUESTION},
    WHY: {"act": Act.WHY},
    AGAIN: {"act": Act.REPEAT},
    PASS: {"act": Act.PASS},
    HM: {"act": Act.BACKCHANNEL},
    NICE: {"act": Act.COMMENT},
}


def _analyse(text):
    """Any other text is a story with no emotion."""
    known = {"emotion": Emotion.NEUTRAL, "act": Act.STORY} | _UNDERSTOOD.get(text, {})
    scores = {emotion: 0.91 if emotion is known["emotion"] else 0.01 for emotion in Emotion}
    return Analysis(text, scores=scores, reason_by=known.get("reason") and "t5", **known)


MODELS = stand_in(_analyse, lambda request: request.text + "😊")
perform = partial(jobs.perform, MODELS)


def setup_of(people=PEOPLE, condition="full", **sections):
    settings = Settings.model_validate({"seed": 0, **sections})
    return replace(Setup.load(settings), group=Group(participants=people, condition=condition))


class Talk:
    def __init__(self, room):
        self.room = room

    def say(self, speaker, text, pause=4.5):
        """Aloud. The default pause is long enough for the robot to step in, and it may finish."""
        say(self.room, speaker, text)
        self.wait(pause)
        self.room.wait_until(last_line(self.room)[1] + 0.1)

    def type(self, speaker, text, **more):
        self.room.send(Utterance(speaker=speaker, text=text, **more))
        self.wait(4)

    def wait(self, seconds):
        self.room.wait_until(self.room.now + seconds)

    def order(self, action, **members):
        self.room.send(Command(action=action, **members), OPERATOR, "operator")

    def echo(self, speaker):
        self.room.send(Utterance(speaker=speaker, text=last_line(self.room)[0].speech, source="speech"))


def record(folder, script, setup=None, name="茶話会"):
    """The path of the recording of that script."""
    setup = setup or setup_of()
    with recorder_in(folder, setup) as recorder:
        room = Replay(setup, perform, name, START, recorder, work_seconds=0.05).room
        room.send(Hello(role="operator", token="operator-secret"), OPERATOR, "operator")
        script(Talk(room))
        room.handle(Left(OPERATOR))
        return recorder.path_of(name)


def afternoon(talk):
    talk.say("田中", SPA)  # t1: nobody answers, so the robot invites 佐藤.
    talk.echo("鈴木")
    talk.say("佐藤", ASKS_TANAKA, 1.5)
    talk.say("田中", HAKONE, 1.5)
    talk.say("佐藤", HM, 0.5)
    talk.say("佐藤", NICE, 1.5)
    talk.say("佐藤", WALLET)  # t6: really 鈴木's, whom the robot invites.
    talk.order("correct_speaker", id="t6", speaker="鈴木")
    talk.say("鈴木", PASS)
    talk.say("佐藤", PIN)
    talk.say("田中", CHEST)  # t9
    talk.order("acknowledge", id="t9")
    talk.order("require_approval")
    talk.order("say", text="少し休みましょう。")
    talk.order("stop")
    talk.type("鈴木", " ")


def entries(path, *types):
    records = map(json.loads, path.read_bytes().splitlines())
    return [record for record in records if not types or record["type"] in types]
