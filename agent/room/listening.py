"""What a finished turn does to the room: who has talked, alerts, the quiet tone, and the plan to answer it."""

from dataclasses import replace
from math import inf

from agent.group import Condition
from agent.room.events import Send, TurnEnded
from agent.room.intake import OpenTurn
from agent.room.parts import Parts
from agent.room.policy import NOT_TALK, Situation, decide
from agent.room.voice import Plan, understanding
from models.analysis import Analysis
from models.japanese.focus import key_words
from models.japanese.text import normalise
from models.japanese.words import sounds
from models.labels import DANGER, EIGHT, Act, Care
from robot_bridge.messages import Alert, Transcript
from skills.facilitation import with_invitation
from skills.repertoire import respond
from skills.talk import Line, Turn


class Listening:
    def __init__(self, parts: Parts) -> None:
        self._room = parts
        self._skills = parts.setup.new_skills()
        self._times = parts.setup.settings.turns
        self._muted_until = -inf
        self._troubled: str | None = None
        self._unfinished: dict[str | None, str] = {}

    def is_muted(self, now: float) -> bool:
        return now < self._muted_until

    def unmute(self) -> None:
        self._muted_until = -inf

    def unfinished_story(self, speaker: str | None) -> str | None:
        """The speaker's last turn, if it told only a feeling or only an event."""
        return self._unfinished.get(speaker)

    def on_fragment(self, source: OpenTurn, analysis: Analysis, now: float) -> None:
        """A cry for help or a request to stop does not wait for the end of its turn; nor does a passing うん."""
        room = self._room
        source.is_over_robot = is_over_robot = source.is_over_robot or source.started_at < room.floor.robot_done_at
        is_passing = analysis.act in NOT_TALK and (is_over_robot or room.roster.is_group(now))
        is_done = not room.floor.is_speaking(source.speaker, now)
        if analysis.care is Care.EMERGENCY or (analysis.act is Act.STOP and is_over_robot) or (is_passing and is_done):
            source.ends_at = min(source.ends_at, now)
        playing = room.floor.playing(now)
        interrupts = analysis.act is Act.STOP or (source.is_speech and analysis.act not in NOT_TALK)
        if playing and playing.care not in DANGER and (interrupts or analysis.care is Care.EMERGENCY):
            room.voice.cut(now)

    def on_turn(self, source: OpenTurn, analysis: Analysis, now: float) -> None:
        room = self._room
        turn = Turn(room.roster.member(source.speaker).person, analysis, room.roster.is_group(now))
        last = room.talk.last
        was_asked = bool(room.voice.spoke_last and last and last.line.asks and last.line.to == turn.speaker)
        if turn.in_group and was_asked and turn.act is Act.BACKCHANNEL and not source.is_over_robot:
            room.voice.spoke_last = False  # An answer to the robot, though not one that needs a reply.
        situation = Situation(
            off_because=room.off_because,
            is_muted=self.is_muted(now),
            is_speech=source.is_speech,
            is_over_robot=source.is_over_robot,
            follows_robot=room.voice.spoke_last,
            names_robot=self._names_robot(turn),
            addressed=room.roster.addressed(turn.normal, source.speaker),
            is_round_teller=source.speaker is not None and room.agenda.teller == source.speaker,
        )
        is_talk = turn.act not in NOT_TALK or bool(turn.care)
        self._publish(source, turn, situation, is_talk, now)
        told = self._make_way(turn) if is_talk else None
        if is_talk:
            self._remember(turn, was_asked, now)
        verdict = decide(turn, situation)
        self._follow_requests(turn, situation, is_heeded=not verdict.silent_because, now=now)
        if verdict.silent_because:
            room.voice.stay_silent(source, verdict.silent_because)
            return
        is_hurried = (source.is_speech or turn.in_group) and turn.care not in DANGER
        wait = self._times.leave_to_others_seconds if verdict.leaves_to_others else 0
        subject = told or turn
        plan = Plan(lambda: self._compose(subject, verdict.leaves_to_others), source.ends_at + wait)
        patience = max(self._times.stale_seconds, wait + 1) if is_hurried else inf
        room.voice.add(
            replace(plan, patience=patience, since=source.ends_at, source=source, turn=subject, yields=is_hurried)
        )

    def _names_robot(self, turn: Turn) -> bool:
        """キキテ anywhere calls it; ロボット does only at the start, since people also talk about robots."""
        talk = self._room.talk
        honorifics = (*talk.lines.words["honorifics"], "、")
        called = tuple(name + honorific for name in talk.lines.words["robot"] for honorific in honorifics)
        return normalise(talk.robot).text in turn.normal or turn.normal.startswith(called)

    def _publish(self, source: OpenTurn, turn: Turn, at: Situation, is_talk: bool, now: float) -> None:
        room = self._room
        length = len(sounds(turn.words)) if is_talk else 0
        is_to_robot = at.names_robot or not turn.in_group or (at.follows_robot and turn.act is not Act.COMMENT)
        ended = TurnEnded(
            source.id,
            source.speaker,
            turn.analysis,
            source.started_at,
            source.ends_at,
            length,
            is_talk,
            at.addressed,
            is_to_robot and not at.addressed,
        )
        transcript = Transcript.model_validate(
            {"id": source.id, "speaker": source.speaker, "text": turn.text, "act": str(turn.act)}
            | {"cause": turn.analysis.cause, "private": turn.is_confidential, **understanding(turn)}
        )
        room.out.append(ended)
        room.show_turn(transcript, length, frozenset(source.receipt.clients))
        if turn.care in DANGER:
            alert = Alert(id=source.id, care=str(turn.care), speaker=source.speaker, text=turn.text, time=now)
            room.out.append(Send(alert, "operators"))

    def _make_way(self, turn: Turn) -> Turn | None:
        """Drops what this turn supersedes. Returns the speaker's own waiting story if this only adds to it."""
        voice = self._room.voice
        own = [plan.turn for plan in voice.plans if plan.yields and plan.turn and plan.turn.speaker == turn.speaker]
        voice.drop("the speaker went on", lambda plan: plan.yields and plan.turn in own)
        voice.drop("another person answered", lambda plan: plan.yields)
        is_plain = turn.act is Act.STORY and turn.emotion not in EIGHT and not (turn.care or turn.is_confidential)
        return next((told for told in own if is_plain and (told.emotion in EIGHT or told.care is Care.GRIEF)), None)

    def _remember(self, turn: Turn, was_asked: bool, now: float) -> None:
        room, name = self._room, turn.speaker.name
        member = room.roster.member(name)
        room.voice.spoke_last = False
        room.agenda.unanswered = 0
        room.agenda.start_rounds(now)
        quiet_turns = room.setup.settings.care.quiet_turns
        if turn.care:
            room.talk.quiet_turns, self._troubled = quiet_turns + 1, name
        elif not (turn.in_group and name == self._troubled):  # In a group it lasts while that person goes on.
            room.talk.quiet_turns = max(room.talk.quiet_turns - 1, 0)
        room.roster.spoke(name, turn.act, was_asked)
        self._unfinished.pop(name, None)
        if turn.act is Act.STORY or turn.care:
            is_shareable = not (turn.care or turn.is_confidential)
            words = (
                [word for word in key_words(turn.words) if word not in room.talk.lines.people] if is_shareable else []
            )
            member.words.extend(words)
            room.agenda.subject, room.agenda.subject_teller = max(words, key=len, default=None), name
            room.talk.estimates[name] = turn
            if is_shareable and not turn.analysis.reason:
                self._unfinished[name] = turn.text

    def _follow_requests(self, turn: Turn, at: Situation, is_heeded: bool, now: float) -> None:
        if turn.act is Act.STOP and not turn.care and (is_heeded or at.is_over_robot):
            if not self._room.talk.lines.mentions("wait", turn.normal):
                self._muted_until = now + self._times.mute_seconds
        elif is_heeded and not turn.care:
            self.unmute()

    def _compose(self, turn: Turn, nobody_answered: bool) -> Line | None:
        room = self._room
        line = respond(self._skills, turn, room.talk)
        is_open = not (turn.care or turn.is_confidential or room.talk.quiet_turns)
        if line and nobody_answered and is_open and turn.act is Act.STORY and room.condition is Condition.FULL:
            invitation = room.roster.invitation(turn.speaker.name, key_words(turn.words), room.talk.now.timestamp())
            return (
                line
                if line.asks and not line.kind.startswith("reason")
                else with_invitation(line, turn, invitation, room.talk)
            )
        return line
