import asyncio
import threading
from contextlib import closing

from agent.config import Settings
from agent.hub import Hub
from agent.room.events import Decorate, Understand
from agent.room.setup import Setup
from agent.workers import Workers
from robot_bridge.messages import Utterance
from tests.rooms import fake_perform

STORY = "あ" * 100


def test_the_likeliest_danger_goes_first_and_a_backlog_last():
    async def run():
        gate, done = threading.Event(), asyncio.Queue()
        started = threading.Event()

        def perform(work):
            started.set()
            gate.wait()
            return work.turn

        with closing(Workers(perform, 1, 5)) as workers:
            workers.submit("a", Understand("running", STORY), done.put_nowait)
            started.wait()
            workers.set_backlog("flood", [STORY] * 100)
            workers.submit("flood", Understand("flood", STORY), done.put_nowait)
            workers.submit("b", Understand("plain", STORY), done.put_nowait)
            workers.submit("c", Understand("faint suspicion", STORY), done.put_nowait, 0.2)
            workers.submit("d", Understand("cry", STORY), done.put_nowait, 1)
            gate.set()
            return [await done.get() for _ in range(5)]

    assert asyncio.run(run()) == ["running", "cry", "faint suspicion", "plain", "flood"]


def test_the_hub_looks_at_a_text_once_and_gives_emoji_the_whole_head_start():
    looked_at, queued = [], []

    def urgency(text):
        looked_at.append(text)
        return 0.2

    class Watched(Workers):
        def submit(self, room, work, done, urgency):
            queued.append((type(work), urgency))
            super().submit(room, work, done, urgency)

    async def run():
        with closing(Watched(fake_perform, 1, 5)) as workers:
            hub = Hub(Setup.load(Settings(seed=0)), workers, urgency, "secret")
            with hub.connect("a") as link:
                link.submit(Utterance(text="嬉しい"))
                await anext(aiter(link))

    asyncio.run(run())
    assert (looked_at, queued) == (["嬉しい"], [(Understand, 0.2), (Decorate, 1)])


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


def test_a_short_text_waits_for_the_long_ones_before_it():
    workers = Workers(None, 2, 5)
    for room in range(30):
        workers.set_backlog(str(room), ["あ" * 2000])
    assert workers.is_overloaded("new", "はい")


def test_an_idle_server_takes_any_text_however_slow_it_is():
    assert not Workers(None, 1, 1e-6).is_overloaded("room", "あ" * 2000)
