"""The address that a phone can reach, and its QR code."""

import socket
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import urlencode, urlsplit

import psutil
import segno

from robot_bridge.access import Access, is_loopback
from robot_bridge.adapter import DEFAULT_ROOM

EVERY_ADDRESS = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}
_QR_BYTES = 1000  # A denser code cannot be read across a room.

Problem = Literal["loopback", "no_network", "no_token", "same_token", "too_long"]


class Invitation(NamedTuple):
    """`stage` and `join` carry a token for that room alone. There is either a `qr` code or a `problem`."""

    stage: str
    join: str
    qr: str | None = None
    problem: Problem | None = None


def page_address(origin: str, page: str, room: str | None = None, token: str | None = None) -> str:
    """Builds the address with the token in its fragment, which a browser sends to no server, proxy or log."""
    query = f"?{urlencode({'room': room})}" if room else ""
    fragment = f"#{urlencode({'token': token})}" if token else ""
    return f"{origin.rstrip('/')}/{page}{query}{fragment}"


def own_addresses(family: socket.AddressFamily) -> list[str]:
    """This machine's addresses, with 192.168 and 10 first: they are mostly Wi-Fi, and 172 a container's bridge."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    entries = [entry for name, entries in psutil.net_if_addrs().items() if name in working for entry in entries]
    addresses = [ip_address(entry.address) for entry in entries if entry.family == family]
    usable = [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _reachable(origin: str, listening_on: str) -> str | None:
    """An origin that a phone can reach: the page's own, or in place of localhost one of this machine's addresses."""
    parts = urlsplit(origin)
    if not (is_loopback(parts.hostname or "") or parts.hostname in EVERY_ADDRESS):
        return origin
    hosts = own_addresses(EVERY_ADDRESS[listening_on]) if listening_on in EVERY_ADDRESS else [listening_on]
    if not hosts or is_loopback(hosts[0]):
        return None
    host = f"[{hosts[0]}]" if ":" in hosts[0] else hosts[0]
    return f"{parts.scheme}://{host}" + (f":{parts.port}" if parts.port else "")


def invitation(origin: str, room: str | None, listening_on: str, access: Access) -> Invitation:
    is_operators = access.token == access.operator_token
    token = None if is_operators else access.room_token(room or DEFAULT_ROOM)
    reachable = _reachable(origin, listening_on)
    join = page_address(reachable or origin, "join", room, token)
    offered = Invitation(page_address(origin, "stage", room, token), join)
    if not reachable:
        return offered._replace(problem="loopback" if is_loopback(listening_on) else "no_network")
    if not token:
        return offered._replace(problem="same_token" if is_operators else "no_token")
    if len(join) > _QR_BYTES:
        return offered._replace(problem="too_long")
    return offered._replace(qr=segno.make_qr(join).svg_data_uri(light="#fff", omitsize=True))
