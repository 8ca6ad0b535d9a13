"""The recording format, version 1, as docs/recording.md promises it.

It shares no class with the room or the wire, so that those can change while old recordings stay readable.
"""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter

VERSION = 1


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class _Entry(_Part):
    type: str
    time: float = Field(ge=0, lt=1e10)  # Unix seconds, to the millisecond.


class Person(_Part):
    name: str
    reading: str | None = None
    address: str | None = None
    do_not_call: bool = False


class Study(_Part):
    condition: str
    participants: list[Person]
    topics: list[str]
    style: str
    telling_seconds: float
    discussion_seconds: float


class Header(_Entry):
    type: Literal["recording"] = "recording"
    version: int
    local_time: AwareDatetime
    room: str
    run: str = Field(pattern=r"^\w+$")
    kikite: str
    replay: bool
    robot: str
    seed: int | None
    group: Study
    settings: dict[str, Any]


class Joined(_Entry):
    type: Literal["joined"] = "joined"
    client: int
    role: str
    can: list[str]


class Left(_Entry):
    type: Literal["left"] = "left"
    client: int


class Utterance(_Entry):
    type: Literal["utterance"] = "utterance"
    client: int
    id: str | None
    speaker: str | None
    text: str
    source: str


class Speaking(_Entry):
    type: Literal["speaking"] = "speaking"
    client: int
    speaker: str | None
    active: bool
    paused: bool
    ago_seconds: float


class Spoken(_Entry):
    type: Literal["spoken"] = "spoken"
    client: int
    reply: str


class Command(_Entry):
    type: Literal["command"] = "command"
    client: int
    role: str
    action: str
    text: str | None
    speaker: str | None
    target: str | None


class Work(_Entry):
    type: Literal["work"] = "work"
    job: str
    target: str
    seconds: float | None
    failed: bool


class Turn(_Entry):
    type: Literal["turn"] = "turn"
    id: str
    speaker: str | None
    text: str
    started: float
    ended: float
    sounds: int = Field(ge=0)
    talk: bool
    addressed: str | None
    to_robot: bool
    act: str
    emotion: str
    scores: dict[str, float]
    reason: str | None
    reason_by: str | None
    cause: list[tuple[int, int]]
    care: str | None
    private: bool


class Correction(_Entry):
    type: Literal["correction"] = "correction"
    turn: str
    speaker: str | None


class Alert(_Entry):
    type: Literal["alert"] = "alert"
    turn: str
    care: str


class Proposal(_Entry):
    type: Literal["proposal"] = "proposal"
    reply: str
    text: str | None


class Reply(_Entry):
    type: Literal["reply"] = "reply"
    id: str
    turn: str | None
    kind: str
    text: str | None
    speech: str | None
    addressee: str | None
    invited: str | None
    expression: str
    gesture: str | None
    rate: float


class Silence(_Entry):
    type: Literal["silence"] = "silence"
    turn: str | None
    utterance: str | None
    why: str


class Cut(_Entry):
    type: Literal["cut"] = "cut"
    reply: str


class Nod(_Entry):
    type: Literal["nod"] = "nod"
    speaker: str | None


class Refusal(_Entry):
    type: Literal["refusal"] = "refusal"
    code: str
    message: str


class Gap(_Entry):
    type: Literal["gap"] = "gap"
    since: float
    lost: int


class Removed(_Entry):
    type: Literal["removed"] = "removed"


Input = Joined | Left | Utterance | Speaking | Spoken | Command
Outcome = Work | Turn | Correction | Alert | Proposal | Reply | Silence | Cut | Nod | Refusal
Entry = Header | Input | Outcome | Gap | Removed

ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])


def as_lines(entries: list[Entry]) -> bytes:
    return b"".join(entry.model_dump_json().encode() + b"\n" for entry in entries)
