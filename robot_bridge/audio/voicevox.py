"""Text to speech with a VOICEVOX engine."""

import io
import json
from http.client import HTTPException
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import av

from robot_bridge.audio.engines import Tone, Unavailable
from robot_bridge.audio.pcm import Resampler
from robot_bridge.messages import SPEAKER_HERTZ
from robot_bridge.redial import cause_of

_TIMEOUT_SECONDS = 20
# The engine multiplies the logarithm of the pitch, about 5.7 for its voices, by 2 ** pitchScale.
_PITCH_SCALE_PER_SEMITONE = 0.0145
_LEAD_SECONDS = 0.03
_HERTZ = range(4000, 192_001)  # Resampling from a rate far outside takes gigabytes.
_CAUSE_CHARACTERS = 200
# The last three come of an answer that is nested too deep, or that claims an impossible length.
_FAULTS = (OSError, HTTPException, TypeError, ValueError, av.FFmpegError, RecursionError, OverflowError, MemoryError)


class Voicevox:
    def __init__(self, url: str, style: int) -> None:
        self._url = url.rstrip("/")
        self._style = style
        self._opener = build_opener(ProxyHandler({}))  # The lines quote people, so no proxy should see them.

    def __call__(self, text: str, tone: Tone) -> bytes:
        try:
            query = json.loads(self._post("audio_query", b"", text=text)) | {
                "speedScale": tone.rate,
                "pitchScale": tone.semitones * _PITCH_SCALE_PER_SEMITONE,
                "prePhonemeLength": _LEAD_SECONDS,
            }
            with av.open(io.BytesIO(self._post("synthesis", json.dumps(query).encode())), "r", "wav") as wav:
                frames = list(wav.decode(audio=0))
            if any(frame.sample_rate not in _HERTZ for frame in frames):
                raise ValueError("its sound has an impossible sample rate")
            return Resampler(SPEAKER_HERTZ)([*frames, None])
        except _FAULTS as error:
            cause = cause_of(error)[:_CAUSE_CHARACTERS]
            raise Unavailable(
                f"The VOICEVOX engine at {self._url} did not speak ({cause}). Start it, and check the settings "
                "voice.voicevox_url and voice.voicevox_style."
            ) from error

    def _post(self, path: str, body: bytes, **query: str) -> bytes:
        url = f"{self._url}/{path}?{urlencode({'speaker': self._style, **query})}"
        request = Request(url, body, {"Content-Type": "application/json"})
        with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as response:
            return response.read()
