"""Lines that wait to be said: composing, emoji, approval and speaking, one at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from math import inf

from agent.room.events import Decided, Decorate, Effect, Send
from agent.room.floor import Floor
from agent.room.intake import OpenTurn
from agent.room.roster import Roster
from models.labels import DANGER, EIGHT, Act, Care
from robot_bridge.messages import Proposal, Reply, Stop
from skills.emoji import EmojiCredit, as_written
from skills.repertoire import in_tone
from skills.speech import for_speech
from skills.talk import Exchange, Line, Talk, Turn

_APPROVAL_SECONDS = 30.0


@dataclass(eq=False)
class Plan:
    """A line to come. It is composed only when its time has come, so that it fits the talk as it then is."""

    compose: Callable[[], Line | None]
    due_at: float
    patience: float = inf  # How long past `since` it is still worth saying.
    since: float = 0.0
    source: OpenTurn | None = None
    turn: Turn | None = None
    yields: bool = False  # Whether a person's next turn takes its place.
    is_approved: bool = False
    id: str = ""
    line: Line | None = None
    text: str | None = None  # With its emoji.

    @property
    def is_danger(self) -> bool:
        return bool(self.turn and self.turn.care in DANGER)


class Voice:
    def __init__(self, talk: Talk, floor: Floor, roster: Roster, emoji: EmojiCredit, out: list[Effect]) -> None:
        self._talk = talk
        self._floor = floor
        self._roster = roster
        self._emoji = emoji
        self._out = out
        self._numbers = count(1)
        self.plans: list[Plan] = []
        self.needs_approval = False
        self.spoke_last = False  # Whether no person has taken a turn since the robot's last line.

    @property
    def is_decorating(self) -> bool:
        return any(plan.line and plan.text is None for plan in self.plans)

    @property
    def proposal(self) -> Proposal | None:
        waiting = (plan for plan in self.plans if self._awaits_approval(plan))
        return next((Proposal(id=plan.id, text=plan.text) for plan in waiting if plan.text), None)

    def _awaits_approval(self, plan: Plan) -> bool:
        return self.needs_approval and not (plan.is_approved or plan.is_danger)

    def add(self, plan: Plan) -> None:
        """Danger goes first, then the operator's lines."""
        plan.id = f"r{next(self._numbers)}"
        self.plans.append(plan)
        self.plans.sort(key=lambda plan: (not plan.is_danger, plan.turn is not None or not plan.is_approved))

    def drop(self, why: str, which: Callable[[Plan], bool]) -> None:
        """A line for someone in danger is never dropped."""
        for plan in [plan for plan in self.plans if which(plan) and not plan.is_danger]:
            self.plans.remove(plan)
            self.stay_silent(plan.source, why)

    def stay_silent(self, source: OpenTurn | None, why: str) -> None:
        self._out.append(Decided(source.id if source else None, None, why))
        if source:
            self._out.append(source.receipt.settle_silently(why))

    def cut(self, now: float) -> None:
        if reply := self._floor.cut(now):
            self._out.append(Send(Stop(id=reply.id), "everyone"))

    def decorated(self, reply_id: str, text: str) -> None:
        for plan in self.plans:
            if plan.id == reply_id:
                plan.text = as_written(text)

    def _expires_at(self, plan: Plan) -> float:
        """Time spent waiting for the robot's own line or for the operator does not make a reply stale."""
        patience = max(plan.patience, _APPROVAL_SECONDS) if self.needs_approval else plan.patience
        return max(plan.since, self._floor.robot_done_at) + patience

    def timers(self) -> list[float]:
        return [time for plan in self.plans for time in (plan.due_at, self._expires_at(plan))]

    def advance(self, now: float, people_hold_floor: bool) -> bool:
        """Takes the first line one step on, if it can. Returns whether it did."""
        self.drop("the moment passed", lambda plan: self._expires_at(plan) <= now)
        plan = next((plan for plan in self.plans if plan.due_at <= now), None)
        if not plan:
            return False
        is_emergency = plan.turn and plan.turn.care is Care.EMERGENCY
        if self._floor.playing(now) or (people_hold_floor and not is_emergency):
            return False
        if not plan.line:
            self._compose(plan)
        elif plan.text is None or self._awaits_approval(plan):
            return False
        else:
            self._speak(plan, plan.line, plan.text, now)
        return True

    def _compose(self, plan: Plan) -> None:
        line = plan.compose()
        if not line:
            self.drop("no skill had anything to say", lambda other: other is plan)
            return
        plan.line = in_tone(line, self._talk)
        if request := self._emoji.request(plan.line, plan.turn):
            self._out.append(Decorate(plan.id, request))
        else:
            plan.text = line.text

    def _speak(self, plan: Plan, line: Line, text: str, now: float) -> None:
        self.plans.remove(plan)
        turn, receipt = plan.turn, plan.source.receipt if plan.source else None
        public = reply = Reply(
            id=plan.id,
            in_reply_to=receipt.id if receipt else None,
            text=text,
            speech=for_speech(line.text, self._talk.lines, self._roster.readings),
            expression=line.expression,
            gesture=line.gesture,
            addressee=line.to.name,
            rate=line.rate,
        )
        if turn:
            reply = public.model_copy(update=understanding(turn))
            public = public if turn.is_confidential else reply
        if receipt:
            receipt.outcome = reply
        invited = line.to.name if line.asks and (not turn or line.to != turn.speaker) else None
        if invited:
            self._roster.invited(invited, now)
        self._out.append(Decided(plan.source.id if plan.source else None, plan.id, line.kind, invited))
        self._out.append(Send(reply, "everyone", frozenset(receipt.clients if receipt else ()), public))
        self._emoji.spend(line, text)
        self._floor.play(reply, now)
        self._talk.history.append(Exchange(turn, line))
        if turn and turn.act is Act.CORRECTION:
            self._talk.estimates.pop(turn.speaker.name, None)
        self.spoke_last = True


def understanding(turn: Turn) -> dict[str, object]:
    """The members that a reply and a transcript share."""
    score = round(turn.analysis.scores[turn.emotion], 2) if turn.emotion in EIGHT else None
    care = turn.care and str(turn.care)
    return {"emotion": str(turn.emotion), "score": score, "reason": turn.analysis.reason, "care": care}
