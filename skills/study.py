"""Reduced responses, for study conditions that compare them with the full robot."""

from skills.empathy import acknowledgement
from skills.listener import as_listener, face_for, feeling_alone, is_sure, thing_felt
from skills.talk import Talk
from skills.turns import Line, Turn


def _reason_line(turn: Turn, talk: Talk) -> Line | None:
    """娘さんが来てくれて、嬉しかったんですね。 As a question when the estimate is unsure."""
    if not (reason := as_listener(turn, talk.lines)):
        return None
    key = "reason" if is_sure(turn) else "reason_guess"
    return talk.fresh_line(
        key, turn.speaker, {"cause": reason.cause, "feeling": reason.feeling}, expression=face_for(turn)
    )


def _feeling_line(turn: Turn, talk: Talk) -> Line | None:
    if not (feeling := feeling_alone(turn)):
        return None
    values: dict[str, object] = {"feeling": thing_felt(turn, talk.lines) + feeling}
    return talk.fresh_line("feeling", turn.speaker, values, expression=face_for(turn))


class BackchannelOnly:
    def respond(self, turn: Turn, talk: Talk) -> Line:
        return acknowledgement(turn, talk)


class EmotionOnly:
    def respond(self, turn: Turn, talk: Talk) -> Line:
        return _feeling_line(turn, talk) or acknowledgement(turn, talk)


class EmotionAndReason:
    def respond(self, turn: Turn, talk: Talk) -> Line:
        return _reason_line(turn, talk) or _feeling_line(turn, talk) or acknowledgement(turn, talk)
