from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agent.hub import Observer
from agent.room.setup import Setup


@contextmanager
def recording(setup: Setup) -> Iterator[Sequence[Observer]]:
    yield ()
