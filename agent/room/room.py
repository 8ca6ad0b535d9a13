"""The room: events and the time go in, effects and a deadline come out."""

from datetime import datetime
from math import inf

from agent.room import admission
from agent.room.commands import obey
from agent.room.events import (
    Client,
    Decorated,
    Effect,
    Event,
    Left,
    Received,
    RecordingFault,
    Send,
    Stopping,
    Understand,
    Understood,
)
from agent.room.initiative import Initiative
from agent.room.intake import Intake, OpenTurn
from agent.room.listening import Listening
from agent.room.outcomes import Receipts
from agent.room.parts import Parts
from agent.room.setup import Setup
from models.japanese.text import normalise
from robot_bridge.messages import Command, Hello, Nod, Refused, Role, Speaking, Spoken, State, Utterance

_PHANTOM_SLACK_CHARACTERS = 12


class Room:
    """`now` is in Unix seconds. Call `handle` with a `Tick` at `deadline`, and answer each piece of `Work`."""

    def __init__(self, setup: Setup) -> None:
        self._settings = setup.settings
        self._parts = Parts(setup)
        self._receipts = Receipts()
        self._intake = Intake(setup.settings.turns, setup.settings.limits)
        self._listening = Listening(self._parts)
        self._initiative = Initiative(self._parts)
        self._shown_state: State | None = None
        self.deadline = inf

    @property
    def backlog(self) -> list[str]:
        """The texts that are still to be understood."""
        return self._intake.backlog

    @property
    def waiting(self) -> list[OpenTurn]:
        """The turns that have no outcome yet."""
        return self._intake.turns + [plan.source for plan in self._parts.voice.plans if plan.source]

    def handle(self, event: Event, now: float) -> list[Effect]:
        parts = self._parts
        parts.talk.now = datetime.fromtimestamp(now)
        match event:
            case Received(client, _, role):
                try:
                    self._receive(event, client, role, now)
                except Refused as refused:
                    parts.out.append(Send(refused.error, clients=frozenset({client})))
            case Left(client):
                for speaker in parts.floor.leave(client, now):
                    if turn := self._intake.open_turn(speaker, now):
                        self._intake.resume(turn, now, now)
                parts.watchers.discard(client)
            case Understood(_, analysis):
                if (turn := self._intake.understood(analysis)) and analysis:
                    self._listening.on_fragment(turn, analysis, now)
                elif turn:
                    self._intake.turns.remove(turn)
                    parts.voice.stay_silent(turn, "the models failed")
            case Decorated(reply, text):
                parts.voice.decorated(reply, text)
            case RecordingFault(cause):
                parts.recording_fault = cause
            case Stopping():
                for turn in self.waiting:
                    parts.voice.stay_silent(turn, "the server is stopping")
                self._intake.turns.clear()
                parts.voice.plans.clear()
        self._advance(now)
        self._show_state()
        effects = parts.out.copy()
        parts.out.clear()
        return effects

    def _receive(self, event: Received, client: Client, role: Role, now: float) -> None:
        parts, floor = self._parts, self._parts.floor
        match event.message:
            case Utterance() as utterance:
                self._hear(utterance, event, now)
            case Speaking() as speaking:
                self._on_speaking(speaking, client, now)
            case Spoken(id=reply_id):
                floor.reporters.add(client)
                floor.cut(now, reply_id)
            case Hello(can=can):
                (floor.reporters.add if "spoken" in can else floor.reporters.discard)(client)
                if role != "robot":
                    parts.watchers.add(client)
                    self._shown_state = None
            case Command() as command:
                if role != "operator":
                    raise Refused("unauthorized", "Only the operator may send commands.", command.id)
                obey(parts, command, now)
                if command.action == "start":
                    self._listening.unmute()
                    self._initiative.people_done_at = now

    def _on_speaking(self, speaking: Speaking, client: Client, now: float) -> None:
        parts, floor = self._parts, self._parts.floor
        if len(floor.speaking) < self._settings.limits.speakers_per_room or not speaking.active:
            floor.set_speaking(speaking.speaker, client, speaking.active, now)
        self._initiative.people_done_at = now
        if not speaking.active and (turn := self._intake.open_turn(speaking.speaker, now)):
            self._intake.resume(turn, now - speaking.ago_seconds, now)
        may_nod = not (parts.off_because or floor.playing(now) or self._listening.is_muted(now))
        if speaking.active and speaking.paused and may_nod:
            parts.out.append(Send(Nod(speaker=speaking.speaker), "everyone"))

    def _hear(self, utterance: Utterance, event: Received, now: float) -> None:
        parts, client = self._parts, event.client
        if retried := self._receipts.earlier(utterance):
            retried.clients.add(client)
            if retried.outcome:
                parts.out.append(Send(retried.outcome, clients=frozenset({client})))
            return
        admission.check(utterance, event, self.waiting, self._settings.limits)
        if why := self._not_a_person(utterance, now):
            parts.out.append(self._receipts.issue(utterance, client, now).settle_silently(why))
            return
        limit = self._settings.limits.speakers_per_room
        if not parts.roster.admit(utterance.speaker, now, 2 * limit if event.is_urgent else limit):
            raise Refused("too_many_speakers", f"A room holds at most {limit} speakers.", utterance.id)
        parts.floor.is_aloud = utterance.source == "speech"
        started_at = parts.floor.speaking_since(utterance.speaker, now)
        receipt = self._receipts.issue(utterance, client, now)
        if joined := self._intake.add(utterance, receipt, event.is_urgent, started_at, now):
            parts.out.append(joined.settle_silently("joined with the next fragment"))

    def _not_a_person(self, utterance: Utterance, now: float) -> str | None:
        if utterance.source != "speech":
            return None
        text = normalise(utterance.text).text
        phantoms = self._settings.turns.phantom_phrases
        if any(phrase in text and len(text) <= len(phrase) + _PHANTOM_SLACK_CHARACTERS for phrase in phantoms):
            return "a phrase that recognisers invent from silence"
        floor = self._parts.floor
        is_echo = floor.is_echo(text, floor.speaking_since(utterance.speaker, now), now)
        return "an echo of the robot's own line" if is_echo else None

    def _advance(self, now: float) -> None:
        """Does everything that is due, in an order that does not depend on how fast the models answer."""
        parts, intake, voice = self._parts, self._intake, self._parts.voice
        for turn in intake.turns:
            if turn.is_speech and turn.ends_at > now and parts.floor.is_speaking(turn.speaker, now):
                turn.ends_at = parts.floor.speaking[turn.speaker].until
        while True:
            is_group = parts.roster.is_group(now)
            is_held = parts.floor.is_held(now) or any(turn.is_speech or is_group for turn in intake.turns)
            if voice.advance(now, is_held):
                continue
            if not voice.is_decorating and (finished := intake.pop_finished(now)):
                self._listening.on_turn(*finished, now)
                self._initiative.people_done_at = now
            elif not is_held and not self._listening.is_muted(now) and self._initiative.due_at(now) <= now:
                self._initiative.act(now)
            else:
                break
        if not voice.is_decorating and (asked := intake.next_to_understand()):
            earlier = self._listening.unfinished_story(asked.speaker)
            parts.out.append(Understand(asked.id, asked.text, earlier))
        timers = [*voice.timers(), *parts.floor.timers(), *(turn.ends_at for turn in intake.turns)]
        self.deadline = min((time for time in (*timers, self._initiative.due_at(now)) if time > now), default=inf)

    def _show_state(self) -> None:
        if self._parts.watchers and (state := self._parts.state()) != self._shown_state:
            self._shown_state = state
            public = state.model_copy(update={"proposal": None, "recording_fault": None})
            self._parts.out.append(Send(state, "watchers", public=public))
