"""A link to a room on a running server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from robot_bridge.frames import parse_outgoing
from robot_bridge.messages import Audio, Incoming, Outgoing, Refused


class RemoteLink:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._unsent: asyncio.Queue[Incoming | Audio] = asyncio.Queue()

    def submit(self, message: Incoming | Audio) -> None:
        self._unsent.put_nowait(message)

    async def send_all(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._socket.send((await self._unsent.get()).model_dump_json())

    async def __aiter__(self) -> AsyncIterator[Outgoing]:
        with suppress(ConnectionClosed):
            async for frame in self._socket:
                try:
                    message = parse_outgoing(frame)
                except Refused as refused:  # Not skipped, since a pipe may be waiting for this very answer.
                    why = f"The server sent a message that this Kikite cannot read. {refused}"
                    message = refused.error.model_copy(update={"message": why})
                if message:
                    yield message


@asynccontextmanager
async def connect_to(url: str) -> AsyncIterator[RemoteLink]:
    try:
        socket = await connect(url, proxy=None)
    except (OSError, ValueError, WebSocketException) as error:
        raise ConnectionError(
            f"Could not connect to {url.partition('?')[0]} ({error}). Is `kikite serve` running there? "
            "The address looks like ws://127.0.0.1:8765/ws"
        ) from error
    async with socket:
        link = RemoteLink(socket)
        sender = asyncio.create_task(link.send_all())
        try:
            yield link
        finally:
            sender.cancel()
