"""The terminal's microphone and loudspeaker, with the test in PortAudio's place."""

import asyncio
import sys
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from agent.cli import app
from robot_bridge.audio.devices import LocalAudio
from robot_bridge.audio.engines import Unavailable
from robot_bridge.messages import Audio, Sound, Spoken, Stop


class Link(list):
    submit = list.append

    def __init__(self, *sends):
        self.sends = sends

    async def __aiter__(self):
        for message in self.sends:
            yield message


def run(monkeypatch, link, barge_in=False):
    """Records a block, plays two, and records another. Returns what was played."""
    callbacks = []

    def stream(*_, callback, **__):
        callbacks.append(callback)
        return SimpleNamespace(start=lambda: None, close=lambda: None)

    library = SimpleNamespace(RawInputStream=stream, RawOutputStream=stream)
    monkeypatch.setattr("robot_bridge.audio.devices._sounddevice", lambda: library)
    monkeypatch.setattr("robot_bridge.audio.devices.time", SimpleNamespace(monotonic=lambda: 100.0))

    async def main():
        audio = LocalAudio(link, barge_in)
        with audio.opened():
            record, play = callbacks
            record(b"hi")
            assert not [message async for message in audio if isinstance(message, Sound)]
            blocks = [bytearray(b"????"), bytearray(b"????")]
            for block in blocks:
                play(block)
            record(b"hi")
            await asyncio.sleep(0)
        return b"".join(blocks)

    return asyncio.run(main())


@pytest.mark.parametrize(("barge_in", "during"), [(False, b"\0\0"), (True, b"hi")])
def test_a_line_is_played_whole_and_reported_and_the_robot_does_not_hear_itself(monkeypatch, barge_in, during):
    link = Link(Sound(id="r1", pcm=b"ab"), Sound(id="r1", pcm=b"cdef"), Sound(id="r1", end=True))
    assert run(monkeypatch, link, barge_in) == b"abcdef\0\0"
    assert link == [Audio(pcm=b"hi"), Spoken(id="r1"), Audio(pcm=during)]


def test_a_stopped_line_is_not_played(monkeypatch):
    link = Link(Sound(id="r1", pcm=b"ab"), Stop(id="r1"), Sound(id="r2", pcm=b"cd"))
    assert run(monkeypatch, link) == b"cd".ljust(8, b"\0")


@pytest.mark.parametrize("command", [["chat", "--voice"], ["serve", "--voice", "--port", "0"]])
def test_without_the_extra_a_command_says_how_to_install_it(monkeypatch, command):
    monkeypatch.setitem(sys.modules, "pyopenjtalk", None)
    with pytest.raises(Unavailable, match=r"pip install '\.\[voice\]'"):
        CliRunner().invoke(app, command, catch_exceptions=False)
