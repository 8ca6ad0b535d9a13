import json
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robot_bridge.access import Access
from robot_bridge.console import as_utterance
from robot_bridge.frames import parse_incoming
from robot_bridge.messages import Incoming, Refused
from robot_bridge.schema import protocol_schema

MEMBERS = sorted({name for model in get_args(Incoming) for name in model.model_fields})
TYPES = [model.model_fields["type"].default for model in get_args(Incoming)]
text = st.text(st.characters(exclude_categories=()), max_size=5)
values = st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | text, st.lists, max_leaves=3)
records = st.builds(
    lambda kind, rest: rest | {"type": kind}, st.sampled_from(TYPES), st.dictionaries(st.sampled_from(MEMBERS), values)
)


@given(text | records.map(json.dumps))
def test_any_frame_is_a_message_or_an_error_that_can_be_sent(frame):
    try:
        message = parse_incoming(frame, 1000)
    except Refused as refused:
        message = refused.error
    assert json.loads(message.model_dump_json())["type"] in (*TYPES, "error")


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
