import asyncio
import threading
from contextlib import closing

from agent.room.interface import Compose, Context, Job, Understand
from agent.room.setup import Setup
from agent.runtime.host import RoomHost
from agent.runtime.workers import Workers
from agent.settings import Settings
from robot_bridge.messages import Utterance
from tests.rooms import fake_perform

STORY = "あ" * 100


def job(name, urgency=0):
    return Job(0, Understand(STORY, Context(), urgency, 2000), name, 0, 60)


def test_the_likeliest_danger_goes_first_and_a_backlog_last():
    async def run():
        gate, done = threading.Event(), asyncio.Queue()
        started = threading.Event()

        def perform(job):
            started.set()
            gate.wait()
            return job.target

        with closing(Workers(perform, 1, 5)) as workers:
            workers.submit("a", job("running"), done.put_nowait)
            started.wait()
            workers.set_backlog("flood", [STORY] * 100)
            workers.submit("flood", job("flood"), done.put_nowait)
            workers.submit("b", job("plain"), done.put_nowait)
            workers.submit("c", job("faint suspicion", 0.2), done.put_nowait)
            workers.submit("d", job("cry", 1), done.put_nowait)
            gate.set()
            return [await done.get() for _ in range(5)]

    assert asyncio.run(run()) == ["running", "cry", "faint suspicion", "plain", "flood"]


def test_the_host_looks_at_a_text_once():
    looked_at, queued = [], []

    def urgency(text):
        looked_at.append(text)
        return 0.2

    class Watched(Workers):
        def submit(self, room, job, done):
            queued.append((type(job.task), getattr(job.task, "urgency", None)))
            super().submit(room, job, done)

    async def run():
        with closing(Watched(fake_perform, 1, 5)) as workers:
            host = RoomHost(Setup.load(Settings(seed=0)), workers, urgency, "secret")
            with host.connect("a") as link:
                link.submit(Utterance(text="嬉しい"))
                await anext(aiter(link))

    asyncio.run(run())
    assert (looked_at, queued) == (["嬉しい"], [(Understand, 0.2), (Compose, None)])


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
