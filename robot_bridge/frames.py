"""Text frames to messages."""

import json
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from robot_bridge.messages import Audio, Incoming, Outgoing, Refused, Spoken


def _by_type(union: Any) -> dict[str, Any]:
    return {model.model_fields["type"].default: model for model in get_args(union)}


_INCOMING, _OUTGOING = _by_type(Incoming | Audio), _by_type(Outgoing)


def _id_of(record: Any, member: str = "id") -> str | None:
    try:
        return Spoken(id=record[member]).id
    except (TypeError, KeyError, ValidationError):
        return None


def _decoded(frame: str | bytes) -> tuple[Any, str]:
    """The frame's value, or why it has none."""
    try:
        return json.loads(frame), ""
    except (ValueError, RecursionError) as error:
        return None, f"The frame is not valid JSON: {getattr(error, 'msg', 'it is nested or sized oddly')}."


def _validated(model: Any, record: dict[str, Any], *, strict: bool, answers: str | None) -> Any:
    try:
        message = model.model_validate(record, strict=strict)
        message.model_dump_json()  # JSON can escape half a character, which no socket or recording can carry.
    except ValidationError as error:
        first = error.errors()[0]
        member = first["loc"][0] if first["loc"] else record["type"]
        raise Refused("invalid_message", f"`{member}`: {first['msg']}.", answers) from error
    except PydanticSerializationError as error:
        raise Refused("invalid_message", "A string holds half of a surrogate pair.", answers) from error
    return message


def parse_incoming(frame: str, max_bytes: int) -> Incoming | Audio:
    record, fault = _decoded(frame)
    if len(frame.encode(errors="replace")) > max_bytes:
        raise Refused("frame_too_large", f"A frame may have at most {max_bytes} bytes.", _id_of(record))
    if fault:
        raise Refused("invalid_json", fault)
    if not isinstance(record, dict):
        raise Refused("invalid_message", "A frame must hold one JSON object.")
    kind = record.get("type")
    if not isinstance(kind, str) or kind not in _INCOMING:
        raise Refused("unknown_type", f"`type` must be one of {', '.join(_INCOMING)}.", _id_of(record))
    return _validated(_INCOMING[kind], record, strict=True, answers=_id_of(record))


def parse_outgoing(frame: str | bytes) -> Outgoing | None:
    """For clients, which ignore types that they do not know. Raises `Refused` for a frame that cannot be read."""
    record, fault = _decoded(frame)
    if not (isinstance(record, dict) and isinstance(kind := record.get("type"), str)):
        raise Refused("invalid_message", fault or "A frame must hold one JSON object with a `type`.")
    model = _OUTGOING.get(kind)
    return _validated(model, record, strict=False, answers=_id_of(record, "in_reply_to")) if model else None
