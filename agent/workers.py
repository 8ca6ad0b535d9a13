"""Shares the model threads among the rooms, and knows how long a new utterance would wait for them."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from heapq import nlargest
from itertools import count
from queue import PriorityQueue
from typing import NamedTuple

from agent.room.events import Event, Understand, Work

# A text costs the models as much as this many more characters would.
_OVERHEAD_CHARACTERS = 50
_FIRST_SECONDS_A_CHARACTER = 0.0003
_NEWEST_SHARE = 0.05


class _Job(NamedTuple):
    due_at: float
    number: int
    work: Work
    done: Callable[[Event], object]
    loop: asyncio.AbstractEventLoop


class _Backlog(NamedTuple):
    """What a room's next text costs, and all of them."""

    first: int = 0
    total: int = 0


def _cost(texts: Sequence[str]) -> int:
    return sum(len(text) + _OVERHEAD_CHARACTERS for text in texts)


class Workers:
    """Use it on the event loop's thread. `perform` blocks, and never raises."""

    def __init__(self, perform: Callable[[Work], Event], threads: int, wait_seconds: float) -> None:
        self._perform = perform
        self._threads = threads
        self._wait_seconds = wait_seconds
        self._pool = ThreadPoolExecutor(threads, "kikite-model")
        self._jobs: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = count()
        self._backlogs: dict[str, _Backlog] = {}
        self._seconds_a_character = _FIRST_SECONDS_A_CHARACTER

    def set_backlog(self, room: str, texts: Sequence[str]) -> None:
        """The room's texts that are still to be understood."""
        if texts:
            self._backlogs[room] = _Backlog(_cost(texts[:1]), _cost(texts))
        else:
            self._backlogs.pop(room, None)

    def is_overloaded(self, room: str, text: str) -> bool:
        """Whether the text would wait too long. Rooms take turns, so a longer backlog elsewhere counts only in part."""
        own = self._backlogs.get(room, _Backlog()).total
        reach = own + _cost([text])
        ahead = [max(first, min(total, reach)) for first, total in self._backlogs.values()]
        shared = (sum(ahead) - sum(nlargest(self._threads - 1, ahead))) / self._threads  # One free thread is enough.
        return max(own, shared) * self._seconds_a_character > self._wait_seconds

    def submit(self, room: str, work: Work, done: Callable[[Event], object], urgency: float = 0) -> None:
        """`urgency`, up to 1, gives a head start, and a room with a backlog comes last.

        The order is one of times, so that no job waits for ever.
        """
        due_at = time.monotonic() + self._backlogs.get(room, _Backlog()).total * self._seconds_a_character
        due_at -= 2 * self._wait_seconds * urgency
        self._jobs.put(_Job(due_at, next(self._numbers), work, done, asyncio.get_running_loop()))
        self._pool.submit(self._do_first)

    def _do_first(self) -> None:
        job, started_at = self._jobs.get(), time.monotonic()
        result = self._perform(job.work)
        if isinstance(job.work, Understand):
            measured = (time.monotonic() - started_at) / _cost([job.work.text])
            # One stall, as when the machine wakes from sleep, says little about its speed.
            measured = min(measured, 4 * self._seconds_a_character)
            self._seconds_a_character += _NEWEST_SHARE * (measured - self._seconds_a_character)
        with suppress(RuntimeError):  # The loop has ended.
            job.loop.call_soon_threadsafe(job.done, result)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
