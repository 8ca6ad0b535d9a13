"""The adapter for Kikite's own protocol, at `/ws?room=NAME`."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from starlette.routing import BaseRoute, WebSocketRoute
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from robot_bridge.access import Access
from robot_bridge.adapter import DEFAULT_ROOM, Adapter
from robot_bridge.audio.link import VoicedHost, VoicedLink
from robot_bridge.frames import TooLarge, parse_incoming
from robot_bridge.messages import Audio, Hello, Incoming, Refused, Utterance
from robot_bridge.rate_limit import RateLimit
from robot_bridge.tasks import until_one_ends

HELLO_SECONDS = 5
POLICY_VIOLATION = 1008
# Times the work on sound and on refused frames, so that a flood takes only a small share of the event loop.
_PAUSE_FOR_WORK = 10
_SHORTEST_PAUSE_SECONDS = 0.01


async def send_unless_gone(sending: Awaitable[None]) -> None:
    """Leaves it to the socket's reader to notice that the peer has gone: a cry may be among the frames still unread."""
    with suppress(WebSocketDisconnect, WebSocketDisconnected):
        await sending


class WebsocketAdapter(Adapter):
    def __init__(self, host: VoicedHost, access: Access, frame_bytes: int, messages_per_second: int) -> None:
        self._host = host
        self._access = access
        self._frame_bytes = frame_bytes
        self._messages_per_second = messages_per_second

    def routes(self) -> Sequence[BaseRoute]:
        return [WebSocketRoute("/ws", self._serve)]

    async def _serve(self, socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, WebSocketDisconnected):
            try:
                self._access.check_origin(socket)
            except Refused:
                await socket.close(POLICY_VIOLATION)  # Before the handshake, this is HTTP 403.
                return
            await socket.accept()
            room = socket.query_params.get("room") or DEFAULT_ROOM
            try:
                hello = None if self._access.admits(socket, room=room) else await self._hello_with_token(socket, room)
                async with self._host.connect(room) as link:
                    if hello:
                        link.submit(hello)
                    await until_one_ends(self._listen(socket, link), self._forward(socket, link))
            except Refused as refused:
                await socket.send_text(refused.error.model_dump_json())
                await socket.close(POLICY_VIOLATION)

    async def _hello_with_token(self, socket: WebSocket, room: str) -> Hello:
        with suppress(TimeoutError, Refused):
            first = self._parse(await asyncio.wait_for(socket.receive(), HELLO_SECONDS))
            if isinstance(first, Hello) and self._access.admits(socket, first.token, room):
                return first
        raise Refused("unauthorized", "This connection needs the server's token: add ?token=… or send it in `hello`.")

    def _parse(self, frame: Message) -> Incoming | Audio:
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if frame.get("text") is None:
            raise Refused("invalid_message", "Send JSON in a text frame, not a binary one.")
        return parse_incoming(frame["text"], self._frame_bytes)

    async def _listen(self, socket: WebSocket, link: VoicedLink) -> None:
        limit, pause = RateLimit(self._messages_per_second), 0.0
        while True:
            frame, started = await socket.receive(), time.thread_time()
            try:
                message = self._parse(frame)
                is_sound = isinstance(message, Audio)  # Any of it may be a cry, so it is slowed and not refused.
                if not (is_sound or limit.allows()):
                    if not (isinstance(message, Utterance) and link.is_urgent(message.text)):
                        why = f"A connection may send {limit.per_second} messages a second."
                        raise Refused("rate_limited", why, getattr(message, "id", None))
                    await limit.wait()
                link.submit(message)
                is_slowed = is_sound
            except Refused as refused:
                unread = refused.utterance if isinstance(refused, TooLarge) else None
                is_read = unread and (limit.allows() or link.is_urgent(unread.text))
                link.refuse(refused.error, unread if is_read else None)
                is_slowed = True
            if is_slowed:
                pause += _PAUSE_FOR_WORK * (time.thread_time() - started)
            # Even with no pause: frames that are already buffered would never yield to other clients.
            slept = pause if pause >= _SHORTEST_PAUSE_SECONDS else 0
            await asyncio.sleep(slept)
            pause -= slept

    async def _forward(self, socket: WebSocket, link: VoicedLink) -> None:
        async for message in link:
            await send_unless_gone(socket.send_text(message.model_dump_json()))
