"""Subscribes to a ROS robot's recognised speech: ROS4HRI's voices, and a plain topic of text."""

import re
import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from robot_bridge.adapters.native_speech import RecognitionRelay
from robot_bridge.adapters.options import ROS_STRING, VOICE_ID, RosOptions
from robot_bridge.adapters.ros.client import Bridge

Body = Mapping[str, object]

ANONYMOUS = "anonymous_speaker"
LIVE_SPEECH = "hri_msgs/LiveSpeech"
VOICE_LIST = "hri_msgs/IdsList"
_MAX_VOICES = 64
_LATCHED_SECONDS = 2.0


def _text(body: Body, field: str) -> str:
    text = body.get(field)
    return text if isinstance(text, str) else ""


class Subscriptions:
    """One connection's subscriptions. `answered` outlives it, and holds the hashes of the latest messages."""

    def __init__(self, options: RosOptions, bridge: Bridge, relay: RecognitionRelay, answered: deque[int]) -> None:
        self._options = options
        self._bridge = bridge
        self._relay = relay
        self._answered = answered
        self._handlers: dict[str, Callable[[str, Body], Awaitable[None]]] = {}
        self._subscribed_at: dict[str, float] = {}  # Until the topic's first utterance.
        self._voices: list[str] = []  # The one tracked longest ago is first.
        self._audible: set[str] = set()

    async def start(self) -> None:
        options = self._options
        if options.heard_topic:
            await self._subscribe(options.heard_topic, ROS_STRING, self._on_text)
        if options.voices_prefix:
            await self._subscribe(f"{options.voices_prefix}/tracked", VOICE_LIST, self._on_tracked)
            for voice in {ANONYMOUS, *options.speakers}:
                await self._follow(voice)

    async def on_publish(self, topic: str, body: Body) -> None:
        if handler := self._handlers.get(topic):
            await handler(topic, body)

    async def _subscribe(self, topic: str, kind: str, handler: Callable[[str, Body], Awaitable[None]]) -> None:
        self._handlers[topic], self._subscribed_at[topic] = handler, time.monotonic()
        await self._bridge.send("subscribe", topic=topic, type=kind)

    def _topics(self, voice: str) -> tuple[str, str]:
        return f"{self._options.voices_prefix}/{voice}/speech", f"{self._options.voices_prefix}/{voice}/is_speaking"

    async def _follow(self, voice: str) -> None:
        speech, is_speaking = self._topics(voice)
        await self._subscribe(speech, LIVE_SPEECH, partial(self._on_speech, voice))
        await self._subscribe(is_speaking, "std_msgs/Bool", partial(self._on_is_speaking, voice))

    async def _forget(self, voice: str) -> None:
        self._audible.discard(voice)
        for topic in self._topics(voice):
            del self._handlers[topic]
            self._subscribed_at.pop(topic, None)
            await self._bridge.send("unsubscribe", topic=topic)

    def _speaker(self, voice: str) -> str | None:
        """The speaker's name for a voice id. One that starts with # tells people apart, and is never said."""
        is_apart = self._options.speaker_per_voice and voice != ANONYMOUS
        return self._options.speakers.get(voice, f"#{voice}" if is_apart else None)

    async def _on_tracked(self, _: str, body: Body) -> None:
        """Subscribes to new voices. One that leaves the list is kept, since its last words may still come."""
        ids = body.get("ids")
        for voice in ids[:_MAX_VOICES] if isinstance(ids, list) else ():
            if voice in self._voices:
                self._voices.remove(voice)
                self._voices.append(voice)
            elif (
                isinstance(voice, str)
                and re.fullmatch(VOICE_ID, voice)
                and self._topics(voice)[0] not in self._handlers
            ):
                await self._relay.pace()
                self._voices.append(voice)
                await self._follow(voice)
        while len(self._voices) > _MAX_VOICES:
            await self._forget(self._voices.pop(0))

    def _is_replayed(self, topic: str, body: Body) -> bool:
        """Whether this is a latched publisher's last message, sent again to a new subscription."""
        is_at_once = time.monotonic() - self._subscribed_at.pop(topic, -float("inf")) < _LATCHED_SECONDS
        fingerprint = hash((topic, repr(body)))
        was_answered = fingerprint in self._answered
        self._answered.append(fingerprint)
        return is_at_once and was_answered

    async def _on_text(self, topic: str, body: Body) -> None:
        if not self._is_replayed(topic, body):
            await self._relay.heard(_text(body, "data"))

    async def _on_speech(self, voice: str, topic: str, body: Body) -> None:
        speaker = self._speaker(voice)
        if final := _text(body, "final").strip():
            if not self._is_replayed(topic, body):
                await self._relay.heard(final, speaker)
            if voice not in self._audible:
                self._relay.stopped(speaker)
        elif _text(body, "incremental").strip():
            await self._relay.started(speaker)

    async def _on_is_speaking(self, voice: str, _: str, body: Body) -> None:
        """Reports only changes: some detectors repeat `false` all through the recogniser's partial guesses."""
        if body.get("data") is True:
            self._audible.add(voice)
            await self._relay.started(self._speaker(voice))
        elif voice in self._audible:
            self._audible.remove(voice)
            self._relay.stopped(self._speaker(voice))
