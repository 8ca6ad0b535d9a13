"""Sends a line's sound no sooner and no faster than the device can take it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from robot_bridge.messages import SPEAKER_HERTZ, Sound

PACKET_MILLISECONDS = 60
_PACKET_SECONDS = PACKET_MILLISECONDS / 1000
_PACKET_BYTES = 2 * SPEAKER_HERTZ * PACKET_MILLISECONDS // 1000
_START_SECONDS = 0.1  # The device drops what arrives before it has entered its speaking state.
_AHEAD_SECONDS = 5 * _PACKET_SECONDS  # It queues 40 packets and drops the rest; a few ride out a Wi-Fi hiccup.
_DRAIN_SECONDS = 2 * _PACKET_SECONDS


async def _packets(sounds: asyncio.Queue[Sound]) -> AsyncIterator[bytes]:
    pcm, is_over = b"", False
    while not is_over:
        sound = await sounds.get()
        pcm, is_over = pcm + sound.pcm, sound.end
        while len(pcm) >= _PACKET_BYTES or (pcm and is_over):
            yield pcm[:_PACKET_BYTES].ljust(_PACKET_BYTES, b"\0")
            pcm = pcm[_PACKET_BYTES:]


async def play(sounds: asyncio.Queue[Sound], send: Callable[[bytes], Awaitable[None]]) -> bool:
    """Call it just after `tts start`. Waits until the device has played it all, and returns whether there was sound."""
    now = asyncio.get_running_loop().time
    await asyncio.sleep(_START_SECONDS)
    played_at = 0.0
    async for pcm in _packets(sounds):
        played_at = max(played_at, now()) + _PACKET_SECONDS
        await asyncio.sleep(played_at - _AHEAD_SECONDS - now())
        await send(pcm)
    await asyncio.sleep(played_at + _DRAIN_SECONDS - now())
    return played_at > 0
