"""This machine's microphone and loudspeaker."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, Protocol

from robot_bridge.audio.engines import Unavailable, require_extra
from robot_bridge.messages import MICROPHONE_HERTZ, SPEAKER_HERTZ, Audio, Incoming, Outgoing, Sound, Spoken, Stop

_BLOCK_SECONDS = 0.064
_ECHO_SECONDS = 0.3


class AudioLink(Protocol):
    def submit(self, message: Incoming | Audio) -> None: ...

    def __aiter__(self) -> AsyncIterator[Outgoing]: ...


def _sounddevice() -> ModuleType:
    require_extra()
    try:
        import sounddevice
    except OSError as error:
        raise Unavailable("PortAudio is missing. On Debian or Ubuntu, run: sudo apt install libportaudio2") from error
    return sounddevice


@contextmanager
def _stream(name: str, hertz: int, callback: Any = None) -> Iterator[Any]:
    """The system's default microphone or loudspeaker, not yet started."""
    library = _sounddevice()
    kind = library.RawInputStream if name == "microphone" else library.RawOutputStream
    try:
        stream = kind(hertz, round(hertz * _BLOCK_SECONDS), channels=1, dtype="int16", callback=callback)
    except library.PortAudioError as error:
        raise Unavailable(
            f"No {name} could be opened ({error}). Connect one, and make it the default in the system's sound settings."
        ) from error
    try:
        yield stream
    finally:
        stream.close()


def check_devices() -> None:
    """Raises `Unavailable` unless both devices open. Nothing is recorded or played."""
    with _stream("microphone", MICROPHONE_HERTZ), _stream("loudspeaker", SPEAKER_HERTZ):
        pass


class LocalAudio:
    """A link that plays the `Sound` passing through it, and sends what the microphone picks up."""

    def __init__(self, link: AudioLink, barge_in: bool) -> None:
        self._link = link
        self._barge_in = barge_in
        self._loop = asyncio.get_running_loop()
        self._unplayed: list[Sound] = []  # Shared with PortAudio's thread, under the lock.
        self._lock = threading.Lock()
        self._deaf_until = 0.0

    def submit(self, message: Incoming) -> None:
        self._link.submit(message)

    async def __aiter__(self) -> AsyncIterator[Outgoing]:
        async for message in self._link:
            with self._lock:
                if isinstance(message, Sound):
                    self._unplayed.append(message)
                    continue
                if isinstance(message, Stop):
                    self._unplayed = [sound for sound in self._unplayed if sound.id != message.id]
            yield message

    @contextmanager
    def opened(self) -> Iterator[None]:
        with (
            _stream("microphone", MICROPHONE_HERTZ, self._record) as microphone,
            _stream("loudspeaker", SPEAKER_HERTZ, self._play) as loudspeaker,
        ):
            microphone.start()
            loudspeaker.start()
            yield

    def _record(self, block: Any, *_: object) -> None:
        """Sends a block, or silence while the loudspeaker plays: the robot would otherwise interrupt itself."""
        is_deaf = not self._barge_in and time.monotonic() < self._deaf_until
        self._loop.call_soon_threadsafe(self._link.submit, Audio(pcm=bytes(len(block)) if is_deaf else bytes(block)))

    def _play(self, block: Any, *_: object) -> None:
        pcm = b""
        with self._lock:
            while self._unplayed and (room := len(block) - len(pcm)):
                sound = self._unplayed.pop(0)
                pcm += sound.pcm[:room]
                if len(sound.pcm) > room:
                    self._unplayed.insert(0, sound.model_copy(update={"pcm": sound.pcm[room:]}))
                elif sound.end:
                    self._loop.call_soon_threadsafe(self._link.submit, Spoken(id=sound.id))
        if pcm:
            self._deaf_until = time.monotonic() + _BLOCK_SECONDS + _ECHO_SECONDS
        block[:] = pcm.ljust(len(block), b"\0")
