"""Lines that the robot starts itself in a group: the next round, a quiet person, a new topic."""

from math import inf

from agent.group import Condition
from agent.room.parts import Parts
from agent.room.voice import Plan
from skills.facilitation import draw_in, offer_topic
from skills.talk import Line

# After a loss, silence is left alone for this many times the usual lull.
_QUIET_LULLS = 3


class Initiative:
    def __init__(self, parts: Parts) -> None:
        self._room = parts
        self._times = parts.setup.settings.turns
        self.people_done_at = -inf

    def due_at(self, now: float) -> float:
        room = self._room
        if room.off_because or room.voice.plans or not room.roster.is_group(now):
            return inf
        silent_since = max(self.people_done_at, room.floor.robot_done_at)
        lull_at = silent_since + self._times.lull_seconds * (_QUIET_LULLS if room.talk.quiet_turns else 1)
        # A round never cuts off a story of loss: while the quiet tone lasts, only a long silence ends it.
        phase_at = max(room.agenda.phase_ends_at, lull_at if room.talk.quiet_turns else -inf)
        if room.agenda.teller and room.agenda.may_fill_lull:
            return min(phase_at, lull_at)
        return min(phase_at, lull_at if room.agenda.may_fill_lull and room.condition is Condition.FULL else inf)

    def act(self, now: float) -> None:
        room = self._room
        room.agenda.unanswered += 1
        room.talk.quiet_turns = min(room.talk.quiet_turns, 1)
        if room.agenda.phase_ends_at <= now or room.agenda.teller:
            phase = room.agenda.next_phase(now)
            person, values = room.roster.member(phase.teller).person, {"topic": room.agenda.topic}
            to = person if room.agenda.teller else room.roster.member(None).person
            line = Line(room.talk.wording(phase.key, person, **values), to, kind=phase.key)
            room.voice.add(Plan(lambda: line, now))
        else:
            room.voice.add(Plan(lambda: self._fill_lull(now), now, self._times.stale_seconds, now, yields=True))

    def _fill_lull(self, now: float) -> Line | None:
        room = self._room
        subject, room.agenda.subject = room.agenda.subject, None
        last = room.talk.last
        was_invited = room.voice.spoke_last and last and last.line.asks
        person = room.roster.invitation(room.agenda.subject_teller, (), now).person
        if subject and person and not was_invited:
            return draw_in(person, subject, room.talk)
        in_round = room.agenda.phase and room.agenda.phase.teller
        return None if in_round else offer_topic(room.agenda.next_topic(), room.talk)
