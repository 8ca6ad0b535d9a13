"""A room on a virtual clock, for scenarios and replay: a long talk runs at once, and always the same."""

import heapq
from collections.abc import Callable, Sequence
from itertools import count

from agent.room.events import Decorate, Effect, Event, Received, Send, Tick, Understand, Work
from agent.room.room import Room
from agent.room.setup import Setup
from robot_bridge.messages import Incoming, Reply, Role

Watcher = Callable[[float, Event, Sequence[Effect]], None]


class VirtualRoom:
    """Each piece of work takes `work_seconds`. `log` holds every effect with its time."""

    def __init__(
        self,
        setup: Setup,
        perform: Callable[[Work], Event],
        start: float,
        work_seconds: float = 0.0,
        watcher: Watcher | None = None,
    ) -> None:
        self.now = start
        self.log: list[tuple[float, Effect]] = []
        self.last_reply: tuple[float, Reply] | None = None
        self._room = Room(setup)
        self._perform = perform
        self._work_seconds = work_seconds
        self._watcher = watcher
        self._results: list[tuple[float, int, Event]] = []
        self._order = count()

    def send(self, message: Incoming, client: int = 0, role: Role = "robot") -> None:
        self.handle(Received(client, message, role))
        self.wait_until(self.now)

    def handle(self, event: Event) -> None:
        effects = self._room.handle(event, self.now)
        self.log += [(self.now, effect) for effect in effects]
        if self._watcher:
            self._watcher(self.now, event, effects)
        for effect in effects:
            if isinstance(effect, Understand | Decorate):
                heapq.heappush(self._results, (self.now + self._work_seconds, next(self._order), self._perform(effect)))
            elif isinstance(effect, Send) and isinstance(effect.message, Reply):
                self.last_reply = self.now, effect.message

    @property
    def next_at(self) -> float:
        """When something next happens by itself."""
        return min(self._results[0][0], self._room.deadline) if self._results else self._room.deadline

    def wait_until(self, time: float) -> None:
        while self.next_at <= time:
            self.now = self.next_at
            is_result = self._results and self._results[0][0] == self.now
            self.handle(heapq.heappop(self._results)[2] if is_result else Tick())
        self.now = max(self.now, time)
