"""Runs rooms on the event loop: clients, timers, and the models on worker threads."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import inf
from typing import Protocol

from agent.room.events import Client, Decorate, Effect, Event, Left, Received, Send, Tick, Understand, Work
from agent.room.room import Room
from agent.room.setup import Setup
from robot_bridge.access import is_same_secret
from robot_bridge.messages import Alert, Error, Hello, Incoming, Outgoing, Refused, Role

log = logging.getLogger(__name__)

_OUTBOX_MESSAGES = 1000
_ROOM_NAME_CHARACTERS = 100


class Observer(Protocol):
    def observe(self, room: str, now: float, event: Event, effects: Sequence[Effect]) -> None:
        """Called before any of the effects reaches a client."""


class Connection:
    """A client's link to a room."""

    def __init__(self, deliver: Callable[["Connection", Incoming], None], client: Client) -> None:
        self.client = client
        self.role: Role = "robot"
        self._deliver = deliver
        self._outbox: asyncio.Queue[Outgoing] = asyncio.Queue(_OUTBOX_MESSAGES)
        self._is_dropped = False

    def submit(self, message: Incoming) -> None:
        self._deliver(self, message)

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


@dataclass
class _Hosted:
    name: str
    room: Room
    used_at: float
    connections: dict[Client, Connection] = field(default_factory=dict)
    timer: asyncio.TimerHandle | None = None


class Hub:
    def __init__(
        self,
        setup: Setup,
        perform: Callable[[Work], Event],
        workers: Executor,
        operator_token: str,
        observers: Sequence[Observer] = (),
    ) -> None:
        self._setup = setup
        self._limits = setup.settings.limits
        self._perform = perform
        self._workers = workers
        self._operator_token = operator_token
        self._observers = observers
        self._rooms: dict[str, _Hosted] = {}
        self._clients = count(1)
        self._epoch = time.time() - time.monotonic()

    def _now(self) -> float:
        """Unix time that never jumps."""
        return self._epoch + time.monotonic()

    @contextmanager
    def connect(self, room: str) -> Iterator[Connection]:
        hosted = self._open(room)
        connection = Connection(lambda sender, message: self._receive(hosted, sender, message), next(self._clients))
        hosted.connections[connection.client] = connection
        try:
            yield connection
        finally:
            del hosted.connections[connection.client]
            self._handle(hosted, Left(connection.client))

    def _open(self, name: str) -> _Hosted:
        if len(name) > _ROOM_NAME_CHARACTERS or not name.isprintable():
            raise Refused("invalid_room", f"A room's name has at most {_ROOM_NAME_CHARACTERS} printable characters.")
        now = self._now()
        self._rooms = {
            name: hosted
            for name, hosted in self._rooms.items()
            if hosted.connections or hosted.room.has_alerts or now - hosted.used_at < self._limits.idle_room_seconds
        }
        if name not in self._rooms:
            if len(self._rooms) >= self._limits.rooms:
                raise Refused("too_many_rooms", f"The server holds at most {self._limits.rooms} rooms.")
            self._rooms[name] = _Hosted(name, Room(self._setup), now)
        return self._rooms[name]

    def _receive(self, hosted: _Hosted, sender: Connection, message: Incoming) -> None:
        if isinstance(message, Hello):
            if message.role == "operator" and not is_same_secret(message.token, self._operator_token):
                sender.put(Error(code="unauthorized", message="The operator's token is missing or wrong."))
                return
            sender.role, message = message.role, message.model_copy(update={"token": None})
        self._handle(hosted, Received(sender.client, message, sender.role))

    def _handle(self, hosted: _Hosted, event: Event) -> None:
        hosted.used_at = now = self._now()
        effects = hosted.room.handle(event, now)
        for observer in self._observers:
            observer.observe(hosted.name, now, event, effects)
        loop = asyncio.get_running_loop()
        for effect in effects:
            if isinstance(effect, Send):
                self._send(hosted, effect)
            elif isinstance(effect, Understand | Decorate):
                result = loop.run_in_executor(self._workers, self._perform, effect)
                result.add_done_callback(partial(self._on_result, hosted))
        if hosted.timer:
            hosted.timer.cancel()
        if hosted.room.deadline < inf:
            hosted.timer = loop.call_later(hosted.room.deadline - now, self._handle, hosted, Tick())

    def _on_result(self, hosted: _Hosted, result: asyncio.Future[Event]) -> None:
        if not result.cancelled():
            self._handle(hosted, result.result())

    def _send(self, hosted: _Hosted, send: Send) -> None:
        for connection in hosted.connections.values():
            if message := send.for_client(connection.client, connection.role):
                connection.put(message)
        is_watched = any(connection.role == "operator" for connection in hosted.connections.values())
        if isinstance(send.message, Alert) and not is_watched:
            log.warning("ALERT (%s) in room %s, and no operator is connected.", send.message.care, hosted.name)
