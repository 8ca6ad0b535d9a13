"""Reconnects an outgoing connection, with a growing pause."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from websockets.exceptions import WebSocketException

from robot_bridge.messages import Refused

log = logging.getLogger(__name__)

_FIRST_SECONDS, _LONGEST_SECONDS = 0.5, 15.0


def cause_of(error: Exception) -> str:
    """Describes the error in one printable line, so that a peer's words cannot forge a line of the log."""
    text = "".join(filter(str.isprintable, str(error)))
    return text or ("no answer" if isinstance(error, TimeoutError) else type(error).__name__)


async def keep_dialling(
    call: Callable[[], Awaitable[None]],
    name: str,
    wait: Callable[[float], Awaitable[None]] = asyncio.sleep,
    clock: Callable[[], float] = time.monotonic,
) -> None:
    """Runs `call` again whenever it ends. The pause doubles until a call lasts, which prevents a tight loop."""
    pause, last_cause = _FIRST_SECONDS, None
    while True:
        began, unexpected = clock(), None
        try:
            await call()
            cause = "the connection ended"
        except Exception as error:  # Whatever one call met, the robot must come back.
            cause = cause_of(error)
            unexpected = None if isinstance(error, OSError | WebSocketException | Refused) else error
        if clock() - began > _LONGEST_SECONDS:
            pause, last_cause = _FIRST_SECONDS, None
        if cause != last_cause:  # A robot that is off for the night is one line in the log.
            log.warning("%s: %s. Trying again until it answers.", name, cause.rstrip("."), exc_info=unexpected)
        await wait(pause)
        pause, last_cause = min(2 * pause, _LONGEST_SECONDS), cause
