"""A websocket client for a server on loopback."""

import json
from dataclasses import dataclass
from uuid import uuid4

from websockets.sync.client import connect

OPERATOR_TOKEN = "operator-secret"
WAIT_SECONDS = 60


@dataclass
class Running:
    port: int

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    def url(self, room=None):
        return f"ws://127.0.0.1:{self.port}/ws?room={room or uuid4().hex}"

    def connect(self, room=None, **options):
        return connect(self.url(room), proxy=None, open_timeout=WAIT_SECONDS, **options)


def send(client, **message):
    client.send(json.dumps({"type": "utterance"} | message))


def receive(client, *types):
    """The next message, or the next of one of those types."""
    while True:
        message = json.loads(client.recv(WAIT_SECONDS))
        if not types or message["type"] in types:
            return message
