"""The wire protocol, version 1. Every adapter translates to and from these."""

from base64 import b64decode, b64encode
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

Role = Literal["robot", "stage", "participant", "operator"]
Source = Literal["text", "speech"]
Expression = Literal["neutral", "happy", "sad", "concerned", "surprised", "calm"]
Gesture = Literal["nod", "bow", "tilt", "wave"]

Id = Annotated[str, Field(max_length=200)]
Name = Annotated[
    Annotated[str, Field(max_length=40, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")] | None,
    BeforeValidator(lambda name: name.strip() or None if isinstance(name, str) else name),
]
# Mono 16-bit little-endian samples, in base64 on the wire.
Pcm = Annotated[
    bytes,
    BeforeValidator(lambda pcm: b64decode(pcm, validate=True) if isinstance(pcm, str) else pcm),
    PlainSerializer(lambda pcm: b64encode(pcm).decode(), when_used="json"),
]
MICROPHONE_HERTZ = 16000
SPEAKER_HERTZ = 24000


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Hello(Message):
    """Optional. Roles other than `robot` also get `transcript` and `state`."""

    type: Literal["hello"] = "hello"
    role: Role = "robot"
    token: str | None = None
    can: list[str] = Field(
        [], max_length=32, description="`spoken`: the client reports the end of each line. `audio`: it plays sound."
    )


class Utterance(Message):
    """Something that a person said: a whole turn (`text`) or a recogniser's fragment (`speech`)."""

    type: Literal["utterance"] = "utterance"
    text: str = Field(min_length=0)  # A constraint makes pydantic check that it is valid Unicode.
    speaker: Name = None
    id: Id | None = None
    source: Source = "text"


class Speaking(Message):
    """A person starts or stops speaking."""

    type: Literal["speaking"] = "speaking"
    speaker: Name = None
    active: bool = True
    paused: bool = Field(False, description="With `active`: they have fallen silent, and their words are on the way.")
    ago_seconds: float = Field(0.0, ge=0, le=3600, description="Without `active`: how long ago they stopped.")


class Audio(Message):
    """Sound from one person's microphone. It is recognised on the way in, and never reaches a room."""

    type: Literal["audio"] = "audio"
    speaker: Name = None
    id: Id | None = None
    pcm: Pcm = Field(b"", description="At 16 kHz; at most 1 s.")
    hold: bool = Field(False, description="A push-to-talk button is down, so a pause does not end the turn.")
    end: bool = Field(False, description="The button was released.")


class Spoken(Message):
    """The robot finished the reply with this `id`."""

    type: Literal["spoken"] = "spoken"
    id: Id


class Command(Message):
    """From the operator."""

    type: Literal["command"] = "command"
    action: Literal[
        "start",
        "stop",
        "say",
        "call",
        "next_topic",
        "require_approval",
        "speak_freely",
        "approve",
        "reject",
        "correct_speaker",
        "end_confidence",
        "acknowledge",
    ]
    text: str = Field("", max_length=200, description="For `say`.")
    speaker: Name = Field(None, description="For `call`, `correct_speaker` and `end_confidence`.")
    id: Id | None = Field(None, description="The proposal, turn or alert that the action is about.")


class Reply(Message):
    """A line for the robot to say."""

    type: Literal["reply"] = "reply"
    id: str
    in_reply_to: str | None
    text: str = Field(description="For a screen.")
    speech: str = Field(description="For a synthesiser: no emoji or markup, ambiguous words in kana.")
    emotion: str = Field("neutral", description="The speaker's.")
    score: float | None = Field(None, description="How likely that emotion is.")
    reason: str | None = None
    care: str | None = Field(None, description="`grief`, or one of the kinds of `alert`.")
    expression: Expression = Field("neutral", description="The robot's own face.")
    gesture: Gesture | None = None
    addressee: str | None = Field(None, description="Who should speak next.")
    rate: float = Field(1.0, description="Speaking speed; below 1 when someone asked to hear it again.")


class Silence(Message):
    """The robot does not answer this utterance."""

    type: Literal["silence"] = "silence"
    in_reply_to: str | None
    why: str


class Error(Message):
    """The message was refused."""

    type: Literal["error"] = "error"
    in_reply_to: str | None = None
    code: str
    message: str


class Stop(Message):
    """Cut the reply with this `id` short."""

    type: Literal["stop"] = "stop"
    id: str


class Nod(Message):
    """Someone has paused: the robot may show, without a word, that it is listening."""

    type: Literal["nod"] = "nod"
    speaker: str | None = None


class Heard(Message):
    """The words in a stretch of `audio`, for its sender. They go to the room as an utterance with this `id`."""

    type: Literal["heard"] = "heard"
    id: str
    speaker: str | None
    text: str


class Sound(Message):
    """Part of the reply with this `id`, spoken. Only for a client that can `audio`."""

    type: Literal["audio"] = "audio"
    id: str
    pcm: Pcm = Field(b"", description="At 24 kHz; at most 0.5 s.")
    end: bool = False


class Transcript(Message):
    """A finished turn and what was understood of it. Sent again under the same `id` if the speaker is corrected."""

    type: Literal["transcript"] = "transcript"
    id: str
    speaker: str | None
    text: str
    act: str
    emotion: str
    score: float | None
    reason: str | None
    cause: list[tuple[int, int]] = Field(description="Spans of `text`, in Unicode code points.")
    care: str | None
    private: bool = Field(description="Only the sender and the operator get this one.")


class EarlierTurn(Message):
    """What was said shortly before an alert."""

    speaker: str | None
    text: str = Field(description="At most its last 200 characters.")
    is_robot: bool


class Alert(Message):
    """Someone may be in danger. Operators in all rooms get it, again on each connection until it is acknowledged."""

    type: Literal["alert"] = "alert"
    id: str
    care: str = Field(description="`emergency`, `self_harm`, `abuse`, `violence` or `scam`.")
    speaker: str | None
    text: str
    time: float = Field(description="Unix seconds.")
    room: str = ""
    turn: str = Field("", description="The `id` of that room's `transcript`.")
    before: list[EarlierTurn] = Field([], description="Oldest first.")


class Proposal(Message):
    """A line that waits for the operator's approval."""

    id: str
    text: str


class State(Message):
    """The room now. `recording_fault`, `alerts`, `proposal` and `confiding` are filled for the operator alone."""

    type: Literal["state"] = "state"
    shares: dict[str, float] = Field(description="Each person's share of the talk.")
    condition: str
    topic: str | None
    paused: bool
    needs_approval: bool
    recording: bool
    recording_fault: str | None = Field(None, description="Why the recording cannot be written now.")
    alerts: list[Alert] = Field([], description="The open alerts of all rooms, oldest first.")
    proposal: Proposal | None = None
    confiding: list[str] = Field([], description="Those whose turns are being kept private, named as in `shares`.")


Incoming = Hello | Utterance | Speaking | Spoken | Command
Outgoing = Reply | Silence | Error | Stop | Nod | Heard | Sound | Transcript | Alert | State


class Refused(Exception):
    """Carries the `error` to send back."""

    def __init__(self, code: str, message: str, in_reply_to: str | None = None) -> None:
        super().__init__(message)
        self.error = Error(code=code, message=message, in_reply_to=in_reply_to)
