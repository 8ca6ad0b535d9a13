"""rosbridge's protocol, version 2, from the client's side."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from pydantic import BaseModel, JsonValue, ValidationError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

_PATIENCE_SECONDS = 10  # A robot that loses power closes nothing: only a ping without an answer shows it.
_FRAME_CHARACTERS = 1 << 18


class Frame(BaseModel):
    """The members that we read, of any operation."""

    op: str
    id: str | int | None = None
    topic: str = ""
    msg: dict[str, JsonValue] = {}
    result: bool = False
    status: int | None = None
    values: JsonValue = None


class Bridge:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    async def send(self, op: str, **members: Any) -> None:
        with suppress(ConnectionClosed):  # The reader meets it too, after the frames that are still unread.
            await self._socket.send(json.dumps({"op": op, **members}))

    async def __aiter__(self) -> AsyncIterator[Frame]:
        """Skips what is malformed. It ends, or raises `ConnectionClosed`, with the connection."""
        async for text in self._socket:
            await asyncio.sleep(0)  # Frames that are already buffered would never yield to other clients.
            if frame := parse_frame(text):
                yield frame


def parse_frame(text: str | bytes) -> Frame | None:
    try:
        return Frame.model_validate_json(text) if len(text) <= _FRAME_CHARACTERS else None
    except ValidationError:
        return None


@asynccontextmanager
async def dial(url: str) -> AsyncIterator[Bridge]:
    async with connect(
        url,
        proxy=None,
        compression=None,
        open_timeout=_PATIENCE_SECONDS,
        ping_interval=_PATIENCE_SECONDS,
        ping_timeout=_PATIENCE_SECONDS,
        close_timeout=1,
    ) as socket:
        yield Bridge(socket)
