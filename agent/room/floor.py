"""Who is speaking now: people, or the robot."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from agent.room.events import Client
from models.japanese.text import normalise
from models.japanese.words import sounds, split_words
from robot_bridge.messages import Reply

CHARACTERS_PER_SECOND = 7.0
_SPEAKING_SECONDS = 60.0  # A start without a stop holds the floor this long.
_LATE_SPOKEN_SECONDS = 3.0
_ECHO_SECONDS = 2.5
_ECHO_SHARE = 0.8
_MIN_ECHO_SOUNDS = 4
_LONG_ECHO_SOUNDS = 12


def _sounds(text: str) -> str:
    return sounds(split_words(normalise(text).text))


class _Hold(NamedTuple):
    client: Client
    since: float
    until: float


@dataclass
class _Playback:
    reply: Reply
    ends_at: float


class Floor:
    def __init__(self) -> None:
        self.speaking: dict[str | None, _Hold] = {}
        self.reporters: set[Client] = set()  # Clients that say when a line has been spoken.
        self.is_aloud = False  # Whether the last utterance came from a microphone.
        self._playback: _Playback | None = None

    def set_speaking(self, speaker: str | None, client: Client, active: bool, now: float) -> None:
        since = self.speaking_since(speaker, now)
        self.speaking = {name: held for name, held in self.speaking.items() if held.until > now and name != speaker}
        if active:
            self.speaking[speaker] = _Hold(client, since, now + _SPEAKING_SECONDS)

    def speaking_since(self, speaker: str | None, now: float) -> float:
        return self.speaking[speaker].since if self.is_speaking(speaker, now) else now

    def leave(self, client: Client, now: float) -> list[str | None]:
        """Returns the people who were speaking through that client."""
        cut_off = [name for name, held in self.speaking.items() if held.client == client]
        self.speaking = {name: held for name, held in self.speaking.items() if held.client != client}
        if self.reporters == {client}:
            self.cut(now)
        self.reporters.discard(client)
        return cut_off

    def is_speaking(self, speaker: str | None, now: float) -> bool:
        return speaker in self.speaking and self.speaking[speaker].until > now

    def is_held(self, now: float) -> bool:
        return any(held.until > now for held in self.speaking.values())

    def play(self, reply: Reply, now: float) -> None:
        seconds = len(reply.speech) / CHARACTERS_PER_SECOND / reply.rate
        if self.reporters:
            seconds = 1.5 * seconds + _LATE_SPOKEN_SECONDS
        self._playback = _Playback(reply, now + (seconds if self.reporters or self.is_aloud else 0))

    def playing(self, now: float) -> Reply | None:
        return self._playback.reply if self._playback and self._playback.ends_at > now else None

    @property
    def robot_done_at(self) -> float:
        return self._playback.ends_at if self._playback else -float("inf")

    def cut(self, now: float, reply_id: str | None = None) -> Reply | None:
        """Ends the line that is playing, if it is the one named, and returns it."""
        reply = self.playing(now)
        if not (self._playback and reply and reply_id in (None, reply.id)):
            return None
        self._playback.ends_at = now
        return reply

    def is_echo(self, text: str, started_at: float, now: float) -> bool:
        """Whether a microphone just picked up the robot's own line, however the recogniser spelt it."""
        if not self._playback or now > self._playback.ends_at + _ECHO_SECONDS:
            return False
        heard, reply = _sounds(text), self._playback.reply
        # Once the robot is done, a few of its words (こんにちは) are more likely a person's answer.
        is_after = started_at >= self._playback.ends_at
        if len(heard) < max(
            _MIN_ECHO_SOUNDS, is_after * min(_LONG_ECHO_SOUNDS, _ECHO_SHARE * len(_sounds(reply.text)))
        ):
            return False
        matchers = (SequenceMatcher(None, heard, _sounds(said), autojunk=False) for said in (reply.text, reply.speech))
        shared = max(sum(block.size for block in m.get_matching_blocks() if block.size > 1) for m in matchers)
        return shared >= _ECHO_SHARE * len(heard)

    def timers(self) -> list[float]:
        return [self.robot_done_at, *(held.until for held in self.speaking.values())]
