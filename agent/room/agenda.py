"""What the robot brings up itself: topics for a lull, and timed rounds."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from agent.group import Group

_MAX_UNANSWERED = 2


class Phase(NamedTuple):
    """`key` names the line that opens it."""

    key: str
    teller: str | None
    seconds: float


def _phases(group: Group) -> Iterator[Phase]:
    for participant in group.participants:
        if not participant.do_not_call:
            yield Phase("round_telling", participant.name, group.telling_seconds)
            yield Phase("round_discussion", participant.name, group.discussion_seconds)
    yield Phase("rounds_over", None, float("inf"))


class Agenda:
    def __init__(self, group: Group, default_topics: Sequence[str]) -> None:
        self._group = group
        self._topics = cycle(group.topics or default_topics)
        self.topic: str | None = None
        self.subject: str | None = None  # A word from the last story,
        self.subject_teller: str | None = None  # and who told it.
        self.unanswered = _MAX_UNANSWERED  # Lines of its own since a person last spoke.
        self._phases = _phases(group)
        self.phase: Phase | None = None
        self.phase_ends_at = float("inf")

    @property
    def may_fill_lull(self) -> bool:
        return self.unanswered < _MAX_UNANSWERED

    @property
    def teller(self) -> str | None:
        return self.phase.teller if self.phase and self.phase.key == "round_telling" else None

    def next_topic(self) -> str:
        self.topic, self.subject = next(self._topics), None
        return self.topic

    def start_rounds(self, now: float, again: bool = False) -> None:
        """Does nothing in free talk, or while rounds are running."""
        is_over = self.phase and not self.phase.teller
        if self._group.style == "rounds" and (not self.phase or (again and is_over)):
            self._phases, self.phase, self.phase_ends_at = _phases(self._group), None, now

    def next_phase(self, now: float) -> Phase:
        if not self.phase:
            self.next_topic()
        self.phase = next(self._phases)
        self.phase_ends_at = now + self.phase.seconds
        return self.phase
