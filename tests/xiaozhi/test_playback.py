import asyncio
from types import SimpleNamespace

import pytest

from robot_bridge.adapters.xiaozhi import playback
from robot_bridge.messages import Sound


def test_packets_come_late_enough_never_overfill_the_queue_never_run_dry_and_are_waited_for(monkeypatch):
    clock = SimpleNamespace(now=50.0, time=lambda: clock.now)
    sent = []

    async def sleep(seconds):
        clock.now += max(seconds, 0)

    async def send(pcm):
        sent.append((clock.now, pcm))

    monkeypatch.setattr(playback, "asyncio", SimpleNamespace(sleep=sleep, get_running_loop=lambda: clock))
    sounds = asyncio.Queue()
    for sound in [*[Sound(id="r", pcm=b"\1" * 24000)] * 20, Sound(id="r", end=True)]:
        sounds.put_nowait(sound)
    assert asyncio.run(playback.play(sounds, send))
    start = sent[0][0]
    queued = [number + 1 - (at - start) / 0.06 for number, (at, _) in enumerate(sent)]
    assert start == pytest.approx(50.1)
    assert 1 <= min(queued) <= max(queued) < 6
    assert b"".join(pcm for _, pcm in sent) == (b"\1" * 480000).ljust(167 * 2880, b"\0")
    assert 0 < clock.now - (start + 167 * 0.06) < 0.2
