"""One room over the wire, with every kind of client in it."""

import json
from contextlib import ExitStack, contextmanager
from itertools import count
from uuid import uuid4

from tests.serving import OPERATOR_TOKEN, acknowledge_all, receive, send

ROLES = {"console": "operator", "stage": "stage", "phone": "participant", "other": "participant", "robot": "robot"}
QUICK_TURNS = {"end_of_turn_seconds": 0.01, "continuing_seconds": 0.01, "leave_to_others_seconds": 0}
QUICK_TURNS |= {"stale_seconds": 600, "lull_seconds": 600, "alone_lull_seconds": None}


class Screens:
    """`got` holds all that each client has been sent."""

    def __init__(self, clients, room):
        self.clients, self.room, self.got = clients, room, {name: [] for name in clients}
        self._ids = (f"id{number}" for number in count())

    def until(self, name, condition):
        while True:
            self.got[name].append(message := receive(self.clients[name]))
            if condition(message):
                return message

    def say(self, text, speaker="田中", by="phone", **members):
        """Returns the outcome."""
        send(self.clients[by], text=text, speaker=speaker, id=(said := next(self._ids)), **members)
        return self.until(by, lambda message: message.get("in_reply_to") == said)

    def hear(self, text, speaker="田中"):
        return self.say(text, speaker, "robot", source="speech")

    def order(self, action, **members):
        send(self.clients["console"], type="command", action=action, **members)
        self._catch_up("console")

    def _catch_up(self, name):
        """An empty text is refused at once, and the refusal queues behind all that was sent before."""
        self.say("", by=name)
        self.got[name].pop()

    def seen(self, name, kind=None):
        self._catch_up(name)
        return [message for message in self.got[name] if kind in (None, message["type"])]

    def text_on(self, *names):
        return json.dumps([self.seen(name) for name in names], ensure_ascii=False)

    def alerts(self):
        return [(alert["care"], alert["text"]) for alert in self.seen("console", "alert") if alert["room"] == self.room]


@contextmanager
def screens_on(server, names=ROLES):
    room = uuid4().hex
    with ExitStack() as stack:
        stack.callback(acknowledge_all, server)
        clients = {name: stack.enter_context(server.connect(room, max_queue=None)) for name in names}
        screens = Screens(clients, room)
        for name, client in clients.items():
            send(client, type="hello", role=ROLES[name], token=OPERATOR_TOKEN if name == "console" else None)
            screens.seen(name)
        yield screens
