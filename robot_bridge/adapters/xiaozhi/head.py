"""Makes a device nod, if it lists an MCP tool for its head."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any

from pydantic import BaseModel, ValidationError

_TOOL = "self.robot.set_head_angles"
_SPEED = 400
_STROKE_SECONDS = 0.3
_MAX_PAGES = 20
_INITIALIZE = {
    "protocolVersion": "2024-11-05",
    "clientInfo": {"name": "kikite", "version": "1"},
    "capabilities": {"vision": {"url": "", "token": ""}},  # We take no pictures, but xiaozhi-sdk needs the member.
}


class _Tool(BaseModel):
    name: str


class _Page(BaseModel):
    tools: list[_Tool]
    nextCursor: str | None = None


class Head:
    def __init__(self, send: Callable[..., Awaitable[None]], degrees: tuple[int, int] | None) -> None:
        self._send = send
        self._degrees = degrees or ()
        self._ids = count(1)
        self._asked: tuple[int, asyncio.Future[Any]] | None = None
        self._wanted = asyncio.Event()

    def nod(self) -> None:
        self._wanted.set()

    def receive(self, payload: dict[str, Any]) -> None:
        if self._asked and payload.get("id") == self._asked[0] and not self._asked[1].done():
            self._asked[1].set_result(payload.get("result"))

    async def run(self, has_mcp: bool) -> None:
        """Nods on request until cancelled. A device that never answers never nods."""
        can_nod = has_mcp and self._degrees and await self._has_tool()
        while True:
            self._wanted.clear()
            await self._wanted.wait()
            for pitch in self._degrees if can_nod else ():
                arguments = {"pitch": pitch, "speed": _SPEED}
                await self._call(
                    id=next(self._ids), method="tools/call", params={"name": _TOOL, "arguments": arguments}
                )
                await asyncio.sleep(_STROKE_SECONDS)

    async def _has_tool(self) -> bool:
        await self._ask("initialize", _INITIALIZE)
        await self._call(method="notifications/initialized")
        cursor: str | None = None
        for _ in range(_MAX_PAGES):
            try:
                page = _Page.model_validate(await self._ask("tools/list", {"cursor": cursor} if cursor else {}))
            except ValidationError:
                break
            if any(tool.name == _TOOL for tool in page.tools):
                return True
            if not (cursor := page.nextCursor):
                break
        return False

    async def _ask(self, method: str, params: dict[str, Any]) -> Any:
        self._asked = number, answer = next(self._ids), asyncio.get_running_loop().create_future()
        await self._call(id=number, method=method, params=params)
        return await answer

    async def _call(self, **members: object) -> None:
        await self._send("mcp", payload={"jsonrpc": "2.0", **members})
