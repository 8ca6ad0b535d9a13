"""The real server, over real sockets."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import InvalidStatus

from models.emoji.amounts import take_apart
from tests.serving import OPERATOR_TOKEN, receive, running_server, send
from tests.stand_ins import MODELS

STORIES = [
    "孫が遊びに来てくれて嬉しかった",
    "大事にしていた花瓶が割れて悲しい",
    "来週は温泉旅行に行くので楽しみです",
    "列に割り込まれて腹が立った",
    "道でばったり先生に会ってびっくりした",
    "夜中に大きな地震があって怖かった",
]


def test_health(server):
    assert build_opener(ProxyHandler({})).open(f"{server.http}/health").status == 200


def talk(server):
    with server.connect() as client:
        for number, story in enumerate(STORIES):
            send(client, text=story, speaker="田中", id=f"u{number}", unknown="ignored")
            yield receive(client)


def test_stories_come_back_from_the_real_models_with_emotion_reason_and_emoji(models):
    with running_server(models) as server:
        replies = list(talk(server))
    assert [reply["emotion"] for reply in replies[:2]] == ["joy", "sadness"]
    assert "遊びに来てくれた" in replies[0]["reason"]
    assert (replies[0]["in_reply_to"], replies[0]["addressee"], replies[0]["expression"]) == ("u0", "田中", "happy")
    shown = [take_apart(reply["text"]) for reply in replies]
    assert sum(line.count for line in shown) == pytest.approx(0.04 * sum(len(line.plain) for line in shown), abs=1.5)
    assert not any(take_apart(reply["speech"]).count for reply in replies)


def test_emoji_can_be_switched_off():
    with running_server(MODELS, emoji={"enabled": False}) as server:
        assert not any(take_apart(reply["text"]).count for reply in talk(server))


def test_each_bad_message_gets_an_error_and_service_goes_on(server):
    frames = {
        "{": "invalid_json",
        "[" * 9999: "invalid_json",
        "[]": "invalid_message",
        '{"text": null}': "unknown_type",
        '{"type": []}': "unknown_type",
        '{"type": "utterance", "text": null}': "invalid_message",
        '{"type": "utterance", "text": "\\ud800"}': "invalid_message",
        '{"type": "utterance", "text": "あ", "id": "\\ud800"}': "invalid_message",
        '{"type": "utterance", "text": "あ", "speaker": 3}': "invalid_message",
        '{"type": "utterance", "text": " "}': "empty_text",
        json.dumps({"type": "utterance", "text": "あ" * 2001}): "text_too_long",
        json.dumps({"type": "utterance", "text": "a" * 70000}): "frame_too_large",
        b"\0": "invalid_message",
    }
    with server.connect() as client:
        for frame, code in frames.items():
            client.send(frame)
            assert receive(client)["code"] == code
        send(client, text="こんにちは")
        assert receive(client)["type"] == "reply"


def test_a_flood_is_refused_message_by_message():
    with running_server(MODELS, limits={"messages_per_second": 2}) as server, server.connect() as client:
        for number in range(40):
            send(client, text="うん", id=str(number))
        answers = [receive(client) for _ in range(40)]
    assert sorted(int(answer["in_reply_to"]) for answer in answers) == list(range(40))
    assert {answer.get("code") for answer in answers} == {None, "rate_limited"}


def test_replies_go_to_the_room_and_no_further(server):
    with server.connect("甲") as speaker, server.connect("甲") as other, server.connect("乙") as outsider:
        with server.connect("甲"):
            send(speaker, text=STORIES[0], speaker="A", id="1")
        assert receive(speaker) == receive(other)
        send(outsider, text="どうしてそう思ったの？", speaker="A", id="2")
        answer = receive(outsider)
    assert answer["in_reply_to"] == "2"
    assert "孫" not in answer["text"]


def test_a_retry_after_reconnecting_is_one_turn(server):
    replies = []
    for _ in range(2):
        with server.connect("retry") as client:
            send(client, text=STORIES[0], id="1")
            replies.append(receive(client))
    assert replies[0] == replies[1]


def test_an_alert_waits_for_an_operator_with_the_token(server):
    with server.connect("alert") as robot, server.connect("alert") as operator:
        send(robot, text="息ができない、助けて")
        assert receive(robot)["care"] == "emergency"
        send(operator, type="hello", role="operator", token="guess")
        assert receive(operator, "error", "alert")["code"] == "unauthorized"
        send(operator, type="hello", role="operator", token=OPERATOR_TOKEN)
        assert receive(operator, "alert")["text"] == "息ができない、助けて"


def test_a_page_from_another_origin_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"), server.connect(origin="https://example.com"):
        pass


def test_a_proxied_connection_needs_a_token(server):
    with server.connect(additional_headers={"X-Forwarded-For": "127.0.0.1"}) as client:
        send(client, text="こんにちは")
        assert receive(client)["code"] == "unauthorized"


def test_a_token_in_the_header_or_the_hello():
    with running_server(MODELS, server={"token": "secret"}) as server:
        for headers, token, kind in [
            ({"Authorization": "Bearer secret"}, None, "reply"),
            ({}, "secret", "reply"),
            ({}, "違う", "error"),
        ]:
            with server.connect(additional_headers=headers) as client:
                send(client, type="hello", token=token)
                if kind == "reply":
                    send(client, text="こんにちは")
                assert receive(client)["type"] == kind


def test_the_number_of_rooms_is_limited_and_empty_ones_make_way_and_lose_no_alert():
    with running_server(MODELS, limits={"rooms": 1}) as server, server.connect("a"), server.connect("b") as second:
        assert receive(second)["code"] == "too_many_rooms"
    with running_server(MODELS, limits={"rooms": 2}) as server:
        for room, text in zip("abcd", ["息ができない、助けて", *["こんにちは"] * 3], strict=True):
            with server.connect(room) as client:
                send(client, text=text)
                assert receive(client)["type"] == "reply"
        with server.connect("a") as console:
            send(console, type="hello", role="operator", token=OPERATOR_TOKEN)
            assert receive(console, "alert")["care"] == "emergency"


def test_the_client_in_the_docs(server):
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    program = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    command = [sys.executable, "-X", "utf8", "-c", program, server.url()]
    done = subprocess.run(command, input="\n".join(STORIES[:2]), capture_output=True, encoding="utf-8", timeout=60)
    assert re.match(r"\[happy\] お孫さん.*\n\[sad\] .*花瓶", done.stdout), done.stderr
