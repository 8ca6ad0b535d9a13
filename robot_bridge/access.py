"""Checks of tokens, host names and origins."""

import hmac
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from robot_bridge.messages import Refused

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def is_same_secret(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and hmac.compare_digest(given.encode(errors="replace"), secret.encode()))


@dataclass(frozen=True)
class Access:
    """Once a token is set, every client needs it or the operator's. Without one, only this machine may connect."""

    token: str | None
    operator_token: str
    host_names: Collection[str] = ()

    def check_origin(self, connection: HTTPConnection) -> None:
        """Keeps out other sites' pages, including one whose name was pointed at this machine."""
        authority = connection.headers.get("host", "")
        try:
            host = urlsplit(f"//{authority}").hostname or ""
            origin = urlsplit(connection.headers.get("origin", f"//{authority}")).netloc
        except ValueError:
            host = origin = ""
        if not (host == "localhost" or _is_address(host) or host in self.host_names):
            raise Refused("forbidden", "This host name is not in the setting server.host_names.")
        if origin.lower() != authority.lower():
            raise Refused("forbidden", "A page from another origin may not connect.")

    def room_token(self, room: str) -> str | None:
        """Opens that room alone. It is derived, so it holds across restarts and on every server with this token."""
        if not self.token:
            return None
        return hmac.new(self.token.encode(), f"room {room}".encode(errors="replace"), "sha256").hexdigest()[:32]

    def admits(self, connection: HTTPConnection, token: str | None = None, room: str | None = None) -> bool:
        """The token is the one given, or `?token=`, or a bearer token. With `room`, that room's own also serves."""
        bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
        given = token or connection.query_params.get("token") or bearer
        if any(
            is_same_secret(given, each) for each in (self.token, self.operator_token, room and self.room_token(room))
        ):
            return True
        is_proxied = any(header in connection.headers for header in _PROXY_HEADERS)
        return not self.token and not is_proxied and bool(connection.client and is_loopback(connection.client.host))
