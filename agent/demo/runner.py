"""Runs the demo, in the terminal or on the stage."""

import asyncio
import logging
import socket
import webbrowser
from pathlib import Path
from threading import Thread
from typing import cast

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from agent.demo.people import ScriptedPeople
from agent.demo.script import GROUP_FILE, SCRIPT_FILE, Script
from agent.running import Agent, running_agent
from agent.server.app import build_server
from agent.server.invitation import page_address
from agent.settings import RecordingSettings, Settings, TurnSettings
from models.served import Models
from robot_bridge.tasks import until_one_ends

log = logging.getLogger(__name__)

ROOM = "demo"
_PATIENCE_LULLS = 4
_SLOW_MODEL_SECONDS = 10.0


def demo_settings(own: Settings, speed: float, recordings: Path) -> Settings:
    """The user's robot, skills and models, but never their server, group, recordings or real robots."""
    usual = TurnSettings()
    timers = {name: seconds / speed for name, seconds in usual if name.endswith("_seconds")}
    timers["stale_seconds"] = usual.stale_seconds / min(speed, 1)  # The models are no faster at a higher speed.
    return Settings(
        robot=own.robot,
        seed=own.seed,
        skills=own.skills,
        emoji=own.emoji,
        models=own.models,
        group=GROUP_FILE,
        turns=usual.model_copy(update=timers),
        recording=RecordingSettings(enabled=True, folder=recordings),
    )


class Demo:
    def __init__(self, settings: Settings, speed: float) -> None:
        self._settings = settings
        self._speed = speed
        self._script = Script.load(SCRIPT_FILE)

    def run(self, in_browser: bool, models: Models | None = None) -> None:
        with running_agent(self._settings, models, stores=False) as agent:
            asyncio.run(self._on_stage(agent) if in_browser else self._talk(agent))

    async def _talk(self, agent: Agent) -> None:
        patience = _PATIENCE_LULLS * self._settings.turns.lull_seconds + _SLOW_MODEL_SECONDS
        with agent.host.connect(ROOM) as link:
            await ScriptedPeople(self._script, link, self._speed, patience).run()

    async def _on_stage(self, agent: Agent) -> None:
        server, is_watched = build_server(self._settings, agent), asyncio.Event()

        async def start(_: Request) -> JSONResponse:
            is_watched.set()
            return JSONResponse(self._script.glosses)

        async def talk_when_watched() -> None:
            await is_watched.wait()
            await self._talk(agent)

        cast(Starlette, server.config.app).routes.append(Route("/demo/start", start, methods=["POST"]))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = page_address(f"http://127.0.0.1:{listener.getsockname()[1]}", "stage", ROOM) + "&demo"
            log.info("The talk begins when this page is open: %s", address)
            # On a thread, since `webbrowser` waits for some browsers to be closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            serving = asyncio.create_task(server.serve([listener]))
            try:
                await until_one_ends(talk_when_watched(), _end_of(serving))
            finally:
                server.should_exit = True
                await serving


async def _end_of(task: asyncio.Task[None]) -> None:
    """Waits without cancelling the task when this is cancelled."""
    await asyncio.wait([task])
