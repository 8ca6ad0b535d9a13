"""Parses text frames into messages."""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError

from robot_bridge.messages import Audio, Incoming, Outgoing, Refused, Spoken, Utterance

_BY_TYPE, _LAZY = Field(discriminator="type"), ConfigDict(defer_build=True)
_INCOMING: TypeAdapter[Incoming | Audio] = TypeAdapter(Annotated[Incoming | Audio, _BY_TYPE], config=_LAZY)
_OUTGOING: TypeAdapter[Outgoing] = TypeAdapter(Annotated[Outgoing, _BY_TYPE], config=_LAZY)


class TooLarge(Refused):
    """Carries the utterance that the frame held, if any, so that it can still be read for danger."""

    def __init__(self, record: Any, max_bytes: int) -> None:
        super().__init__("frame_too_large", f"A frame may have at most {max_bytes} bytes.", _id_of(record))
        self.utterance: Utterance | None = None
        text = record.get("text") if isinstance(record, dict) and record.get("type") == "utterance" else None
        if isinstance(text, str):
            if len(text) > max_bytes:  # No more is kept than a frame within the limit could hold.
                text = f"{text[: max_bytes // 2]}\n{text[-max_bytes // 2 :]}"
            with suppress(Refused):
                self.utterance = _validated(_INCOMING, record | {"text": text}, strict=True, answers=None)


def _id_of(record: Any, member: str = "id") -> str | None:
    try:
        return Spoken(id=record[member]).id
    except (TypeError, KeyError, ValidationError):
        return None


def _decoded(frame: str | bytes) -> tuple[Any, str]:
    """Returns the frame's JSON value and an empty string, or None and what is wrong."""
    try:
        return json.loads(frame), ""
    except (ValueError, RecursionError) as error:
        return None, f"The frame is not valid JSON: {getattr(error, 'msg', 'it is nested or sized oddly')}."


def _validated(union: TypeAdapter, record: dict[str, Any], *, strict: bool, answers: str | None) -> Any:
    try:
        message = union.validate_python(record, strict=strict)
        message.model_dump_json()  # JSON can escape half a character, which no socket or recording can carry.
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            types = first.get("ctx", {}).get("expected_tags", "the protocol's types").replace("'", "")
            raise Refused("unknown_type", f"`type` must be one of {types}.", answers) from error
        raise Refused("invalid_message", f"`{first['loc'][:2][-1]}`: {first['msg']}.", answers) from error
    except PydanticSerializationError as error:
        raise Refused("invalid_message", "A string holds half of a surrogate pair.", answers) from error
    return message


def parse_incoming(frame: str, max_bytes: int) -> Incoming | Audio:
    record, fault = _decoded(frame)
    if len(frame.encode(errors="replace")) > max_bytes:
        raise TooLarge(record, max_bytes)
    if fault:
        raise Refused("invalid_json", fault)
    if not isinstance(record, dict):
        raise Refused("invalid_message", "A frame must hold one JSON object.")
    return _validated(_INCOMING, record, strict=True, answers=_id_of(record))


def parse_outgoing(frame: str | bytes) -> Outgoing | None:
    """For clients, which ignore types that they do not know. Raises `Refused` for a frame that cannot be read."""
    record, fault = _decoded(frame)
    if not (isinstance(record, dict) and isinstance(record.get("type"), str)):
        raise Refused("invalid_message", fault or "A frame must hold one JSON object with a `type`.")
    try:
        return _validated(_OUTGOING, record, strict=False, answers=_id_of(record, "in_reply_to"))
    except Refused as refused:
        if refused.error.code != "unknown_type":
            raise
    return None
