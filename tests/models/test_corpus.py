"""Every file of the corpus loads, and the robot has lines for its labels."""

import pytest

from models.corpus.labels import families, intent_acts
from models.corpus.reading import CORPUS, bundled_rows, bundled_talks
from models.files import read_json_lines
from skills.lines import Lines
from tests.memory.talks import Chat

LINES = Lines()


@pytest.fixture(scope="module")
def rows():
    return bundled_rows("stories", "utterances") + bundled_talks()


@pytest.fixture(scope="module")
def records(rows):
    """The labels of the written rows, and of the public chats, whose words are not kept here."""
    chats = [record for path in (CORPUS / "chats").glob("*.jsonl") for _, record in read_json_lines(path)]
    return chats + [row.model_dump(include={"situations", "questions", "intent"}) for row in rows]


def used(records, name):
    return {label for record in records for label in record.get(name) or ()}


def lacking(names, entries):
    return sorted(name for name in names if not (name in entries and entries[name].polite and entries[name].casual))


def test_every_file_loads(rows):
    assert rows and bundled_rows("emoji")
    assert [path for path in CORPUS.rglob("*.jsonl") if not list(read_json_lines(path))] == []


def test_every_situation_and_family_has_polite_and_casual_reactions(records):
    assert used(records, "situations") <= families().keys()
    assert lacking([*families(), *(f"any_{family}" for family in families().values())], LINES.reactions) == []


def test_every_question_has_polite_and_casual_wordings(records):
    assert lacking(used(records, "questions") | LINES.questions.keys(), LINES.questions) == []


def test_every_intent_is_listed(records):
    assert {record.get("intent") for record in records} - {None} <= intent_acts().keys()


@pytest.mark.parametrize("politeness", ["polite", "casual"])
def test_every_intent_gets_a_line_that_is_more_than_a_nod(politeness, caplog):
    kinds = {}
    for intent in intent_acts():
        chat = Chat(robot={"politeness": politeness})
        extra = {"tells_name": "name=山田", "tells_secret": "private"}.get(intent, "")
        before = ["痛い | unwell"] * (intent == "all_right")
        assert chat.tell(*before, f"山田です | {intent} {extra}"), intent
        kinds[intent] = chat.kind_of(chat.last_reply[1])
    assert [intent for intent, kind in kinds.items() if kind == "acknowledge"] == [] and not caplog.messages
