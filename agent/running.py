"""The agent, put together. The server and the terminal both start it here."""

import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from agent.config import Settings
from agent.hub import Hub
from agent.metrics import Metrics
from agent.recording.recorder import recording
from agent.room.setup import Setup
from agent.work import load_models, perform
from models.served import Models


class Agent(NamedTuple):
    hub: Hub
    operator_token: str
    metrics: Metrics


@contextmanager
def running_agent(settings: Settings, models: Models | None = None) -> Iterator[Agent]:
    setup = Setup.load(settings)
    models = models or load_models(settings)
    operator_token = settings.server.operator_token or secrets.token_urlsafe(16)
    workers = ThreadPoolExecutor(models.workers, "kikite-model")
    try:
        with recording(setup) as observers:
            metrics = Metrics()
            hub = Hub(setup, partial(perform, models), workers, operator_token, [*observers, metrics])
            yield Agent(hub, operator_token, metrics)
    finally:
        workers.shutdown(cancel_futures=True)
