"""Translates what happens in one room into the entries of a recording."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.metadata import version

from agent.recording import format as log
from agent.room.events import (
    Decided,
    Decorate,
    Decorated,
    Effect,
    Event,
    Left,
    Received,
    Send,
    TurnEnded,
    Understand,
    Understood,
)
from agent.room.setup import Setup
from models.labels import DANGER
from robot_bridge import messages as wire

UTTERANCE_MEMBERS = {"id", "speaker", "text", "source"}
SPEAKING_MEMBERS = {"speaker", "active", "paused", "ago_seconds"}
# Named one by one, so that a section with a token or an address can never slip in.
_SETTINGS: dict = {"robot": {"politeness"}, "skills": True, "emoji": True, "turns": True, "models": {"min_confidence"}}
_VERSION = version("kikite")


def header(setup: Setup, room: str, run: str, now: float, is_replay: bool = False) -> log.Header:
    return log.Header(
        time=round(now, 3),
        version=log.VERSION,
        local_time=datetime.fromtimestamp(int(now)).astimezone(),
        room=room,
        run=run,
        kikite=_VERSION,
        replay=is_replay,
        robot=setup.settings.robot.name,
        seed=setup.settings.seed,
        group=log.Study.model_validate(setup.group.model_dump(mode="json")),
        settings=setup.settings.model_dump(mode="json", include=_SETTINGS),
    )


class Scribe:
    def __init__(self) -> None:
        self._asked_at: dict[str, float] = {}
        self._proposed: str | None = None

    def entries(self, now: float, event: Event, effects: Sequence[Effect]) -> list[log.Entry]:
        time = round(now, 3)
        return [*self._of_event(time, event), *self._of_effects(time, effects)]

    def _of_event(self, time: float, event: Event) -> Iterator[log.Entry]:
        match event:
            case Received():
                yield _of_message(time, event)
            case Left(client):
                yield log.Left(time=time, client=client)
            case Understood(turn, analysis):
                yield self._work(time, "understand", turn, failed=analysis is None)
            case Decorated(reply, _):
                yield self._work(time, "emoji", reply, failed=False)

    def _work(self, time: float, job: str, target: str, failed: bool) -> log.Work:
        asked_at = self._asked_at.pop(target, None)
        seconds = None if asked_at is None else round(time - asked_at, 3)
        return log.Work(time=time, job=job, target=target, seconds=seconds, failed=failed)

    def _of_effects(self, time: float, effects: Sequence[Effect]) -> Iterator[log.Entry]:
        """A decision and the message that carries it out come side by side, and make one entry."""
        for before, effect in zip([None, *effects], effects, strict=False):
            decided = before if isinstance(before, Decided) else None
            match effect:
                case Understand(target) | Decorate(target):
                    self._asked_at[target] = time
                case TurnEnded():
                    yield _turn(time, effect)
                case Decided(None, None, why):
                    yield log.Silence(time=time, turn=None, utterance=None, why=why)
                case Send(wire.Silence(in_reply_to=utterance, why=why)):
                    yield log.Silence(time=time, turn=decided.turn if decided else None, utterance=utterance, why=why)
                case Send(wire.Reply() as reply) if decided and decided.reply == reply.id:
                    said = reply.model_dump(
                        include={"id", "text", "speech", "addressee", "expression", "gesture", "rate"}
                    )
                    yield log.Reply(time=time, turn=decided.turn, kind=decided.why, invited=decided.invited, **said)
                case Send(wire.Transcript() as shown) if not isinstance(before, TurnEnded):
                    yield log.Correction(time=time, turn=shown.id, speaker=shown.speaker)
                case Send(wire.Alert() as alert, "operators"):
                    yield log.Alert(time=time, turn=alert.id, care=alert.care)
                case Send(wire.State(proposal=wire.Proposal() as proposal)) if proposal.id != self._proposed:
                    self._proposed = proposal.id
                    yield log.Proposal(time=time, reply=proposal.id, text=proposal.text)
                case Send(wire.Stop(id=reply_id)):
                    yield log.Cut(time=time, reply=reply_id)
                case Send(wire.Nod(speaker=speaker)):
                    yield log.Nod(time=time, speaker=speaker)
                case Send(wire.Error() as error):
                    yield log.Refusal(time=time, code=error.code, message=error.message)


def _of_message(time: float, event: Received) -> log.Input:
    client = event.client
    match event.message:
        case wire.Hello(can=can):
            return log.Joined(time=time, client=client, role=event.role, can=can)
        case wire.Utterance() as said:
            return log.Utterance(time=time, client=client, **said.model_dump(include=UTTERANCE_MEMBERS))
        case wire.Speaking() as signal:
            return log.Speaking(time=time, client=client, **signal.model_dump(include=SPEAKING_MEMBERS))
        case wire.Spoken(id=reply):
            return log.Spoken(time=time, client=client, reply=reply)
        case wire.Command(action=action, text=text, speaker=speaker, id=target):
            return log.Command(
                time=time,
                client=client,
                role=event.role,
                action=action,
                text=text or None,
                speaker=speaker,
                target=target,
            )


def _turn(time: float, ended: TurnEnded) -> log.Turn:
    analysis = ended.analysis
    return log.Turn(
        time=time,
        id=ended.turn,
        speaker=ended.speaker,
        text=analysis.text,
        started=round(ended.started_at, 3),
        ended=round(ended.ended_at, 3),
        sounds=ended.sounds,
        talk=ended.is_talk,
        addressed=ended.addressed,
        to_robot=ended.is_to_robot,
        act=analysis.act,
        emotion=analysis.emotion,
        scores={emotion: round(score, 4) for emotion, score in analysis.scores.items()},
        reason=analysis.reason,
        reason_by=analysis.reason_by,
        cause=list(analysis.cause),
        care=analysis.care,
        private=analysis.private or analysis.care in DANGER,
    )
