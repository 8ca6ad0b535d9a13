"""Serves the pages. They hold no secret; what they show comes over the websocket."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from jinja2 import Environment, FileSystemLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from agent.config import Settings
from agent.web.invitation import EVERY_ADDRESS, invitation, page_address
from robot_bridge.access import Access
from robot_bridge.adapter import DEFAULT_ROOM, Adapter
from robot_bridge.messages import Refused

log = logging.getLogger(__name__)

STATIC, TEMPLATES = Path(__file__).with_name("static"), Path(__file__).with_name("templates")
PAGES = ("stage", "join", "operator")
# Not `mimetypes`: on Windows it reads the registry, where .js may be text/plain, and then no module loads.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Pages(Adapter):
    def __init__(self, settings: Settings, access: Access) -> None:
        self._server = settings.server
        self._access = access
        self._templates = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)

    def routes(self) -> Sequence[BaseRoute]:
        files = [file for file in STATIC.iterdir() if file.suffix in _MEDIA_TYPES]
        return [
            Route("/", lambda request: RedirectResponse(f"/stage?{request.url.query}".rstrip("?"))),
            Route("/invitation", self._invitation, methods=["POST"]),
            *(Route(f"/{page}", partial(self._page, page)) for page in PAGES),
            *(Route(f"/static/{file.name}", partial(self._file, file)) for file in files),
        ]

    def _refusal(self, request: Request) -> Response | None:
        try:
            self._access.check_origin(request)
        except Refused as refused:
            return PlainTextResponse(refused.error.message, 403, _HEADERS)
        return None

    def _page(self, page: str, request: Request) -> Response:
        html = self._templates.get_template(f"{page}.html").render(page=page)
        return self._refusal(request) or HTMLResponse(html, 200, _HEADERS)

    def _file(self, file: Path, request: Request) -> Response:
        return self._refusal(request) or Response(file.read_bytes(), 200, _HEADERS, _MEDIA_TYPES[file.suffix])

    def _invitation(self, request: Request) -> Response:
        """A POST, because only then does a browser send its origin, which behind a proxy is not ours."""
        if refusal := self._refusal(request):
            return refusal
        token = unquote(request.headers.get("authorization", "").removeprefix("Bearer "))  # A header holds no kana.
        room = request.query_params.get("room")
        if not self._access.admits(request, token, room or DEFAULT_ROOM):
            return PlainTextResponse("This needs the server's token.", 401, _HEADERS)
        origin = request.headers.get("origin") or str(request.base_url)
        offered = invitation(origin, room, self._server.host, self._access)
        return JSONResponse(offered._asdict(), headers=_HEADERS)


def announce(base_url: str, settings: Settings, operator_token: str) -> None:
    """A token from the config file outlives this run, so it stays out of the log; the pages ask for it."""
    server, parts = settings.server, urlsplit(base_url)
    if parts.hostname in EVERY_ADDRESS:
        base_url = f"{parts.scheme}://localhost:{parts.port}"
    asks = "  (asks for server.token)" if server.token else ""
    log.info("Stage         %s%s", page_address(base_url, "stage"), asks)
    log.info("Participants  %s%s", page_address(base_url, "join"), asks)
    if server.operator_token:
        log.info("Operator      %s  (asks for server.operator_token)", page_address(base_url, "operator"))
    else:
        log.info("Operator      %s", page_address(base_url, "operator", token=operator_token))
