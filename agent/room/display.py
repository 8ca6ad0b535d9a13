"""Tells the recording and the screens what happens in a room: messages, turns, alerts and changes of state."""

from agent.room import audience, events
from agent.room.intake import OpenTurn
from agent.room.interface import Client, Output, Received, Send
from agent.room.line_queue import LineQueue
from agent.room.policy import Situation
from agent.room.roster import Roster
from agent.room.setup import Setup
from models.labels import Act, Care
from robot_bridge.messages import Command, Hello, Proposal, Role, Speaking, Spoken, State, Utterance
from skills.conversation import Conversation
from skills.turns import Turn


class Display:
    def __init__(self, setup: Setup, conversation: Conversation, roster: Roster, out: Output) -> None:
        self._setup, self._conversation, self._roster, self._out = setup, conversation, roster, out
        self._roles: dict[Client, Role] = {}
        self._shown: Send | None = None
        self._proposed: Proposal | None = None

    @property
    def has_only_robots(self) -> bool:
        """Whether there is a robot, and no screen that the people in the room can see."""
        return set(self._roles.values()) - {"operator"} == {"robot"}

    def note_message(self, received: Received) -> None:
        """An utterance is recorded by the intake, which numbers it."""
        out, client, role = self._out, received.client, received.role
        if isinstance(received.message, Utterance | Speaking | Hello):
            self._roles[client] = role
        match received.message:
            case Speaking() as speaking:
                out.record(events.Speaking, client=client, **speaking.model_dump())
            case Spoken(id=reply):
                out.record(events.Spoken, client=client, reply=reply)
            case Hello(can=can):
                out.record(events.Joined, client=client, role=role, can=can)
                if role != "robot":  # A screen that has just joined needs the whole state.
                    self._shown = None
            case Command(action=action, text=text, speaker=name, id=id_):
                out.record(
                    events.Command, client=client, role=role, action=action, text=text or None, speaker=name, target=id_
                )

    def note_left(self, client: Client) -> None:
        self._out.record(events.Left, client=client)
        self._roles.pop(client, None)

    def show_turn(self, turn: Turn, source: OpenTurn, at: Situation) -> None:
        scores = {label: round(score, 4) for label, score in turn.analysis.scores.items()}
        understood = turn.analysis.to_json() | {"scores": scores, "private": turn.is_confidential}
        is_to_robot = at.names_robot or not turn.in_group or (at.follows_robot and turn.act is not Act.COMMENT)
        self._out.record(
            events.Turn,
            id=turn.id,
            speaker=turn.speaker.name,
            started=round(source.started_at, 3),
            ended=round(turn.time, 3),
            sounds=turn.sounds,
            talk=turn.is_talk,
            addressed=at.addressed,
            to_robot=is_to_robot and not at.addressed,
            heard=source.heard,
            **understood,
        )
        self._out.effects.append(audience.transcript(turn, self._roles))

    def show_correction(self, turn: Turn) -> None:
        self._out.record(events.Correction, turn=turn.id, speaker=turn.speaker.name, private=turn.is_confidential)
        self._out.effects.append(audience.transcript(turn, self._roles))

    def show_alert(self, turn: Turn, care: Care) -> None:
        self._out.record(events.Alert, turn=turn.id, care=care)
        self._out.send(audience.alert(turn, care, self._conversation, self._out.wall_time), "operators")

    def show_state(self, queue: LineQueue, topic: str | None, is_paused: bool, recording_fault: str | None) -> None:
        """Records a new proposal, and sends the state to those for whom it has changed."""
        if (proposal := queue.proposal) and proposal != self._proposed:
            self._out.record(events.Proposal, reply=proposal.id, text=proposal.text)
        self._proposed = proposal
        if all(role == "robot" for role in self._roles.values()):
            return
        state = State(
            shares={},
            condition=str(self._setup.group.condition),
            topic=topic,
            paused=is_paused,
            needs_approval=queue.needs_approval,
            recording=self._setup.settings.recording.enabled,
            recording_fault=recording_fault,
            proposal=proposal,
        )
        shown, self._shown = self._shown, audience.states(state, self._conversation, self._roster)
        if not shown or shown.public != self._shown.public:
            self._out.effects.append(self._shown)
        elif shown.message != self._shown.message:
            self._out.send(self._shown.message, "operators")
