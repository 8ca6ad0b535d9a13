"""Gives every accepted utterance exactly one outcome, and a retry the same one again."""

from collections import deque
from dataclasses import dataclass, field

from agent.room.events import Client, Send
from robot_bridge.messages import Reply, Silence, Utterance

_REMEMBERED = 1000
_WHOLE, _WHOLE_SECONDS = 10, 120.0


@dataclass
class Receipt:
    """An accepted utterance, and who waits for its outcome."""

    id: str | None
    clients: set[Client] = field(default_factory=set)
    outcome: Reply | Silence | None = None

    def settle_silently(self, why: str) -> Send:
        self.outcome = Silence(in_reply_to=self.id, why=why)
        return Send(self.outcome, clients=frozenset(self.clients))


def _key(utterance: Utterance) -> int:
    return hash((utterance.id, utterance.speaker, utterance.text))


class Receipts:
    """A whole outcome takes some kilobytes, so of an old utterance only the key is kept, unless it needed care."""

    def __init__(self) -> None:
        self._known: dict[int, Receipt | None] = {}
        self._whole: deque[tuple[float, int]] = deque()

    def earlier(self, utterance: Utterance) -> Receipt | None:
        if (key := _key(utterance)) not in self._known:
            return None
        late = Silence(in_reply_to=utterance.id, why="it was dealt with long ago")
        return self._known[key] or Receipt(utterance.id, outcome=late)

    def issue(self, utterance: Utterance, client: Client, now: float) -> Receipt:
        receipt = Receipt(utterance.id, {client})
        if utterance.id is not None:
            self._known[key := _key(utterance)] = receipt
            self._whole.append((now, key))
            self._trim(now)
        return receipt

    def _trim(self, now: float) -> None:
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        while len(self._whole) > _WHOLE:
            issued_at, key = self._whole[0]
            if receipt := self._known.get(key):
                if now - issued_at < _WHOLE_SECONDS or not receipt.outcome:
                    return
                if not (isinstance(receipt.outcome, Reply) and receipt.outcome.care):
                    self._known[key] = None
            self._whole.popleft()
