"""Damaged text, MCP answers and Opus packets from a device."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from harness.xiaozhi_device import HEAD_TOOL
from robot_bridge.adapters.xiaozhi.packets import Codec
from tests.fuzzing import as_json, damaged_bytes, damaged_json, no_error_logged
from tests.robots.rooms import BAD_NEWS, GOOD_NEWS, robot_server
from tests.serving import WAIT_SECONDS
from tests.voice.sounds import by_loudness, loud, pieces, stand_ins

PCM = pieces(loud(0.36, 24000), 2880)
PACKETS = {version: list(map(Codec(version).encode, PCM)) for version in (1, 2, 3)}


def packets(version):
    return damaged_bytes(st.sampled_from(PACKETS[version]))


@given(st.sampled_from([1, 2, 3]), st.data())
def test_any_packet_is_whole_samples_or_nothing_and_the_next_ones_are_heard(version, data):
    codec = Codec(version)
    # The first byte of an Opus packet chooses its mode, its channels and how many frames it has.
    header, opus = PACKETS[version][0][: -len(PACKETS[1][0])], PACKETS[1][0]
    other_mode = st.binary(min_size=1, max_size=2).map(lambda first: header + first + opus[len(first) :])
    for packet in data.draw(st.lists(packets(version) | other_mode, min_size=1, max_size=5)):
        pcm = codec.decode(packet)
        assert len(pcm) % 2 == 0 and len(pcm) <= 32000
    heard = [codec.decode(packet) for packet in PACKETS[version]]
    assert len(heard[-1]) == 1920 and by_loudness(heard[-1])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    recording = {"enabled": True, "folder": tmp_path_factory.mktemp("recordings")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("agent.server.app.voice_engines", lambda _: stand_ins())
        with robot_server({}, limits={"idle_room_seconds": 1}, recording=recording) as running:
            yield running


def answer(number, **result):
    return {"type": "mcp", "payload": {"jsonrpc": "2.0", "id": number, "result": result}}


def maybe_damaged(record):
    return st.just(as_json(record)) | damaged_json(st.just(record))


FROM_A_DEVICE = [
    {"type": "listen", "state": "start", "mode": "auto"},
    {"type": "listen", "state": "stop"},
    {"type": "listen", "state": "detect", "text": BAD_NEWS},
    {"type": "abort", "reason": "wake_word_detected"},
    answer(3, tools=[{"name": HEAD_TOOL}]),
]


@given(
    hello=maybe_damaged({"type": "hello", "version": 3, "features": {"mcp": True}, "audio_params": {"channels": 1}}),
    page=damaged_json(st.just(answer(2, tools=[{"name": "self.reboot"}], nextCursor="1"))),
    frames=st.lists(damaged_json(st.sampled_from(FROM_A_DEVICE)) | packets(3), max_size=5),
)
def test_a_device_is_turned_away_at_its_hello_or_heard_after_anything_it_sends(server, hello, page, frames):
    def wait_for(kind, **members):
        while True:
            frame = socket.recv(WAIT_SECONDS)
            if isinstance(frame, str) and json.loads(frame).items() >= {"type": kind, **members}.items():
                return

    url = f"ws://127.0.0.1:{server.port}/xiaozhi/v1/"
    with no_error_logged(), connect(url, proxy=None, open_timeout=WAIT_SECONDS, max_queue=None) as socket:
        socket.send(hello)
        try:
            wait_for("hello")
        except ConnectionClosed as closed:
            assert closed.rcvd.code == 1008
            return
        sent = json.loads(hello).get("features", {})
        if sent.get("mcp"):
            wait_for("mcp")
            socket.send(as_json(answer(1)))
            wait_for("mcp")
            wait_for("mcp")
        last = [FROM_A_DEVICE[1], {"type": "listen", "state": "detect", "text": GOOD_NEWS}]
        for frame in (page, as_json(FROM_A_DEVICE[0]), *frames, *map(as_json, last)):
            socket.send(frame)
        wait_for("stt", text=GOOD_NEWS)
