import asyncio
import threading
from contextlib import closing

from agent.room.events import Decorate, Understand
from agent.workers import Workers
from models.emoji.inserter import Request

STORY = "あ" * 100


def test_danger_and_emoji_go_first_and_a_backlog_last():
    async def run():
        gate, done = threading.Event(), asyncio.Queue()
        started = threading.Event()

        def perform(work):
            started.set()
            gate.wait()
            return work.turn if isinstance(work, Understand) else work.reply

        with closing(Workers(perform, 1, 5)) as workers:
            workers.submit("a", Understand("running", STORY), done.put_nowait)
            started.wait()
            workers.set_backlog("flood", [STORY] * 100)
            workers.submit("flood", Understand("flood", STORY), done.put_nowait)
            workers.submit("b", Understand("plain", STORY), done.put_nowait)
            workers.submit("c", Understand("cry", STORY, is_urgent=True), done.put_nowait)
            workers.submit("d", Decorate("emoji", Request.of_count("はい", 1)), done.put_nowait)
            gate.set()
            return [await done.get() for _ in range(5)]

    assert asyncio.run(run()) == ["running", "cry", "emoji", "plain", "flood"]


def test_one_rooms_flood_overloads_only_that_room():
    workers = Workers(None, 2, 5)
    workers.set_backlog("flood", ["あ" * 2000] * 200)
    assert workers.is_overloaded("flood", "はい")
    assert not workers.is_overloaded("quiet", "あ" * 2000)


def test_many_rooms_overload_the_server_until_they_are_served():
    workers = Workers(None, 2, 5)
    for room in range(1000):
        workers.set_backlog(str(room), [STORY])
    assert workers.is_overloaded("new", STORY)
    for room in range(950):
        workers.set_backlog(str(room), [])
    assert not workers.is_overloaded("new", STORY)


def test_an_idle_server_takes_any_text_however_slow_it_is():
    assert not Workers(None, 1, 1e-6).is_overloaded("room", "あ" * 2000)
