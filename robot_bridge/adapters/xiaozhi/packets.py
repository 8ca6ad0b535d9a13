"""Binary messages: one Opus packet each, behind the header of the device's protocol version."""

import struct

import av

from robot_bridge.adapters.xiaozhi.playback import PACKET_MILLISECONDS
from robot_bridge.audio.pcm import Resampler, as_frame
from robot_bridge.messages import MICROPHONE_HERTZ, SPEAKER_HERTZ

_BITS_PER_SECOND = 32000
_VERSION_2, _VERSION_3 = struct.Struct(">HHIII"), struct.Struct(">BBH")


class Codec:
    def __init__(self, version: int) -> None:
        self._header = {2: _VERSION_2, 3: _VERSION_3}.get(version)
        self._decoder = av.AudioCodecContext.create("libopus", "r")
        self._decoder.layout = "mono"
        self._resampler = Resampler(MICROPHONE_HERTZ)
        self._encoder = av.AudioCodecContext.create("libopus", "w")
        self._encoder.layout, self._encoder.format, self._encoder.sample_rate = "mono", "s16", SPEAKER_HERTZ
        self._encoder.bit_rate = _BITS_PER_SECOND
        self._encoder.options = {"frame_duration": str(PACKET_MILLISECONDS), "application": "voip"}

    def decode(self, message: bytes) -> bytes:
        """Returns 16 kHz samples, or nothing for a corrupt message."""
        try:
            if header := self._header:
                message = message[header.size : header.size + header.unpack_from(message)[-1]]
            # An empty packet would tell FFmpeg that the stream is over.
            return self._resampler(self._decoder.decode(av.Packet(message))) if message else b""
        except (struct.error, av.FFmpegError):
            return b""

    def encode(self, pcm: bytes) -> bytes:
        """`pcm` is exactly one packet long."""
        [packet] = map(bytes, self._encoder.encode(as_frame(pcm, SPEAKER_HERTZ)))
        if self._header is _VERSION_2:
            return _VERSION_2.pack(2, 0, 0, 0, len(packet)) + packet
        return _VERSION_3.pack(0, 0, len(packet)) + packet if self._header else packet
