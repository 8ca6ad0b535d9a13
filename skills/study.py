"""Reduced responses, for study conditions that compare them with the full robot."""

from skills.empathy import acknowledgement
from skills.reason import feeling_line, reason_line
from skills.talk import Talk
from skills.turns import Line, Turn


class BackchannelOnly:
    def respond(self, turn: Turn, talk: Talk) -> Line:
        return acknowledgement(turn, talk)


class EmotionOnly:
    def respond(self, turn: Turn, talk: Talk) -> Line:
        return feeling_line(turn, talk) or acknowledgement(turn, talk)


class EmotionAndReason:
    def respond(self, turn: Turn, talk: Talk) -> Line:
        return reason_line(turn, talk) or feeling_line(turn, talk) or acknowledgement(turn, talk)
