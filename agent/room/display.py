"""Tells the recording and the screens of each turn, and of each change in the room's state."""

from collections.abc import Mapping

from agent.room import audience, events
from agent.room.intake import OpenTurn
from agent.room.interface import Client, Output, Send
from agent.room.line_queue import LineQueue
from agent.room.policy import Situation
from agent.room.roster import Roster
from agent.room.setup import Setup
from models.labels import Act
from robot_bridge.messages import Proposal, Role, State
from skills.conversation import Conversation
from skills.turns import Turn


class Display:
    def __init__(self, setup: Setup, conversation: Conversation, roster: Roster, out: Output) -> None:
        self._setup, self._conversation, self._roster, self._out = setup, conversation, roster, out
        self._shown: Send | None = None
        self._proposed: Proposal | None = None

    def show_turn(self, turn: Turn, source: OpenTurn, at: Situation, roles: Mapping[Client, Role]) -> None:
        out, analysis, name = self._out, turn.analysis, turn.speaker.name
        is_to_robot = at.names_robot or not turn.in_group or (at.follows_robot and turn.act is not Act.COMMENT)
        members = analysis.to_json() | {"scores": {label: round(score, 4) for label, score in analysis.scores.items()}}
        members |= {"id": turn.id, "speaker": name, "sounds": turn.sounds, "talk": turn.is_talk, "heard": source.heard}
        members |= {"started": round(source.started_at, 3), "ended": round(turn.time, 3), "addressed": at.addressed}
        out.record(events.Turn, **members, to_robot=is_to_robot and not at.addressed, private=turn.is_confidential)
        out.effects.append(audience.transcript(turn, roles))

    def record_proposal(self, proposal: Proposal | None) -> None:
        if proposal and proposal != self._proposed:
            self._out.record(events.Proposal, reply=proposal.id, text=proposal.text)
        self._proposed = proposal

    def show_state(self, queue: LineQueue, topic: str | None, is_paused: bool, recording_fault: str | None) -> None:
        """Sends the state to those for whom it has changed."""
        state = State(
            shares={},
            condition=str(self._setup.group.condition),
            topic=topic,
            paused=is_paused,
            needs_approval=queue.needs_approval,
            recording=self._setup.settings.recording.enabled,
            recording_fault=recording_fault,
            proposal=queue.proposal,
        )
        shown, self._shown = self._shown, audience.states(state, self._conversation, self._roster)
        if not shown or shown.public != self._shown.public:
            self._out.effects.append(self._shown)
        elif shown.message != self._shown.message:
            self._out.send(self._shown.message, "operators")

    def show_all_again(self) -> None:
        """For a screen that has just joined."""
        self._shown = None
