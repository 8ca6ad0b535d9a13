"""Text frames to messages."""

import json
from typing import Any, get_args

from pydantic import ValidationError

from robot_bridge.messages import Audio, Incoming, Outgoing, Refused, Spoken


def _by_type(union: Any) -> dict[str, Any]:
    return {model.model_fields["type"].default: model for model in get_args(union)}


_INCOMING, _OUTGOING = _by_type(Incoming | Audio), _by_type(Outgoing)


def _id_of(record: Any) -> str | None:
    try:
        return Spoken(id=record["id"]).id
    except (TypeError, KeyError, ValidationError):
        return None


def parse_incoming(frame: str, max_bytes: int) -> Incoming | Audio:
    try:
        record = json.loads(frame)
    except (ValueError, RecursionError) as error:
        record, fault = None, f"The frame is not valid JSON: {getattr(error, 'msg', 'it is nested or sized oddly')}."
    else:
        fault = ""
    if len(frame.encode(errors="replace")) > max_bytes:
        raise Refused("frame_too_large", f"A frame may have at most {max_bytes} bytes.", _id_of(record))
    if fault:
        raise Refused("invalid_json", fault)
    if not isinstance(record, dict):
        raise Refused("invalid_message", "A frame must hold one JSON object.")
    kind = record.get("type")
    if not isinstance(kind, str) or kind not in _INCOMING:
        raise Refused("unknown_type", f"`type` must be one of {', '.join(_INCOMING)}.", _id_of(record))
    try:
        return _INCOMING[kind].model_validate(record, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        member = first["loc"][0] if first["loc"] else kind
        raise Refused("invalid_message", f"`{member}`: {first['msg']}.", _id_of(record)) from error


def parse_outgoing(frame: str | bytes) -> Outgoing | None:
    """For clients, which ignore types that they do not know."""
    record = json.loads(frame)
    model = _OUTGOING.get(record.get("type"))
    return model.model_validate(record) if model else None
