"""The people in a room: how much each has talked, what about, and whom to invite."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import regex

from agent.config import TurnSettings
from agent.group import Participant
from models.japanese.text import normalise
from models.labels import Act
from skills.facilitation import Invitation
from skills.talk import Person

_MAX_PASSES = 2
_REMEMBERED_WORDS = 40


@dataclass
class Member:
    person: Person
    listed: Participant | None  # Those in the group file are present even while they are silent.
    seen_at: float = -float("inf")
    sounds: int = 0
    invited_at: float = -float("inf")
    is_willing: bool = False  # They took up their last invitation.
    passes: int = 0
    words: deque[str] = field(default_factory=lambda: deque(maxlen=_REMEMBERED_WORDS))


class Roster:
    def __init__(self, participants: Sequence[Participant], settings: TurnSettings, honorifics: Sequence[str]) -> None:
        self._settings = settings
        self._honorifics = tuple(honorifics)
        self.members: dict[str | None, Member] = {
            p.name: Member(self._person(p.name, p.address), p) for p in participants
        }
        # By the whole form of address, so that the name 東 does not change how 東京 is read.
        called = {p: self.members[p.name].person.address for p in participants}
        self.readings = {address: address.replace(p.name, p.reading) for p, address in called.items() if p.reading}

    def _person(self, name: str | None, address: str | None = None) -> Person:
        if not name or name.startswith("#"):  # An id such as #a3f9c tells voices apart, but is never said.
            return Person(name, address or "")
        return Person(name, address or (name if name.endswith(self._honorifics) else name + self._honorifics[0]))

    def present(self, now: float) -> list[Member]:
        return [m for m in self.members.values() if m.listed or now - m.seen_at <= self._settings.absent_seconds]

    def is_group(self, now: float) -> bool:
        return len(self.present(now)) > 1

    def admit(self, name: str | None, now: float, limit: int) -> bool:
        """False if the room is full of people who are still there."""
        if name not in self.members:
            if len(self.members) >= limit:
                self.members = {member.person.name: member for member in self.present(now)}
            if len(self.members) >= limit:
                return False
            self.members[name] = Member(self._person(name), None)
        self.members[name].seen_at = now
        return True

    def member(self, name: str | None) -> Member:
        return self.members.get(name) or Member(self._person(name), None)

    def shares(self) -> dict[str, float]:
        total = sum(member.sounds for member in self.members.values()) or 1
        return {name or "": round(member.sounds / total, 3) for name, member in self.members.items()}

    def addressed(self, text: str, speaker: str | None) -> str | None:
        """The person whom a normalised text calls by name: 「佐藤さん、それどこで買ったの？」"""
        honorific = "|".join(map(regex.escape, self._honorifics))
        for name, member in self.members.items():
            if name and member.person.address and name != speaker:
                forms = {name, member.person.address, (member.listed and member.listed.reading) or name}
                called = "|".join(regex.escape(normalise(form).text or form) for form in forms)
                if regex.search(
                    rf"@(?:{called})|(?:^|[。、!?])(?:{called})(?:{honorific})?(?:[、。!?はも]|って|$)", text
                ):
                    return name
        return None

    def invitation(self, speaker: str | None, words: Collection[str], now: float) -> Invitation:
        """The quietest who may be asked; before them, a quiet one who told of the same thing."""
        present = self.present(now)
        free = [
            member
            for member in sorted(present, key=lambda member: member.sounds)
            if member.person.address
            and member.person.name != speaker
            and not (member.listed and member.listed.do_not_call)
            and member.passes < _MAX_PASSES
            and now - member.invited_at >= self._rest_seconds(member)
        ]
        average = sum(member.sounds for member in present) / max(len(present), 1)
        for member in free:
            if member.sounds <= average and (shared := [word for word in words if word in member.words]):
                return Invitation(member.person, max(shared, key=len))
        # Asking the one who talks most would only widen the gap.
        is_leading = free and len(present) > 2 and average < free[0].sounds == max(m.sounds for m in present)
        return Invitation(free[0].person if free and not is_leading else None)

    def invited(self, name: str, now: float) -> None:
        member = self.member(name)
        member.invited_at, member.is_willing = now, False

    def spoke(self, name: str | None, act: Act, was_invited: bool) -> None:
        """Someone who passed twice is left in peace, until they tell something of their own accord."""
        member = self.member(name)
        if act is Act.PASS:
            member.passes += was_invited
        elif was_invited or act is Act.STORY:
            member.passes, member.is_willing = 0, member.is_willing or was_invited

    def _rest_seconds(self, member: Member) -> float:
        again = self._settings.invite_again_seconds
        return min(again, self._settings.invite_willing_again_seconds) if member.is_willing else again
