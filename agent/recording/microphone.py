"""People speaking into a room on the virtual clock, as a microphone and a recogniser would report them."""

from collections.abc import Iterable, Iterator
from math import inf

from agent.room.floor import CHARACTERS_PER_SECOND
from agent.room.interface import Input, Received
from agent.runtime.virtual import VirtualRoom
from robot_bridge.messages import Reply, Speaking, Utterance

Cue = tuple[float, Input]


def seconds_to_say(text: str) -> float:
    return len(text) / CHARACTERS_PER_SECOND


def spoken(speaker: str | None, text: str, start: float, end: float) -> Iterator[Cue]:
    """Yields the cues of one spoken turn: its start, then its words and its stop."""
    yield start, Received(0, Speaking(speaker=speaker))
    yield end, Received(0, Utterance(speaker=speaker, text=text, source="speech"))
    yield end, Received(0, Speaking(speaker=speaker, active=False))


def play(room: VirtualRoom, cues: Iterable[Cue]) -> None:
    for time, event in sorted(cues, key=lambda cue: cue[0]):
        room.wait_until(time)
        room.handle(event)
        room.wait_until(room.now)


def say(room: VirtualRoom, speaker: str | None, text: str) -> None:
    play(room, spoken(speaker, text, room.now, room.now + seconds_to_say(text)))


def last_line(room: VirtualRoom) -> tuple[Reply | None, float]:
    """The robot's latest line, and when it has been said."""
    if not room.last_reply:
        return None, -inf
    time, reply = room.last_reply
    return reply, time + seconds_to_say(reply.speech) / reply.rate
