"""Runs rooms on the event loop: clients, clocks and jobs."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import inf
from typing import Protocol

from agent.alerts import Alerts
from agent.memories import Memories
from agent.room.interface import (
    Client,
    Effect,
    Emergency,
    Input,
    Job,
    Keep,
    Left,
    Received,
    RecordingFault,
    Remembered,
    Send,
    Stopping,
    Tick,
)
from agent.room.room import Room
from agent.room.setup import Setup
from agent.runtime.connection import Connection
from agent.runtime.workers import Workers
from robot_bridge.access import is_same_secret
from robot_bridge.messages import Alert, Command, Error, Hello, Incoming, Refused, Utterance

log = logging.getLogger(__name__)

_ROOM_NAME_CHARACTERS = 100
_STOPPING_STEP_SECONDS = 0.05


class Observer(Protocol):
    def observe(self, room: str, effects: Sequence[Effect]) -> None:
        """Called before any of the effects reaches a client."""

    def forget(self, room: str) -> None:
        """The room is gone. A later one of that name starts afresh."""


@dataclass
class _Hosted:
    name: str
    room: Room
    used_at: float = 0.0
    epoch: float = -inf  # The room's time at 0 on the monotonic clock.
    connections: dict[Client, Connection] = field(default_factory=dict)
    timer: asyncio.TimerHandle | None = None

    @property
    def is_deserted(self) -> bool:
        return not self.connections and self.room.is_idle


class RoomHost:
    """Holds the server's rooms. `urgency` glances at a text for danger; above 0, it is not refused for load."""

    def __init__(
        self,
        setup: Setup,
        workers: Workers,
        urgency: Callable[[str], float],
        operator_token: str,
        observers: Sequence[Observer] = (),
        recording_fault: Callable[[], str | None] = lambda: None,
        alerts: Alerts | None = None,
        memories: Memories | None = None,
    ) -> None:
        self._memories = memories
        self.alerts = alerts or Alerts(None)
        self.alerts.listeners.append(self._show_alerts)
        self._setup = setup
        self._limits = setup.settings.limits
        self._workers = workers
        self._urgency = urgency
        self._operator_token = operator_token
        self._observers = observers
        self._recording_fault = recording_fault
        self._rooms: dict[str, _Hosted] = {}
        self._clients = count(1)
        self._is_stopping = False

    @contextmanager
    def connect(self, room: str, kind: type[Connection] = Connection) -> Iterator[Connection]:
        hosted = self._open(room)
        connection = kind(next(self._clients), partial(self._receive, hosted), self._urgency_of)
        hosted.connections[connection.client] = connection
        try:
            yield connection
        finally:
            del hosted.connections[connection.client]
            self._handle(hosted, Left(connection.client))

    async def stop(self) -> None:
        """Takes no more utterances but urgent ones, and gives each accepted one its outcome."""
        self._is_stopping, until = True, time.monotonic() + self._limits.wait_seconds
        while any(hosted.room.waiting for hosted in self._rooms.values()) and time.monotonic() < until:
            await asyncio.sleep(_STOPPING_STEP_SECONDS)
        for hosted in self._rooms.values():
            self._handle(hosted, Stopping())
        for alert in self.alerts.open:
            log.warning("ALERT (%s) in room %s was never acknowledged. It stays open.", alert.care, alert.room)
        await asyncio.sleep(_STOPPING_STEP_SECONDS)  # For the adapters to send all that.

    def _open(self, name: str) -> _Hosted:
        if len(name) > _ROOM_NAME_CHARACTERS or not name.isprintable():
            raise Refused("invalid_room", f"A room's name has at most {_ROOM_NAME_CHARACTERS} printable characters.")
        now = time.monotonic()
        for hosted in list(self._rooms.values()):
            if now - hosted.used_at >= self._limits.idle_room_seconds:
                self._expire(hosted)
        if name not in self._rooms:
            if len(self._rooms) >= self._limits.rooms:
                self._evict_idle_room()
            self._rooms[name] = _Hosted(name, Room(self._setup), now)
            for command in self.alerts.kept_commands(name):
                self._handle(self._rooms[name], Received(0, command, "operator"))
            self._tell_emergencies([self._rooms[name]])
        return self._rooms[name]

    def _evict_idle_room(self) -> None:
        """Drops the room that has stood empty longest, so that a client that dials new rooms shuts nobody out."""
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

    def _urgency_of(self, text: str) -> float:
        """Of a text that is too long, only the end is glanced at, since this runs on the event loop."""
        return self._urgency(text[-self._limits.text_characters :])

    def _receive(self, hosted: _Hosted, sender: Connection, message: Incoming, refusal: Error | None) -> None:
        is_overloaded, urgency = False, 0.0
        if isinstance(message, Hello):
            if message.role == "operator" and not is_same_secret(message.token, self._operator_token):
                sender.put(Error(code="unauthorized", message="The operator's token is missing or wrong."))
                return
            sender.role = message.role
            sender.show_alerts(self.alerts.shown)
        elif isinstance(message, Command) and sender.role == "operator":
            self.alerts.run_command(hosted.name, message)
        elif isinstance(message, Utterance):
            is_overloaded = self._is_stopping or self._workers.is_overloaded(hosted.name, message.text)
            urgency = self._urgency_of(message.text)
        self._handle(hosted, Received(sender.client, message, sender.role, is_overloaded, urgency, refusal=refusal))
        if self._memories and isinstance(message, Utterance | Command) and message.speaker:
            self._handle(hosted, Remembered(message.speaker, self._memories.of(message.speaker)))

    def _handle(self, hosted: _Hosted, given: Input) -> None:
        if self._rooms.get(hosted.name) is not hosted:  # A timer or a job that outlived its room.
            return
        room, loop, wall_time, hosted.used_at = hosted.room, asyncio.get_running_loop(), time.time(), time.monotonic()
        if not room.waiting:  # The room's time catches up after a suspend, but never goes back or times a turn out.
            hosted.epoch = max(hosted.epoch, wall_time - hosted.used_at)
        now = hosted.epoch + hosted.used_at
        effects = room.handle(given, now, wall_time)
        for observer in self._observers:
            observer.observe(hosted.name, effects)
        self._workers.set_backlog(hosted.name, room.backlog)
        for effect in effects:
            if isinstance(effect, Send):
                self._send(hosted, effect)
            elif isinstance(effect, Job):
                self._workers.submit(hosted.name, effect, partial(self._handle, hosted))
            elif isinstance(effect, Keep) and self._memories:
                self._memories.change(effect.name, effect.before, effect.after)
        if hosted.timer:
            hosted.timer.cancel()
        if room.deadline < inf:
            hosted.timer = loop.call_later(room.deadline - now, self._handle, hosted, Tick())
        elif hosted.is_deserted:  # By a timer, so that its recording is finished even if nobody connects again.
            hosted.timer = loop.call_later(self._limits.idle_room_seconds, self._expire, hosted)
        if (fault := self._recording_fault()) != room.recording_fault:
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
        asyncio.get_running_loop().call_soon(self._tell_emergencies, self._rooms.values())  # A room may be in mid-step.

    def _tell_emergencies(self, rooms: Iterable[_Hosted]) -> None:
        names = {alert.room for alert in self.alerts.open if alert.care == "emergency"}
        for hosted in rooms:
            if hosted.room.has_emergency != (hosted.name in names):
                if hosted.room.has_emergency:  # For the recording: the console may have been in another room.
                    self._handle(hosted, Received(0, Command(action="acknowledge"), "operator"))
                self._handle(hosted, Emergency(hosted.name in names))
