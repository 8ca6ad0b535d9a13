"""The state that a room's behaviours share."""

import random
from typing import NamedTuple

from agent.group import Condition
from agent.room.agenda import Agenda
from agent.room.events import Client, Effect, Send
from agent.room.floor import Floor
from agent.room.roster import Roster
from agent.room.setup import Setup
from agent.room.voice import Voice
from robot_bridge.messages import State, Transcript
from skills.emoji import EmojiCredit
from skills.talk import Talk

_CORRECTABLE_TURNS = 50


class ShownTurn(NamedTuple):
    transcript: Transcript
    sounds: int
    senders: frozenset[Client]


class Parts:
    def __init__(self, setup: Setup) -> None:
        settings, words = setup.settings, setup.lines.words
        self.setup = setup
        self.condition = setup.group.condition
        self.out: list[Effect] = []
        self.talk = Talk(setup.lines, settings.robot.name, settings.care.helpline, random.Random(settings.seed))
        self.floor = Floor()
        self.roster = Roster(setup.group.participants, settings.turns, words["honorifics"])
        self.agenda = Agenda(setup.group, words["topics"])
        emoji = EmojiCredit(settings.emoji.ratio if settings.emoji.enabled else 0)
        self.voice = Voice(self.talk, self.floor, self.roster, emoji, self.out)
        self.shown: dict[str, ShownTurn] = {}
        self.watchers: set[Client] = set()
        self.is_paused = False
        self.recording_fault: str | None = None

    @property
    def off_because(self) -> str | None:
        if self.is_paused:
            return "stopped by the operator"
        is_silent = self.condition in (Condition.LOG_ONLY, Condition.OPERATOR_ONLY)
        return f"the condition is {self.condition}" if is_silent else None

    def show_turn(self, transcript: Transcript, sounds: int, senders: frozenset[Client]) -> None:
        """Counts the turn towards its speaker's share, and shows it to those who may see it."""
        self.roster.member(transcript.speaker).sounds += sounds
        self.shown[transcript.id] = ShownTurn(transcript, sounds, senders)
        if len(self.shown) > _CORRECTABLE_TURNS:
            del self.shown[next(iter(self.shown))]
        self.out.append(Send(transcript, "operators" if transcript.private else "watchers", senders & self.watchers))

    def state(self) -> State:
        """As the operator sees it."""
        return State(
            shares=self.roster.shares(),
            condition=str(self.condition),
            topic=self.agenda.topic,
            paused=self.is_paused,
            needs_approval=self.voice.needs_approval,
            recording=self.setup.settings.recording.enabled,
            recording_fault=self.recording_fault,
            proposal=self.voice.proposal,
        )
