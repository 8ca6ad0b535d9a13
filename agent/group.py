"""The group file: who takes part, what they may talk about, and the study condition."""

from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from models.yaml_files import AnyCase, Section


class Condition(StrEnum):
    """How much the robot does. Care is the same under all of them."""

    LOG_ONLY = "log_only"
    BACKCHANNEL = "backchannel"
    EMOTION = "emotion"
    EMOTION_AND_REASON = "emotion_and_reason"
    FULL = "full"
    OPERATOR_ONLY = "operator_only"


class Participant(Section):
    name: str = Field(min_length=1, max_length=40)
    reading: str | None = None
    address: str | None = None  # How the robot calls them, if not name + さん.
    do_not_call: bool = False


class Group(Section):
    participants: list[Participant] = []
    topics: list[str] = []
    condition: Annotated[Condition, AnyCase] = Condition.FULL
    style: Annotated[Literal["free", "rounds"], AnyCase] = "free"
    telling_seconds: float = Field(60.0, gt=0)
    discussion_seconds: float = Field(120.0, gt=0)

    @field_validator("participants", mode="before")
    @classmethod
    def _names_alone(cls, given: Any) -> Any:
        return [{"name": p} if isinstance(p, str) else p for p in given] if isinstance(given, list) else given

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        names = [participant.name for participant in self.participants]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two participants are named {twice[0]}")
        if self.style == "rounds" and not names:
            raise ValueError("rounds need participants")
        return self
