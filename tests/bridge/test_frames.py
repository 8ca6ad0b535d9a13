import asyncio
import io
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robot_bridge.access import Access
from robot_bridge.adapters.console import ConsoleAdapter, as_utterance
from robot_bridge.frames import parse_incoming, parse_outgoing
from robot_bridge.messages import (
    Alert,
    Audio,
    Error,
    Heard,
    Proposal,
    Refused,
    Reply,
    Silence,
    Sound,
    State,
    Transcript,
)
from robot_bridge.remote import RemoteLink
from robot_bridge.schema import protocol_schema
from robot_bridge.screen import Screen
from tests.fuzzing import assert_fit_for_a_room, broken_text, damaged_json, damaged_text, incoming_records

TURN = {"id": "t1", "speaker": "田中", "text": "助けて", "care": "emergency"}
ALERT = Alert(**TURN, time=1)
FROM_A_SERVER = [
    Reply(id="r1", in_reply_to="u1", text="はい😊", speech="はい", emotion="joy", score=0.9, reason="嬉しい。"),
    Silence(in_reply_to="u1", why="another person answered"),
    Error(code="busy", message="Busy."),
    Heard(id="a1", speaker=None, text="はい"),
    Sound(id="r1", pcm=b"\0\x20"),
    Transcript(**TURN, act="story", emotion="fear", score=1, reason=None, cause=[(0, 3)], private=True),
    ALERT,
    State(
        shares={"田中": 1},
        condition="full",
        topic=None,
        paused=False,
        needs_approval=True,
        recording=False,
        alerts=[ALERT],
        proposal=Proposal(id="r2", text="はい"),
    ),
]
outgoing_frames = damaged_json(st.sampled_from([message.model_dump(mode="json") for message in FROM_A_SERVER]))


@given(damaged_json(incoming_records))
def test_any_frame_is_a_message_or_an_error_that_can_be_sent(frame):
    try:
        message = parse_incoming(frame, 65536)
    except Refused as refused:
        assert refused.error.code in ("invalid_json", "invalid_message", "unknown_type", "frame_too_large")
        assert len(refused.error.model_dump_json()) < 2000
    else:
        if isinstance(message, Audio):
            assert Audio.model_validate_json(message.model_dump_json()) == message
        else:
            assert_fit_for_a_room(message)


@given(outgoing_frames | outgoing_frames.map(str.encode) | st.binary())
def test_any_frame_from_a_server_can_be_shown_or_is_passed_over(frame):
    try:
        message = parse_outgoing(frame)
    except Refused as refused:
        message = refused.error
    if message:
        assert json.loads(message.model_dump_json())["type"] == message.type
        Screen().show(message)


@given(damaged_text(st.sampled_from(["田中: こんにちは", "Ann Lee：7:30に", "http://localhost"])) | broken_text)
def test_any_console_line_is_an_utterance_or_is_refused_as_not_utf8(line):
    try:
        said = as_utterance(line, "1")
    except Refused:
        assert line.encode(errors="ignore").decode() != line
    else:
        assert line.endswith(said.text) and line.startswith(said.speaker or said.text)
        assert_fit_for_a_room(said)


@pytest.mark.parametrize("member", ['"can":["\\ud800"]', '"token":"\\ud800"'])
def test_half_a_character_in_a_hello_is_refused_before_the_recorder_meets_it(member):
    with pytest.raises(Refused, match="surrogate"):
        parse_incoming(f'{{"type":"hello",{member}}}', 1000)


def test_a_client_reports_what_it_cannot_read_as_the_answer_and_goes_on():
    reply = FROM_A_SERVER[0].model_dump()
    unreadable = [json.dumps(reply | change) for change in ({"expression": "wink"}, {"text": "\ud800"})]

    async def socket():
        for frame in ("{", b"\x80", "[]", '{"type":[]}', '{"type":"later"}', *unreadable, json.dumps(reply)):
            yield frame

    async def read():
        return [message async for message in RemoteLink(socket())]

    *errors, last = asyncio.run(read())
    assert [error.in_reply_to for error in errors] == [None] * 4 + ["u1"] * 2
    assert errors[4].message.startswith("The server sent a message that this Kikite cannot read. `expression`")
    assert last == FROM_A_SERVER[0]


def test_the_console_names_a_line_in_another_encoding_and_takes_the_next(monkeypatch, capsys):
    class Link(asyncio.Queue):
        def submit(self, said):
            self.put_nowait(Silence(in_reply_to=said.id, why=said.text))

        async def __aiter__(self):
            while True:
                yield await self.get()

    monkeypatch.setattr("sys.stdin", io.StringIO("はい".encode("cp932").decode(errors="surrogateescape") + "\nええ\n"))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)  # A terminal shows the line itself.
    asyncio.run(ConsoleAdapter(Link()).run())
    shown = capsys.readouterr()
    assert "not UTF-8" in shown.err and "(ええ)" in shown.out


@pytest.mark.parametrize(
    ("host", "is_allowed"),
    [("localhost:8765", True), ("[::1]:8765", True), ("robot.example", True), ("other.example", False)],
)
def test_a_foreign_host_name_is_refused_even_for_its_own_page(host, is_allowed):
    connection = SimpleNamespace(headers={"host": host, "origin": f"http://{host}"})
    try:
        Access(None, "x", ["robot.example"]).check_origin(connection)
    except Refused:
        assert not is_allowed
    else:
        assert is_allowed


@pytest.mark.parametrize(
    ("line", "speaker"),
    [
        ("田中: こんにちは", "田中"),
        ("田中：こんにちは", "田中"),
        ("今朝7:30に起きた", None),
        ("https://example.com を見た", None),
    ],
)
def test_speaking_as_someone_in_the_console(line, speaker):
    assert as_utterance(line, "1").speaker == speaker


def test_the_published_schema_is_that_of_the_messages():
    published = Path(__file__).parents[2] / "docs" / "protocol.schema.json"
    assert json.loads(published.read_bytes()) == protocol_schema()
