"""Whether a room takes an utterance."""

from collections.abc import Sequence

from agent.config import Limits
from agent.room.events import Received
from agent.room.intake import OpenTurn
from robot_bridge.messages import Refused, Utterance


def check(utterance: Utterance, event: Received, waiting: Sequence[OpenTurn], limits: Limits) -> None:
    """Raises `Refused`. `waiting` is the room's turns that have no outcome yet."""
    text = utterance.text
    if not text.strip():
        raise Refused("empty_text", "The text is empty.", utterance.id)
    if len(text) > limits.text_characters:
        why = f"The text has {len(text)} characters; the limit is {limits.text_characters}."
        raise Refused("text_too_long", why, utterance.id)
    if event.is_urgent:  # Only the same client's other urgent turns can keep it out.
        waiting = [turn for turn in waiting if turn.is_urgent and event.client in turn.receipt.clients]
    elif event.is_overloaded:
        raise Refused("busy", "The server cannot answer in time now. Try again shortly.", utterance.id)
    if len(waiting) >= limits.waiting_turns_per_room:
        raise Refused("busy", f"{len(waiting)} turns are waiting in this room. Try again shortly.", utterance.id)
