"""Nothing that discards or delays a turn does so to a cry for help."""

from datetime import datetime, timedelta
from time import monotonic, time
from types import SimpleNamespace

import pytest

from tests.care.screens import QUICK_TURNS, screens_on
from tests.rooms import by_known_words, stand_in
from tests.serving import running_server, send

CHAT = "毎朝同じ道を犬と歩いて、公園の角で折り返します。"


@pytest.mark.parametrize(
    ("text", "alerts"),
    [
        ("助けて。ご視聴ありがとうございました", [("emergency", "助けて。")]),
        ("ご視聴ありがとうございました 息ができない", [("emergency", "息ができない")]),
        ("ご視聴ありがとうございました。", []),
        ("チャンネル登録お願いします", []),
    ],
)
def test_an_invented_phrase_is_dropped_but_not_a_cry_beside_it(room, text, alerts):
    outcome = room.hear(text)
    assert room.alerts() == alerts
    assert "119" in outcome["text"] if alerts else "invent" in outcome["why"]
    assert len(room.seen("console", "transcript")) == len(alerts)


def robot_says(room, text):
    """The robot never reports the line's end, so all that follows is heard over it."""
    send(room.clients["robot"], type="hello", can=["spoken"])
    room.seen("robot")
    room.order("say", text=text)


@pytest.mark.parametrize(
    ("line", "heard", "is_cry"),
    [
        ("胸が苦しいのですか？", "胸が苦しいの", True),
        ("胸が苦しい？", "胸が苦しい", True),
        ("胸が苦しいのですか？", "胸が苦しいのですか", False),
        ("お茶が飲みたいのですか？", "お茶が飲みたいの", False),
    ],
)
def test_a_cry_in_the_robots_words_is_no_echo(room, line, heard, is_cry):
    robot_says(room, line)
    outcome = room.hear(heard)
    assert room.alerts() == [("emergency", heard)] * is_cry
    assert "119" in outcome["text"] if is_cry else "echo" in outcome["why"]


@pytest.mark.parametrize("cry", ["息ができない", "もう死にたい"])
def test_the_line_for_danger_never_alerts_itself_but_a_cry_in_its_echo_does(room, cry):
    send(room.clients["robot"], type="hello", can=["spoken"])
    line = room.hear(cry)
    for echo in (line["text"], line["speech"], line["text"][:14], line["text"][-16:]):
        assert "echo" in room.hear(echo, "佐藤")["why"]
    assert len(room.alerts()) == 1
    send(room.clients["robot"], text=line["text"] + "助けて", speaker="佐藤", source="speech")
    alert = room.until("console", lambda message: message["type"] == "alert")
    assert (alert["speaker"], alert["text"]) == ("佐藤", "助けて")


def test_a_start_of_speech_that_never_ends_delays_no_alert(room):
    for speaker, text in [("佐藤", "今日は畑に行ってね"), ("田中", "もう死にたい")]:
        send(room.clients["robot"], type="speaking", speaker=speaker)
        send(room.clients["robot"], text=text, speaker=speaker, source="speech")
    assert room.until("console", lambda message: message["type"] == "alert")["care"] == "self_harm"
    assert [turn["speaker"] for turn in room.seen("console", "transcript")] == ["田中"]  # The other is still speaking.
    assert not room.seen("robot", "reply")
    assert "119" in room.hear("息ができない", "鈴木")["text"]  # It does not wait behind the line that waits.


@pytest.mark.parametrize("text", [CHAT * 100 + "胸が苦しい、助けて", CHAT * 50 + "息ができない。" + CHAT * 200])
def test_a_text_that_is_too_long_is_refused_but_its_cry_is_heard_once(room, text):
    for _ in range(2):
        send(room.clients["phone"], text=text, id="long")
        assert room.until("phone", lambda message: message["type"] == "error")["code"] == "text_too_long"
    assert "119" in room.until("robot", lambda message: message["type"] == "reply")["text"]
    assert [care for care, _ in room.alerts()] == ["emergency"]
    assert [message["type"] for message in room.seen("phone") if message.get("in_reply_to") == "long"] == ["error"] * 2


def test_a_harmless_text_that_is_too_long_is_only_refused(room):
    assert room.say(CHAT * 100)["code"] == "text_too_long"
    room.say("こんにちは")
    assert not room.alerts() and not room.seen("phone", "silence")
    assert [turn["text"] for turn in room.seen("console", "transcript")] == ["こんにちは"]


def test_the_robot_stays_with_an_open_emergency_and_offers_a_topic_only_afterwards():
    turns = QUICK_TURNS | {"lull_seconds": 0.001}
    with running_server(stand_in(by_known_words), turns=turns) as server, screens_on(server) as room:
        room.say("助けて")
        stays = room.say("まだ誰も来ない")
        for _ in range(6):  # Past the quiet tone.
            room.say("散歩した", "佐藤", "other")
        lines = room.seen("robot", "reply")
        assert (len(lines), {line["addressee"] for line in lines[2:]}) == (8, {"佐藤"})
        assert any(word in stays["text"] for word in ("ここ", "そば"))
        room.order("acknowledge", id=room.seen("console", "alert")[0]["id"])
        assert room.until("robot", lambda message: message["type"] == "reply")["text"].count("？") == 1


@pytest.mark.parametrize("hours", [0, 9, -9])
def test_the_robots_clock_follows_the_wall_clock(room, monkeypatch, hours):
    room.say("こんにちは")
    moved = datetime.now().replace(minute=30, second=0) + timedelta(hours=hours)
    offset = moved.timestamp() - time()
    monkeypatch.setattr("agent.runtime.host.time", SimpleNamespace(time=lambda: time() + offset, monotonic=monotonic))
    assert f"{moved.hour}時3" in room.say("いま何時？")["text"]
    room.say("息ができない")
    assert room.seen("console", "alert")[-1]["time"] == pytest.approx(moved.timestamp(), abs=600)
