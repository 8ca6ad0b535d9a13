"""The server: every adapter's routes on one port."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from agent.config import ServerSettings, Settings
from agent.robots import dialling_adapters
from agent.running import Agent, running_agent
from agent.web.pages import Pages, announce
from models.errors import KikiteError
from robot_bridge.access import Access, is_loopback
from robot_bridge.adapter import Adapter
from robot_bridge.websocket import WebsocketAdapter

log = logging.getLogger(__name__)

# uvicorn closes the socket without a word above its own limit, so ours is checked first.
_SOCKET_FRAME_BYTES = 1 << 20


def build_app(settings: Settings, agent: Agent) -> Starlette:
    access = Access(settings.server.token, agent.operator_token, settings.server.host_names)
    limits = settings.limits
    adapters: Sequence[Adapter] = [
        WebsocketAdapter(agent.hub, access, limits.frame_bytes, limits.messages_per_second),
        *dialling_adapters(settings.robots, agent.hub),
        Pages(settings, access),
    ]

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(adapter.run()) for adapter in adapters]
        yield
        for task in tasks:
            task.cancel()

    health = Route("/health", lambda _: JSONResponse({"status": "ok"}))
    return Starlette(routes=[health, *(route for a in adapters for route in a.routes())], lifespan=lifespan)


def build_server(settings: Settings, agent: Agent) -> uvicorn.Server:
    config = uvicorn.Config(
        build_app(settings, agent),
        ws="websockets-sansio",
        ws_max_size=max(_SOCKET_FRAME_BYTES, 2 * settings.limits.frame_bytes),
        proxy_headers=False,
        log_level="warning",  # Below this it would log addresses with their tokens.
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def _bind(settings: ServerSettings) -> socket.socket:
    if not is_loopback(settings.host) and not settings.token:
        raise KikiteError(
            f"Other machines could reach {settings.host}, so set `server.token` in the config file first."
        )
    try:
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise KikiteError(
            f"Cannot listen on {settings.host} port {settings.port}: {cause}. Choose another with --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(settings: Settings) -> None:
    """The port is taken first, so that a clash is reported at once; it answers when the models are warm."""
    with _bind(settings.server) as listener, running_agent(settings) as agent:
        host = f"[{settings.server.host}]" if ":" in settings.server.host else settings.server.host
        authority = f"{host}:{listener.getsockname()[1]}"
        log.info("Listening on ws://%s/ws", authority)
        announce(f"http://{authority}", settings, agent.operator_token)
        build_server(settings, agent).run([listener])
