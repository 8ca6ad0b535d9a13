"""A user's skill may wait or block, and holds up nobody."""

import asyncio
import sqlite3
import sys
import threading

import pytest

from skills import Line
from tests.care.screens import screens_on
from tests.rooms import Table, by_known_words, stand_in
from tests.serving import WAIT_SECONDS, running_server, send

began, may_end, cancelled = threading.Event(), threading.Event(), threading.Event()


@pytest.fixture(autouse=True)
def fresh_events():
    for event in (began, may_end, cancelled):
        event.clear()
    yield
    may_end.set()


class Waits:
    async def respond(self, turn, talk):
        if "天気" not in turn.text:
            return None
        began.set()
        try:
            while not may_end.is_set():
                await asyncio.sleep(0.01)
        except asyncio.CancelledError:
            cancelled.set()
            raise
        return Line("晴れです。", to=turn.speaker, allows_emoji=False)


class Blocks:
    def respond(self, turn, talk):
        if "天気" in turn.text:
            began.set()
            may_end.wait(WAIT_SECONDS)
            return Line("晴れです。", to=turn.speaker, allows_emoji=False)
        return None


class BlocksItsLoop:
    async def respond(self, turn, talk):
        return Blocks().respond(turn, talk)


def skills(name):
    return [f"{__name__}.{name}", "skills.empathy.Empathy"]


def serving(name):
    return running_server(stand_in(by_known_words), skills=skills(name), limits={"skill_seconds": WAIT_SECONDS})


def answer_to(room, utterance_id):
    return room.until("phone", lambda message: message.get("in_reply_to") == utterance_id)


def test_an_async_skill_answers_and_the_room_goes_on_hearing_meanwhile():
    with serving("Waits") as server, screens_on(server) as room:
        send(room.clients["phone"], text="明日の天気を教えて", id="slow")
        assert began.wait(WAIT_SECONDS)
        send(room.clients["phone"], text="散歩した", id="next")
        room.until("stage", lambda message: message.get("text") == "散歩した")
        may_end.set()
        assert answer_to(room, "slow")["text"] == "晴れです。"
        assert answer_to(room, "next")["type"] == "reply"


@pytest.mark.parametrize("name", ["Waits", "Blocks"])
def test_a_cry_overtakes_a_skill(name):
    with serving(name) as server, screens_on(server) as room:
        send(room.clients["phone"], text="明日の天気を教えて", speaker="田中", id="slow")
        assert began.wait(WAIT_SECONDS)
        assert "119" in room.say("助けて")["text"]
        assert room.alerts() == [("emergency", "助けて")]
        assert name == "Blocks" or cancelled.wait(WAIT_SECONDS)
        may_end.set()
        assert answer_to(room, "slow")["expression"] == "calm"  # It was composed again, in the quiet tone.


@pytest.mark.parametrize("name", ["Blocks", "BlocksItsLoop"])
def test_a_skill_that_blocks_in_more_rooms_than_there_are_threads_delays_no_other(name):
    with serving(name) as server, server.connect() as a, server.connect() as b, server.connect() as c:
        for client in (a, b, c):
            began.clear()
            send(client, text="明日の天気を教えて")
            assert began.wait(WAIT_SECONDS)
        with screens_on(server) as room:
            assert room.say("散歩した")["type"] == "reply"
        may_end.set()
        assert all("晴れです。" in client.recv(WAIT_SECONDS) for client in (a, b, c))


@pytest.mark.parametrize("name", ["Waits", "Blocks"])
def test_a_skill_that_takes_too_long_is_passed_over(name, caplog):
    table = Table(skills=skills(name), limits={"skill_seconds": 0.05})
    for _ in range(2):
        assert "晴れ" not in table.outcome(table.say("明日の天気を教えて")).text
    assert "limits.skill_seconds" in caplog.text


class Counts:
    """SQLite refuses any thread but the one that opened it."""

    def __init__(self):
        self.database = sqlite3.connect(":memory:")

    def respond(self, turn, talk):
        return Line(f"{self.database.execute('SELECT 1 + 1').fetchone()[0]}です。", allows_emoji=False)


def test_a_skill_is_built_and_called_on_one_thread():
    table = Table(skills=skills("Counts"))
    assert [table.outcome(table.say("いくつ")).text for _ in range(2)] == ["2です。"] * 2


class Misbehaves:
    def respond(self, turn, talk):
        lines = {"a": "text", "b": Line("\ud800"), "c": Line("はい", expression="angry"), "d": Line("はい", rate=0)}
        return lines.get(turn.text) or sys.exit()


@pytest.mark.parametrize("text", "abcde")
def test_a_skill_that_exits_or_gives_a_line_that_cannot_be_sent_is_passed_over(text, caplog):
    table = Table(skills=skills("Misbehaves"))
    assert table.kind_of(table.outcome(table.say(text))) != "own"
    assert "Misbehaves failed" in caplog.text


class Quotes:
    def respond(self, turn, talk):
        return Line("「" + "、".join(told.text for told in talk.conversation.turns()) + "」")


def test_a_skill_is_never_shown_a_confidence():
    table = Table(skills=skills("Quotes"))
    for text in ("散歩した", "暗証番号は1234", "それと5678", "待って"):
        table.say(text, "田中")
    table.command("end_confidence", speaker="田中")
    assert table.outcome(table.say("お茶にした", "田中")).text == "「お茶にした、、、、散歩した」"
