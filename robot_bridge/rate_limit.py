"""Limits the rate of one connection's messages."""

import asyncio
import time


class RateLimit:
    """A token bucket that holds one second's worth."""

    def __init__(self, per_second: int) -> None:
        self.per_second = per_second
        self._tokens, self._at = float(per_second), time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._tokens, self._at = min(self.per_second, self._tokens + (now - self._at) * self.per_second), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    async def wait(self) -> None:
        """Waits until a message is allowed, for one that must not be dropped."""
        while not self.allows():
            await asyncio.sleep(1 / self.per_second)
