"""What goes into a room, and what comes out."""

from dataclasses import dataclass
from typing import Literal

from models.analysis import Analysis
from models.emoji.inserter import Request
from robot_bridge.messages import Incoming, Outgoing, Role

Client = int


@dataclass(frozen=True)
class Received:
    """A client's message. A `hello` arrives here only once its role has been granted."""

    client: Client
    message: Incoming
    role: Role = "robot"
    is_overloaded: bool = False  # The models could not get to an utterance in time.
    is_urgent: bool = False  # At a glance, an utterance may tell of danger.


@dataclass(frozen=True)
class Left:
    client: Client


@dataclass(frozen=True)
class Understood:
    """The answer to `Understand`; None if the models failed."""

    turn: str
    analysis: Analysis | None


@dataclass(frozen=True)
class Decorated:
    """The answer to `Decorate`."""

    reply: str
    text: str


@dataclass(frozen=True)
class Tick:
    """The room's deadline has come."""


@dataclass(frozen=True)
class RecordingFault:
    """Why the recording cannot be written, or None once it can again."""

    cause: str | None


@dataclass(frozen=True)
class Stopping:
    """The server is about to stop: whatever still waits is settled now."""


Event = Received | Left | Understood | Decorated | Tick | RecordingFault | Stopping

Audience = Literal["everyone", "watchers", "operators", "nobody"]


@dataclass(frozen=True)
class Send:
    """Goes to `clients` and to the audience. If there is a `public` form, all but `clients` and operators get that."""

    message: Outgoing
    audience: Audience = "nobody"
    clients: frozenset[Client] = frozenset()
    public: Outgoing | None = None

    def for_client(self, client: Client, role: Role) -> Outgoing | None:
        if client in self.clients or (role == "operator" and self.audience != "nobody"):
            return self.message
        if self.audience == "everyone" or (self.audience == "watchers" and role != "robot"):
            return self.public or self.message
        return None


@dataclass(frozen=True)
class Understand:
    """Work for the models. `earlier` is the speaker's last turn, if this one may complete it."""

    turn: str
    text: str
    earlier: str | None = None


@dataclass(frozen=True)
class Decorate:
    reply: str
    request: Request


@dataclass(frozen=True)
class TurnEnded:
    """For observers: a whole turn. It is `is_talk` unless it was a backchannel, an echo or noise."""

    turn: str
    speaker: str | None
    analysis: Analysis
    started_at: float
    ended_at: float
    sounds: int  # Its length in kana.
    is_talk: bool
    addressed: str | None  # A person whom it names.
    is_to_robot: bool


@dataclass(frozen=True)
class Decided:
    """For observers: what became of a turn, or (without one) of a line that the robot began itself."""

    turn: str | None
    reply: str | None  # None: it stayed silent.
    why: str  # The reason for silence, or the kind of line.
    invited: str | None = None


Work = Understand | Decorate
Effect = Send | Understand | Decorate | TurnEnded | Decided
