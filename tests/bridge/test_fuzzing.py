"""Damaged frames and requests against a real server on loopback, which records what it hears."""

import socket
from urllib.parse import quote
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.recording.reading import read_recording
from tests.fuzzing import damaged_json, damaged_text, incoming_records, no_error_logged, odd_text
from tests.robots.rooms import GOOD_NEWS, robot_server
from tests.serving import OPERATOR_TOKEN, WAIT_SECONDS, receive, send
from tests.voice.sounds import stand_ins

TOKEN = "server-secret"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("recordings")


@pytest.fixture(scope="module")
def server(folder):
    sections = {"server": {"token": TOKEN}, "recording": {"enabled": True, "folder": folder}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("agent.server.app.voice_engines", lambda _: stand_ins())
        with robot_server({"mmdagent": {"enabled": True}}, limits={"idle_room_seconds": 1}, **sections) as running:
            yield running


@given(frames=st.lists(damaged_json(incoming_records) | st.binary(), min_size=1, max_size=5))
def test_after_any_frames_the_next_utterance_is_answered_and_all_is_recorded(server, folder, frames):
    room = uuid4().hex
    with no_error_logged(), server.connect(f"{room}&token={TOKEN}", max_queue=None) as client:
        send(client, type="hello", role="operator", token=OPERATOR_TOKEN)
        for frame in frames:
            client.send(frame)
        send(client, type="hello", role="operator", token=OPERATOR_TOKEN)
        send(client, type="command", action="stop")  # Whoever holds the floor, this settles what waits for it.
        send(client, text=GOOD_NEWS, id="after", speaker="最後")
        while (answer := receive(client)).get("in_reply_to") != "after":
            pass
    assert answer["type"] in ("reply", "silence")
    [log] = folder.glob(f"*{room}*.jsonl")
    assert "after" in [entry.id for entry in read_recording(log).entries if entry.type == "utterance"]


UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22 + "=="
)
# By the start of the request, and whether only a client with the token may get a 200 or a 101 there.
DOORS = {
    "POST /xiaozhi/ota/{token}": True,
    "POST /invitation": True,
    "GET /metrics": True,
    "GET /stage": False,
    "GET /": False,
    "SOCKET /ws": False,  # The token may still come in a hello.
    "SOCKET /xiaozhi/v1/{token}": True,
    "SOCKET /mmdagent/{room}/{token}": True,
}
hosts = damaged_text(st.sampled_from(["localhost:8765", "127.0.0.1", "[::1]:8765", "a@localhost", "localhost:99999"]))
words = st.one_of(odd_text.map(quote), st.sampled_from(["%", "%ff", "%ed%a0%80", "%00", "a&token=&room=", "a/b"]))
extra_headers = st.dictionaries(
    st.sampled_from(["Authorization", "Device-Id", "X-Forwarded-Proto", "Protocol-Version"]),
    damaged_text(st.sampled_from(["Bearer wrong", "AA:BB:CC", "https"])),
)


@given(
    door=st.sampled_from(list(DOORS)),
    host=st.just("localhost") | hosts,
    origin=st.sampled_from([None, "http://{}", "//{}", "http://[{}", "http://{}/\xff"]),
    token=st.just(TOKEN) | words,
    room=st.just("lounge") | words,
    headers=extra_headers,
    body=damaged_json(st.just({"application": {"version": "2.0.0"}, "board": {"type": "desk"}})),
)
def test_any_request_gets_a_status_and_only_the_token_opens_a_door(
    server, door, host, origin, token, room, headers, body
):
    method, path = door.format(token=token[:300], room=room[:1000]).split()
    headers = headers | {"Host": host} | ({"Origin": origin.format(host)} if origin else {})
    content = body.encode()[:4000] if method == "POST" else b""
    lines = [f"{method.replace('SOCKET', 'GET')} {path}?token={token[:300]}&room={room[:1000]} HTTP/1.1"]
    lines += [f"{name}: {' '.join(value[:300].splitlines())}" for name, value in headers.items()]
    lines += [UPGRADE if method == "SOCKET" else f"Content-Length: {len(content)}", "", ""]
    with no_error_logged(), socket.create_connection(("127.0.0.1", server.port), WAIT_SECONDS) as client:
        client.sendall("\r\n".join(lines).encode() + content)
        with client.makefile("rb") as answer:
            status = int(answer.readline().split()[1])
    assert status < 500
    assert status >= 300 or token == TOKEN or not DOORS[door]
