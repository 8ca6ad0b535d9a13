"""Runs rooms on the event loop: clients, timers, and work for the models."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import count
from math import inf
from typing import Protocol

from agent.alerts import Alerts
from agent.connection import Connection
from agent.room.events import (
    Client,
    Effect,
    Event,
    Left,
    Received,
    RecordingFault,
    Send,
    Stopping,
    Tick,
    Understand,
    Work,
)
from agent.room.room import Room
from agent.room.setup import Setup
from agent.workers import Workers
from robot_bridge.access import is_same_secret
from robot_bridge.messages import Alert, Command, Error, Hello, Incoming, Refused, Utterance

log = logging.getLogger(__name__)

_ROOM_NAME_CHARACTERS = 100
_STOPPING_STEP_SECONDS = 0.05


class Observer(Protocol):
    def observe(self, room: str, now: float, event: Event, effects: Sequence[Effect]) -> None:
        """Called before any of the effects reaches a client."""

    def forget(self, room: str) -> None:
        """The room is gone. A later one of that name starts afresh."""


@dataclass
class _Hosted:
    name: str
    room: Room
    used_at: float
    connections: dict[Client, Connection] = field(default_factory=dict)
    timer: asyncio.TimerHandle | None = None
    recording_fault: str | None = None  # As the room last heard it.

    @property
    def is_deserted(self) -> bool:
        return not (self.connections or self.room.waiting)


class Hub:
    """`urgency` is a quick look at a text for danger. Any at all keeps it from being refused for load."""

    def __init__(
        self,
        setup: Setup,
        workers: Workers,
        urgency: Callable[[str], float],
        operator_token: str,
        observers: Sequence[Observer] = (),
        recording_fault: Callable[[], str | None] = lambda: None,
        alerts: Alerts | None = None,
    ) -> None:
        self.alerts = alerts or Alerts(None)
        self.alerts.listeners.append(self._show_alerts)
        self._setup = setup
        self._limits = setup.settings.limits
        self._workers = workers
        self._urgency = lru_cache(1)(urgency)  # It is asked as a text arrives, and again as its work is queued.
        self._operator_token = operator_token
        self._observers = observers
        self._recording_fault = recording_fault
        self._rooms: dict[str, _Hosted] = {}
        self._clients = count(1)
        self._epoch = time.time() - time.monotonic()
        self._is_stopping = False

    def _now(self) -> float:
        """Unix time that never jumps."""
        return self._epoch + time.monotonic()

    @contextmanager
    def connect(self, room: str) -> Iterator[Connection]:
        hosted = self._open(room)
        connection = Connection(next(self._clients), partial(self._receive, hosted), self._is_urgent)
        hosted.connections[connection.client] = connection
        try:
            yield connection
        finally:
            del hosted.connections[connection.client]
            self._handle(hosted, Left(connection.client))

    async def stop(self) -> None:
        """Takes no more utterances but urgent ones, and gives each accepted one its outcome."""
        self._is_stopping, until = True, self._now() + self._limits.wait_seconds
        while any(hosted.room.waiting for hosted in self._rooms.values()) and self._now() < until:
            await asyncio.sleep(_STOPPING_STEP_SECONDS)
        for hosted in self._rooms.values():
            self._handle(hosted, Stopping())
        for alert in self.alerts.open:
            log.warning("ALERT (%s) in room %s was never acknowledged. It stays open.", alert.care, alert.room)
        await asyncio.sleep(_STOPPING_STEP_SECONDS)  # For the adapters to send all that.

    def _open(self, name: str) -> _Hosted:
        if len(name) > _ROOM_NAME_CHARACTERS or not name.isprintable():
            raise Refused("invalid_room", f"A room's name has at most {_ROOM_NAME_CHARACTERS} printable characters.")
        now = self._now()
        for hosted in list(self._rooms.values()):
            if now - hosted.used_at >= self._limits.idle_room_seconds:
                self._expire(hosted)
        if name not in self._rooms:
            if len(self._rooms) >= self._limits.rooms:
                self._make_way()
            self._rooms[name] = _Hosted(name, Room(self._setup), now)
            for command in self.alerts.kept_commands(name):
                self._handle(self._rooms[name], Received(0, command, "operator"))
        return self._rooms[name]

    def _make_way(self) -> None:
        """Otherwise one client that dials a new room each time would shut everyone else out."""
        if not (deserted := [hosted for hosted in self._rooms.values() if hosted.is_deserted]):
            raise Refused("too_many_rooms", f"The server holds at most {self._limits.rooms} rooms in use.")
        self._forget(min(deserted, key=lambda hosted: hosted.used_at))

    def _expire(self, hosted: _Hosted) -> None:
        if hosted.is_deserted and self._rooms.get(hosted.name) is hosted:
            self._forget(hosted)

    def _forget(self, hosted: _Hosted) -> None:
        del self._rooms[hosted.name]
        self.alerts.forget(hosted.name)
        for observer in self._observers:
            observer.forget(hosted.name)

    def _is_urgent(self, text: str) -> bool:
        return len(text) <= self._limits.text_characters and self._urgency(text) > 0

    def _urgency_of(self, work: Work) -> float:
        """A reply that lacks only its emoji is soon done."""
        return self._urgency(work.text) if isinstance(work, Understand) else 1.0

    def _receive(self, hosted: _Hosted, sender: Connection, message: Incoming) -> None:
        is_overloaded = is_urgent = False
        if isinstance(message, Hello):
            if message.role == "operator" and not is_same_secret(message.token, self._operator_token):
                sender.put(Error(code="unauthorized", message="The operator's token is missing or wrong."))
                return
            sender.role, message = message.role, message.model_copy(update={"token": None})
            sender.show_alerts(self.alerts.shown)
        elif isinstance(message, Command) and sender.role == "operator":
            self.alerts.run_command(hosted.name, message)
        elif isinstance(message, Utterance):
            is_overloaded = self._is_stopping or self._workers.is_overloaded(hosted.name, message.text)
            is_urgent = self._is_urgent(message.text)
        self._handle(hosted, Received(sender.client, message, sender.role, is_overloaded, is_urgent))

    def _handle(self, hosted: _Hosted, event: Event) -> None:
        if self._rooms.get(hosted.name) is not hosted:  # A timer or a job that outlived its room.
            return
        hosted.used_at = now = self._now()
        effects = hosted.room.handle(event, now)
        for observer in self._observers:
            observer.observe(hosted.name, now, event, effects)
        self._workers.set_backlog(hosted.name, hosted.room.backlog)
        for effect in effects:
            if isinstance(effect, Send):
                self._send(hosted, effect)
            elif isinstance(effect, Work):
                self._workers.submit(hosted.name, effect, partial(self._handle, hosted), self._urgency_of(effect))
        if hosted.timer:
            hosted.timer.cancel()
        if hosted.room.deadline < inf:
            hosted.timer = asyncio.get_running_loop().call_later(
                hosted.room.deadline - now, self._handle, hosted, Tick()
            )
        elif hosted.is_deserted:  # By a timer, so that its recording is finished even if nobody connects again.
            hosted.timer = asyncio.get_running_loop().call_later(self._limits.idle_room_seconds, self._expire, hosted)
        if (fault := self._recording_fault()) != hosted.recording_fault:
            hosted.recording_fault = fault
            self._handle(hosted, RecordingFault(fault))

    def _send(self, hosted: _Hosted, send: Send) -> None:
        if send.audience != "nobody":
            self.alerts.observe(hosted.name, send.message)
        if not isinstance(send.message, Alert):
            for connection in hosted.connections.values():
                if message := send.for_client(connection.client, connection.role):
                    connection.put(message)

    def _show_alerts(self) -> None:
        for hosted in self._rooms.values():
            for connection in hosted.connections.values():
                connection.show_alerts(self.alerts.shown)
