"""Gives every accepted utterance exactly one outcome, and a retry the same one again."""

from dataclasses import dataclass, field

from agent.room.events import Client, Send
from robot_bridge.messages import Reply, Silence, Utterance

_REMEMBERED = 1000


@dataclass
class Receipt:
    """An accepted utterance, and who waits for its outcome."""

    id: str | None
    clients: set[Client] = field(default_factory=set)
    outcome: Reply | Silence | None = None

    def settle_silently(self, why: str) -> Send:
        self.outcome = Silence(in_reply_to=self.id, why=why)
        return Send(self.outcome, clients=frozenset(self.clients))


class Receipts:
    def __init__(self) -> None:
        self._known: dict[tuple[str | None, str | None, str], Receipt] = {}

    def earlier(self, utterance: Utterance) -> Receipt | None:
        return self._known.get((utterance.id, utterance.speaker, utterance.text))

    def issue(self, utterance: Utterance, client: Client) -> Receipt:
        receipt = Receipt(utterance.id, {client})
        if utterance.id is not None:
            self._known[utterance.id, utterance.speaker, utterance.text] = receipt
            if len(self._known) > _REMEMBERED:
                del self._known[next(iter(self._known))]
        return receipt
