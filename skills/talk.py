"""What a skill is given beside the turn: the conversation so far, and the robot's wordings."""

import random
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Protocol

import regex

from models.labels import FactKind
from skills.conversation import Conversation
from skills.lines import Lines
from skills.lines_file import placeholders
from skills.turns import Line, Person, Turn, with_honorific

MEMORY_REPLIES = 10
_SENTENCE = regex.compile(r"[^。！？]+[。！？]?")


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


class Exchange(NamedTuple):
    turn: Turn | None
    line: Line


@dataclass(frozen=True)
class Talk:
    """A snapshot for composing one line. The room goes on meanwhile."""

    lines: Lines
    robot: str
    helpline: str
    rng: random.Random
    now: datetime
    conversation: Conversation

    @property
    def quiet_turns(self) -> int:
        """How many more turns the quiet tone after a loss or a danger lasts."""
        return self.conversation.quiet_turns

    @cached_property
    def history(self) -> list[Exchange]:
        """The robot's last ten lines, oldest first, each with the turn that it answered."""
        recent = list(islice(self.conversation.said(), MEMORY_REPLIES))
        return [Exchange(self.conversation.turn(said.turn), said.line) for said in reversed(recent)]

    @property
    def last(self) -> Exchange | None:
        return self.history[-1] if self.history else None

    @cached_property
    def _ages(self) -> dict[str, int]:
        said = reversed([*enumerate(reversed(self.history))])
        return {sentence.rstrip("。！？"): age for age, exchange in said for sentence in sentences(exchange.line.text)}

    def replies_since(self, text: str) -> int:
        """How many replies ago any sentence of the text was last said; more than the memory holds if it was not."""
        ages = (self._ages.get(sentence.rstrip("。！？"), MEMORY_REPLIES) for sentence in sentences(text))
        return min(ages, default=MEMORY_REPLIES)

    def is_fresh(self, text: str) -> bool:
        return self.replies_since(text) == MEMORY_REPLIES

    def address(self, person: Person) -> str:
        """What to call them: by the name that came with their turns, else by one that they told. It may be empty."""
        told = [] if person.address else self.conversation.facts(person, FactKind.NAME)
        return with_honorific(told[-1].value, self.lines.words["honorifics"]) if told else person.address

    def filled(self, templates: Iterable[str], to: Person | None, **values: object) -> list[str]:
        """Those of the templates that can be filled in: one that needs a name, or a value that is None, is left out."""
        known = {name: value for name, value in values.items() if value is not None}
        known = {"robot": self.robot, **({"name": name} if to and (name := self.address(to)) else {}), **known}
        return [template.format(**known) for template in templates if placeholders(template) <= known.keys()]

    def wordings(self, key: str, to: Person | None = None, **values: object) -> list[str]:
        """The entry's variants, filled in. If all of them need an unknown name, they go without."""
        templates = self.lines.templates[key]
        nameless = (
            template.format(**{"robot": self.robot, "name": "", **values}).lstrip("、") for template in templates
        )
        return self.filled(templates, to, **values) or list(nameless)

    def wording(self, key: str, to: Person | None = None, **values: object) -> str:
        """Any variant that was not said lately, else the one said longest ago."""
        texts = self.wordings(key, to, **values)
        self.rng.shuffle(texts)
        return max(texts, key=self.replies_since)

    def fresh_line(self, key: str, to: Person, values: dict[str, object] | None = None, **manner: Any) -> Line:
        """That wording as a line. `manner` is any of `Line`'s other members."""
        return Line(self.wording(key, to, **values or {}), to, key=key, **manner)


class Skill(Protocol):
    def respond(self, turn: Turn, talk: Talk) -> Line | Awaitable[Line | None] | None:
        """A line, or None to leave the turn to the next skill. It may be `async def`."""
