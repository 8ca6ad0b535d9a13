"""A client's link to a room."""

import asyncio
from collections.abc import AsyncIterator, Callable

from agent.room.events import Client
from robot_bridge.messages import Error, Incoming, Outgoing, Role

_OUTBOX_MESSAGES = 1000


class Connection:
    def __init__(
        self, client: Client, deliver: Callable[["Connection", Incoming], None], is_urgent: Callable[[str], bool]
    ) -> None:
        self.client = client
        self.role: Role = "robot"
        self._deliver = deliver
        self._is_urgent = is_urgent
        self._outbox: asyncio.Queue[Outgoing] = asyncio.Queue(_OUTBOX_MESSAGES)
        self._is_dropped = False

    def submit(self, message: Incoming) -> None:
        self._deliver(self, message)

    def is_urgent(self, text: str) -> bool:
        return self._is_urgent(text)

    def refuse(self, error: Error) -> None:
        self.put(error)

    def put(self, message: Outgoing) -> None:
        """A client that never reads is dropped, so that it cannot fill the memory."""
        if self._outbox.full():
            self._is_dropped = True
        else:
            self._outbox.put_nowait(message)

    async def __aiter__(self) -> AsyncIterator[Outgoing]:
        while not self._is_dropped:
            yield await self._outbox.get()
