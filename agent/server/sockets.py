"""uvicorn's protocols, with time-outs for two kinds of peer that it would wait on for ever.

uvicorn has no setting for either, and an ASGI app can neither see such a connection nor abort it.
"""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

# How long a peer may take to send its first request, to answer a ping, or to go on reading.
PATIENCE_SECONDS = 20.0


class Http(H11Protocol):
    """Drops a peer that connects and never finishes a request."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(PATIENCE_SECONDS, self._drop_if_silent)

    def _drop_if_silent(self) -> None:
        if self in self.connections and not self.cycle:  # One that became a websocket has left `connections`.
            self.transport.abort()


class Websocket(WebSocketsSansIOProtocol):
    """Drops a peer that has stopped reading: closing politely would wait for it to read the rest."""

    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(PATIENCE_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
