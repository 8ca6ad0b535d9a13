import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from agent.server.invitation import invitation
from robot_bridge.access import Access

ACCESS = Access("shared", "operator")
LOOPBACK = {"lo": "127.0.0.1"}
LAPTOP = LOOPBACK | {"docker0": "172.17.0.1", "down": "192.168.9.9", "usb": "169.254.3.3", "wifi": "192.168.1.20"}


@pytest.fixture
def interfaces(monkeypatch):
    def install(addresses):
        entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in addresses.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in addresses})

    install(LAPTOP)
    return install


@pytest.mark.parametrize(
    ("opened_at", "listening_on", "reached_at"),
    [
        ("http://localhost:8765", "0.0.0.0", "http://192.168.1.20:8765"),
        ("https://0.0.0.0", "0.0.0.0", "https://192.168.1.20"),
        ("http://10.0.0.5:8765", "0.0.0.0", "http://10.0.0.5:8765"),
        ("http://[::1]:8765", "fd00::5", "http://[fd00::5]:8765"),
        ("https://kikite.test", "127.0.0.1", "https://kikite.test"),
    ],
)
def test_the_code_leads_where_a_phone_can_go(interfaces, opened_at, listening_on, reached_at):
    offered = invitation(opened_at, "居間 #1", listening_on, ACCESS)
    assert offered.join == f"{reached_at}/join?room=%E5%B1%85%E9%96%93+%231#token={ACCESS.room_token('居間 #1')}"
    assert offered.qr == segno.make_qr(offered.join).svg_data_uri(light="#fff", omitsize=True)
    assert offered.problem is None


@pytest.mark.parametrize(
    ("listening_on", "access", "addresses", "problem"),
    [
        ("127.0.0.1", ACCESS, LAPTOP, "loopback"),
        ("localhost", Access(None, "operator"), LAPTOP, "loopback"),
        ("0.0.0.0", ACCESS, LOOPBACK, "no_network"),
        ("0.0.0.0", Access(None, "operator"), LAPTOP, "no_token"),
        ("0.0.0.0", Access("operator", "operator"), LAPTOP, "same_token"),
    ],
)
def test_says_why_there_is_no_code(interfaces, listening_on, access, addresses, problem):
    interfaces(addresses)
    offered = invitation("http://localhost:8765", None, listening_on, access)
    assert (offered.qr, offered.problem) == (None, problem)
    assert "operator" not in repr(offered)


def test_a_room_name_too_long_for_a_code_gets_none(interfaces):
    assert invitation("http://localhost:8765", "😊" * 100, "0.0.0.0", ACCESS).problem == "too_long"
