"""Mono 16-bit samples in and out of FFmpeg's frames."""

from collections.abc import Iterable

import av
import numpy as np


def as_frame(pcm: bytes, hertz: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2")[None], format="s16", layout="mono")
    frame.sample_rate = hertz
    return frame


class Resampler:
    """For one stream. It holds a few samples back until it is given None."""

    def __init__(self, hertz: int) -> None:
        self._resampler = av.AudioResampler(format="s16", layout="mono", rate=hertz)

    def __call__(self, frames: Iterable[av.AudioFrame | None]) -> bytes:
        return b"".join(out.to_ndarray().tobytes() for frame in frames for out in self._resampler.resample(frame))
