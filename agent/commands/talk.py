"""`kikite chat` and `kikite serve`."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from agent.commands.options import Config, GroupFile, Record, settings_from

if TYPE_CHECKING:
    from agent.running import Agent


def chat(
    context: typer.Context,
    url: Annotated[str | None, typer.Option(help="A running server, as ws://127.0.0.1:8765/ws?room=NAME")] = None,
    record: Record = None,
    group: GroupFile = None,
    config: Config = None,
) -> None:
    """Talk with the simulated robot."""
    if url:
        asyncio.run(_chat_with_server(url))
        return
    from agent.running import running_agent

    with running_agent(settings_from(context, config, record, group)) as agent:
        asyncio.run(_chat_here(agent))


async def _chat_with_server(url: str) -> None:
    from robot_bridge.console import ConsoleAdapter
    from robot_bridge.remote import connect_to

    async with connect_to(url) as link:
        await ConsoleAdapter(link).run()


async def _chat_here(agent: "Agent") -> None:
    from robot_bridge.console import ConsoleAdapter
    from robot_bridge.messages import Hello

    with agent.hub.connect("console") as link:
        link.submit(Hello(role="operator", token=agent.operator_token))  # So that alerts are shown.
        await ConsoleAdapter(link).run()


def serve(
    context: typer.Context,
    host: Annotated[str | None, typer.Option(help="The address to listen on. [default: 127.0.0.1]")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="[default: 8765]")] = None,
    record: Record = None,
    group: GroupFile = None,
    config: Config = None,
) -> None:
    """Serve robots over websockets."""
    from agent import server

    settings = settings_from(context, config, record, group)
    given = {name: value for name, value in (("host", host), ("port", port)) if value is not None}
    server.serve(settings.model_copy(update={"server": settings.server.model_copy(update=given)}))
