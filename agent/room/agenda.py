"""What the robot brings up itself: the next round, a quiet person, a new topic."""

from collections.abc import Iterator
from itertools import cycle
from math import inf
from typing import NamedTuple

from agent.group import Condition
from agent.room.floor import Floor
from agent.room.roster import Roster
from agent.room.setup import Setup
from agent.settings import TOPICS_SKILL
from skills.compose import LineRequest
from skills.conversation import Conversation
from skills.facts import SUBJECT
from skills.topics import may_offer
from skills.turns import ANYONE, Person, Purpose, Said, Turn

_MAX_UNANSWERED = 2
_QUIET_LULLS = 3  # After a loss, silence is left alone for this many times the usual lull.


class _Phase(NamedTuple):
    purpose: Purpose
    teller: Person
    seconds: float


class Agenda:
    def __init__(self, setup: Setup, conversation: Conversation, roster: Roster, floor: Floor) -> None:
        self._group, self._conversation, self._roster, self._floor = setup.group, conversation, roster, floor
        self._lull_seconds = setup.settings.turns.lull_seconds
        leads = TOPICS_SKILL in setup.settings.skills and setup.group.condition is Condition.FULL
        self._alone_lull_seconds = setup.settings.turns.alone_lull_seconds if leads else None
        self._topics = cycle(setup.group.topics or setup.lines.words["topics"])
        self.topic: str | None = None
        self._unanswered = _MAX_UNANSWERED  # Lines of its own since a person last spoke.
        self._phases = self._all_phases()
        self._phase: _Phase | None = None
        self._phase_ends_at = inf

    def _all_phases(self) -> Iterator[_Phase]:
        for person, participant in self._roster.listed.items():
            if not participant.do_not_call:
                yield _Phase(Purpose.ROUND_TELLING, person, self._group.telling_seconds)
                yield _Phase(Purpose.ROUND_DISCUSSION, person, self._group.discussion_seconds)
        yield _Phase(Purpose.ROUNDS_OVER, ANYONE, inf)

    @property
    def teller(self) -> Person | None:
        return self._phase.teller if self._phase and self._phase.purpose is Purpose.ROUND_TELLING else None

    @property
    def _is_in_round(self) -> bool:
        return bool(self._phase and self._phase.purpose is not Purpose.ROUNDS_OVER)

    def wake(self, now: float, restarts_rounds: bool = False) -> None:
        """A person spoke, or the operator pressed start."""
        self._unanswered = 0
        if self._group.style == "rounds" and (not self._phase or (restarts_rounds and not self._is_in_round)):
            self._phases, self._phase, self._phase_ends_at = self._all_phases(), None, now

    def next_topic(self, asked_in: Turn | None = None) -> LineRequest:
        self.topic = next(self._topics)
        return LineRequest(Purpose.OFFER_TOPIC, turn=asked_in, subject=self.topic)

    def _alone(self) -> Person | None:
        """The one person whose silence may be filled. A program that sends text expects one reply to each, no more."""
        conversation = self._conversation
        turn = next(conversation.turns(), None) if self._floor.is_aloud and self._unanswered < _MAX_UNANSWERED else None
        was_answered = turn and not turn.in_group and (conversation.last_word() or not turn.is_talk)
        return turn.speaker if turn and was_answered and may_offer(turn.speaker, conversation) else None

    def due_at(self, silent_since: float, now: float) -> float:
        """When the robot next has something to bring up, if nobody speaks before."""
        if not self._roster.is_group(now):
            return silent_since + self._alone_lull_seconds if self._alone_lull_seconds and self._alone() else inf
        is_quiet = self._conversation.quiet_turns > 0
        lull_at = silent_since + self._lull_seconds * (_QUIET_LULLS if is_quiet else 1)
        # A round never cuts off a story of loss: while the quiet tone lasts, only a long silence ends it.
        phase_at = max(self._phase_ends_at, lull_at if is_quiet else -inf)
        fills_lull = self._unanswered < _MAX_UNANSWERED and (self.teller or self._group.condition is Condition.FULL)
        return min(phase_at, lull_at if fills_lull else inf)

    def bring_up(self, now: float) -> LineRequest | None:
        """What is due now."""
        alone = None if self._roster.is_group(now) else self._alone()
        self._unanswered += 1
        if alone:
            return LineRequest(Purpose.OFFER_TOPIC, alone)
        self._conversation.quiet_turns = min(self._conversation.quiet_turns, 1)
        if self._phase_ends_at <= now or self.teller:
            if not self._phase:
                self.next_topic()
            self._phase = next(self._phases)
            self._phase_ends_at = now + self._phase.seconds
            return LineRequest(self._phase.purpose, self._phase.teller, subject=self.topic)
        teller, subject = self._subject()
        last_word, person = self._conversation.last_word(), self._roster.invitation(teller, (), now).person
        if subject and person and not (last_word and last_word.line.asks) and self._roster.may_invite():
            return LineRequest(Purpose.DRAW_IN, person, subject=subject)
        return None if self._is_in_round else self.next_topic()

    def _subject(self) -> tuple[Person | None, str | None]:
        """Who told the last story, and a word from it, unless the robot has since moved the talk on."""
        for item in reversed(self._conversation.items):
            if isinstance(item, Said):
                if item.line.purpose in (Purpose.DRAW_IN, Purpose.OFFER_TOPIC):
                    break
            elif item.is_story and item.in_group:
                words = (fact.value for fact in self._conversation.facts(item.speaker, SUBJECT) if fact.turn == item.id)
                return item.speaker, max(words, key=len, default=None)
        return None, None
