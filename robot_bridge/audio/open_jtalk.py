"""Text to speech with Open JTalk and the HTS voice "Mei" (Nagoya Institute of Technology, CC BY 3.0)."""

import numpy as np
import pyopenjtalk

from robot_bridge.audio.engines import Tone
from robot_bridge.audio.pcm import Resampler, as_frame
from robot_bridge.messages import SPEAKER_HERTZ

_PEAK = 30000
_AUDIBLE = 100
_LEAD_SECONDS = 0.03


def synthesise(text: str, tone: Tone) -> bytes:
    labels = pyopenjtalk.extract_fullcontext(text)
    if not labels:  # Nothing to pronounce, which the engine does not survive.
        return b""
    wave, hertz = pyopenjtalk.synthesize(labels, tone.rate, tone.semitones)
    # It starts with 0.3 s of silence, which would add to every reply's delay.
    wave = wave[max(0, int(np.argmax(np.abs(wave) > _AUDIBLE)) - int(_LEAD_SECONDS * hertz)) :]
    wave *= _PEAK / max(_PEAK, np.abs(wave).max())
    return Resampler(SPEAKER_HERTZ)([as_frame(wave.astype("<i2").tobytes(), hertz), None])
