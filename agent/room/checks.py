"""The calm question, where a turn may tell of danger: when it is asked, and when it has gone unanswered."""

from math import inf

from agent.room.floor import Floor
from agent.room.intake import Intake
from models.labels import Act
from skills.conversation import PAUSE_SECONDS, Conversation
from skills.turns import Purpose, Said, Turn

_TURNS_BEFORE_ASKING_AGAIN = 3


def calls_for_check(turn: Turn, conversation: Conversation) -> bool:
    """Not if its speaker was asked in this episode, or in their last few turns."""
    if not turn.is_worrying:
        return False
    lately = [told for told in conversation.turns(turn.speaker) if turn.time - told.time <= PAUSE_SECONDS]
    near = {told.id for told in (*lately[: _TURNS_BEFORE_ASKING_AGAIN + 1], *conversation.episode(turn.speaker))}
    return not any(said.line.purpose is Purpose.CHECK and said.turn in near for said in conversation.said())


class OpenChecks:
    """The questions that were really spoken, and wait for an answer."""

    def __init__(self, conversation: Conversation, floor: Floor, intake: Intake, answer_seconds: float | None) -> None:
        self._conversation, self._floor, self._intake, self._seconds = conversation, floor, intake, answer_seconds
        self._ended_at: dict[str, float] = {}  # When each question ended, by the id of the turn that led to it.
        self._in_last_line = ""  # That id, if the robot's last line was such a question.

    def __bool__(self) -> bool:
        return bool(self._ended_at)

    def on_line(self, said: Said) -> None:
        """Takes each line as it starts. Said again on request, a question is still about the same words."""
        cause = self._conversation.turn(said.turn) if said.line.purpose is Purpose.CHECK and self._seconds else None
        worry = cause if cause and cause.is_worrying else self._conversation.turn(self._in_last_line)
        self._in_last_line = worry.id if cause and worry and worry.speaker == cause.speaker else ""
        if self._in_last_line:
            self._ended_at[self._in_last_line] = self._floor.robot_done_at

    def on_turn(self, turn: Turn) -> None:
        """Any words of that person's are an answer."""
        if self and (turn.act is not Act.NOISE or turn.care):
            for told in self._conversation.turns(turn.speaker):
                self._ended_at.pop(told.id, None)

    def on_stop(self, now: float) -> None:
        """A question that the operator cuts short was never asked."""
        if self._floor.playing(now):
            self._ended_at.pop(self._in_last_line, None)

    def pop_unanswered(self, now: float) -> Turn | None:
        """The turn behind a question whose time is up."""
        if self._in_last_line in self._ended_at:  # The robot may have reported the line's end since.
            self._ended_at[self._in_last_line] = self._floor.robot_done_at
        while due := next((turn_id for turn_id in self._ended_at if self._due_at(turn_id, now) <= now), None):
            del self._ended_at[due]
            if turn := self._conversation.turn(due):
                return turn
        return None

    def timers(self, now: float) -> list[float]:
        return [self._due_at(turn_id, now) for turn_id in self._ended_at]

    def _due_at(self, turn_id: str, now: float) -> float:
        """Someone who has begun to answer gets as long again. No longer, or a noise could put the alert off."""
        turn = self._conversation.turn(turn_id)
        heard = (source.speaker for source in self._intake.turns)
        has_begun = turn is not None and (self._floor.is_speaking(turn.speaker.name, now) or turn.speaker.name in heard)
        return self._ended_at[turn_id] + (self._seconds or inf) * (1 + has_begun)
