"""What a skill is given, and what it gives back."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, Protocol

import regex

from models.analysis import Analysis
from models.japanese.text import normalise
from models.japanese.words import Word, split_words
from models.labels import DANGER, Act, Care, Emotion
from skills.lines import Lines

Expression = Literal["neutral", "happy", "sad", "concerned", "surprised", "calm"]
Gesture = Literal["nod", "bow", "tilt", "wave"]

MEMORY_REPLIES = 10
_SENTENCE = regex.compile(r"[^。！？]+")


@dataclass(frozen=True)
class Person:
    """`name` is None for a speaker who gave none. `address` is what the robot calls them: 田中さん."""

    name: str | None = None
    address: str = ""


@dataclass(frozen=True)
class Turn:
    """Something that a person said, understood."""

    speaker: Person
    analysis: Analysis
    in_group: bool = False

    @property
    def text(self) -> str:
        return self.analysis.text

    @property
    def act(self) -> Act:
        return self.analysis.act

    @property
    def emotion(self) -> Emotion:
        return self.analysis.emotion

    @property
    def care(self) -> Care | None:
        return self.analysis.care

    @property
    def is_confidential(self) -> bool:
        """Whether it may be shown to nobody but its sender and the operator."""
        return self.care in DANGER or self.analysis.private

    @cached_property
    def normal(self) -> str:
        """The text without emoji, odd widths or a recogniser's spaces."""
        return normalise(self.text).text

    @cached_property
    def words(self) -> Sequence[Word]:
        return split_words(self.normal)


@dataclass(frozen=True)
class Line:
    """Something for the robot to say. `kind` names it in the talk's memory and in recordings."""

    text: str
    to: Person = Person()
    expression: Expression = "neutral"
    gesture: Gesture | None = "nod"
    kind: str = "own"
    allows_emoji: bool = True
    rate: float = 1.0

    @property
    def asks(self) -> bool:
        return self.text.endswith("？")


@dataclass(frozen=True)
class Exchange:
    turn: Turn | None
    line: Line


@dataclass
class Talk:
    """One room's conversation so far. Skills read it; the room updates it when a line is really spoken."""

    lines: Lines
    robot: str
    helpline: str
    rng: random.Random
    now: datetime = datetime.min
    history: deque[Exchange] = field(default_factory=lambda: deque(maxlen=MEMORY_REPLIES))
    estimates: dict[str | None, Turn] = field(default_factory=dict)  # Each speaker's last story.
    quiet_turns: int = 0  # How many more turns the quiet tone after a loss or a danger lasts.

    @property
    def last(self) -> Exchange | None:
        return self.history[-1] if self.history else None

    @property
    def is_between_stories(self) -> bool:
        """Whether the next story is news, and not more of the last."""
        return not (self.last and self.last.turn and self.last.turn.act in (Act.STORY, Act.COMMENT))

    def replies_since(self, text: str) -> int:
        """How many replies ago any sentence of the text was last said; more than the memory holds if it was not."""
        sentences = set(_SENTENCE.findall(text))
        for age, exchange in enumerate(reversed(self.history)):
            if sentences.intersection(_SENTENCE.findall(exchange.line.text)):
                return age
        return MEMORY_REPLIES

    def is_fresh(self, text: str) -> bool:
        return self.replies_since(text) == MEMORY_REPLIES

    def wording(self, key: str, to: Person | None = None, **values: object) -> str:
        """One of the entry's variants, filled in: any that was not said lately, else the one said longest ago."""
        name = to.address if to else ""
        templates = self.lines.templates[key]
        usable = [template for template in templates if name or "{name}" not in template] or templates
        texts = [template.format(robot=self.robot, name=name, **values).lstrip("、") for template in usable]
        self.rng.shuffle(texts)
        return max(texts, key=self.replies_since)

    def fresh_line(self, key: str, to: Person, values: dict[str, object] | None = None, **manner: Any) -> Line:
        """That wording as a line. `manner` is any of `Line`'s other members."""
        return Line(self.wording(key, to, **values or {}), to, kind=key, **manner)


class Skill(Protocol):
    def respond(self, turn: Turn, talk: Talk) -> Line | None:
        """A line, or None to leave the turn to the next skill."""
