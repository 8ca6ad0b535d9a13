"""A cry outlives an adapter's limits, a dropped connection and a program that has no console."""

import asyncio
import json
from base64 import b64encode
from contextlib import contextmanager

import pytest
from websockets.asyncio.server import serve

from agent.dialogue import Dialogue
from agent.settings import Settings
from harness.mmdagent_peer import mmdagent
from harness.xiaozhi_device import device
from models.errors import KikiteError
from robot_bridge.adapters.ros.client import dial
from skills.lines import Lines
from tests.care.screens import QUICK_TURNS
from tests.serving import OPERATOR_TOKEN, WAIT_SECONDS, receive, running_server, send
from tests.stand_ins import MODELS
from tests.voice.sounds import loud, pieces, stand_ins

CRY, CHAT = "息ができない。", "毎朝同じ道を犬と歩いて、公園の角で折り返します。"
BOTH = pytest.mark.parametrize(("text", "care"), [(CRY, "emergency"), (CHAT, None)], ids=["cry", "chat"])
ROOM = "lounge"


@contextmanager
def watched(recognise=lambda pcm: CHAT, **sections):
    """A server with stand-in engines, and a console on the room that devices join."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("agent.server.app.voice_engines", lambda _: stand_ins(recognise))
        with (
            running_server(MODELS, turns=QUICK_TURNS, xiaozhi={"room": ROOM}, **sections) as server,
            server.connect(ROOM, max_queue=None) as console,
        ):
            send(console, type="hello", role="operator", token=OPERATOR_TOKEN)
            receive(console, "state")
            yield server, console


def assert_heard(console, text, care):
    turn = receive(console, "transcript")
    assert (turn["text"], turn["care"]) == (text, care)
    if care:
        assert receive(console, "alert")["text"] == text


@BOTH
@pytest.mark.parametrize(("before", "after"), [(0, 0), (500, 500), (0, 3000), (3000, 0)])
def test_a_frame_that_is_too_large_is_refused_and_read_for_danger(room, text, care, before, after):
    members = {"text": CHAT * before + text + CHAT * after, "padding": "a" * 70000, "speaker": "田中", "id": "large"}
    for _ in range(2):
        send(room.clients["phone"], **members)
        assert room.until("phone", lambda message: message["type"] == "error")["code"] == "frame_too_large"
    room.say("こんにちは", "佐藤", "other")
    alerts = [(alert["care"], alert["speaker"]) for alert in room.seen("console", "alert")]
    assert alerts == [(care, "田中")] * bool(care)
    assert len(room.seen("console", "transcript")) == 1 + bool(care)
    assert [message["type"] for message in room.seen("phone") if message.get("in_reply_to") == "large"] == ["error"] * 2


@pytest.mark.parametrize("members", [{"text": " "}, {"text": 5}, {"text": CRY, "speaker": 5}, {"type": "hello"}])
def test_a_large_frame_without_an_utterance_gets_the_same_error(room, members):
    send(room.clients["phone"], padding="a" * 70000, **members)
    assert room.until("phone", lambda message: message["type"] == "error")["code"] == "frame_too_large"


@pytest.fixture
def over_the_limit(monkeypatch):
    """Returns a call after which no message is within the rate limit."""

    async def no_wait(_):
        pass

    monkeypatch.setattr("robot_bridge.rate_limit.RateLimit.wait", no_wait)
    return lambda: monkeypatch.setattr("robot_bridge.rate_limit.RateLimit.allows", lambda _: False)


def test_over_the_rate_limit_a_large_frame_is_read_only_if_it_is_urgent(over_the_limit):
    with watched() as (server, console), server.connect(ROOM) as phone:
        over_the_limit()
        for text in (CHAT, CRY):
            send(phone, text=text, padding="a" * 70000)
            assert receive(phone)["code"] == "frame_too_large"
        assert_heard(console, CRY, "emergency")


def press(client):
    for piece in pieces(loud(1)):
        send(client, type="audio", pcm=b64encode(piece).decode(), hold=True)


@BOTH
def test_sound_is_not_refused_for_its_rate(over_the_limit, text, care):
    with watched(lambda pcm: text) as (server, console), server.connect(ROOM) as phone:
        over_the_limit()
        press(phone)
        send(phone, type="audio", end=True)
        assert_heard(console, text, care)


def test_over_the_rate_limit_a_device_loses_its_chat_and_not_its_cry(over_the_limit):
    with watched() as (server, console), device(server) as robot:
        over_the_limit()
        robot.type(CHAT)
        robot.type(CRY)
        assert_heard(console, CRY, "emergency")


def test_over_the_rate_limit_a_device_still_starts_to_listen(over_the_limit):
    with watched(lambda pcm: CRY) as (server, console), device(server) as robot:
        over_the_limit()
        robot.send("listen", state="start", mode="auto")
        robot.speak(loud(1))
        assert_heard(console, CRY, "emergency")


def test_a_cry_is_not_taken_for_a_wake_word():
    with watched() as (server, console), device(server) as robot:
        robot.speak(loud(0.2))
        robot.type("ねえロボ太郎")
        robot.type(CRY)
        assert_heard(console, CRY, "emergency")


@BOTH
def test_sound_is_recognised_after_the_phone_is_dropped(monkeypatch, text, care):
    """The button is never released, so only the drop can end the stream."""
    monkeypatch.setattr("robot_bridge.audio.speech_input.STALL_SECONDS", 2 * WAIT_SECONDS)
    with watched(lambda pcm: text) as (server, console):
        with server.connect(ROOM) as phone:
            press(phone)
        assert_heard(console, text, care)


@BOTH
def test_frames_that_are_unread_when_a_send_fails_are_still_read(text, care):
    """The errors for the first frames meet a socket that has closed."""
    with watched(limits={"messages_per_second": 1000}) as (server, console):
        with server.connect(ROOM, max_queue=None) as phone:
            for _ in range(300):
                phone.send("{")
            send(phone, text=text)
        assert_heard(console, text, care)


@BOTH
def test_a_device_that_hangs_up_at_once_is_heard(text, care):
    with watched(limits={"messages_per_second": 1000}) as (server, console):
        with device(server) as robot:
            for said in ["うん"] * 50 + [text]:
                robot.type(said)
        while (turn := receive(console, "transcript"))["text"] == "うん":
            pass
        assert (turn["text"], turn["care"]) == (text, care)


@BOTH
def test_a_character_that_hangs_up_while_it_is_read_slowly_is_heard(text, care):
    with watched(robots={"mmdagent": {"enabled": True, "gestures": {"nod": "nod.vmd"}}}) as (server, console):
        with mmdagent(server, f"/mmdagent/{ROOM}") as peer:
            peer.socket.send("RECOG_EVENT_START\nRECOG_EVENT_STOP|\n" * 90 + f"RECOG_EVENT_STOP|{text}\n")
        send(console, type="speaking", speaker="佐藤", paused=True)  # The nod meets a socket that has closed.
        assert_heard(console, text, care)


def test_a_ros_robot_that_has_hung_up_is_read_to_the_end():
    async def robot(socket):
        await socket.send(json.dumps({"op": "publish", "msg": {"data": CRY}}))

    async def call():
        async with (
            serve(robot, "127.0.0.1", 0) as peer,
            dial(f"ws://127.0.0.1:{peer.sockets[0].getsockname()[1]}") as bridge,
        ):
            await bridge._socket.wait_closed()
            await bridge.send("publish")
            return [frame.msg async for frame in bridge]

    assert asyncio.run(call()) == [{"data": CRY}]


@pytest.mark.parametrize("acknowledges", [False, True])
def test_a_program_ends_the_stay_by_acknowledging(acknowledges):
    dialogue, stays = Dialogue(Settings(), MODELS), Lines().templates["stay"]
    assert dialogue.reply(CRY).care == "emergency"
    assert dialogue.reply("まだ誰も来ない").text in stays
    if acknowledges:
        dialogue.acknowledge()
    assert (dialogue.reply("ありがとう").text in stays) != acknowledges
    assert dialogue.reply("孫が遊びに来てくれて嬉しかった").text not in stays  # A new subject ends it too.


@BOTH
def test_a_program_learns_of_danger_in_a_text_that_is_too_long(text, care):
    with pytest.raises(KikiteError, match="the limit is 2000") as raised:
        Dialogue(Settings(), MODELS).reply(CHAT * 100 + text)
    assert ("emergency" in str(raised.value)) == bool(care)
