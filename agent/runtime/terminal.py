"""The link of `kikite chat`, which has no console to acknowledge its alerts on."""

import unicodedata

from agent.runtime.connection import Connection
from robot_bridge.messages import Alert, Command, Incoming, Outgoing, Silence, Utterance

_ACKNOWLEDGE = "/ok"


class TerminalConnection(Connection):
    def submit(self, message: Incoming) -> None:
        if isinstance(message, Utterance) and unicodedata.normalize("NFKC", message.text).lower() == _ACKNOWLEDGE:
            self.put(Silence(in_reply_to=message.id, why="acknowledged" if self._alerts else "no alert is open"))
            for alert in self._alerts:
                super().submit(Command(action="acknowledge", id=alert.id))
        else:
            super().submit(message)

    def put(self, message: Outgoing) -> None:
        super().put(message)
        if isinstance(message, Alert):
            super().put(Silence(in_reply_to=None, why=f"type {_ACKNOWLEDGE} once someone has checked"))
