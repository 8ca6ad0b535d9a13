"""Answers a story that has a feeling and a reason."""

from models.labels import Act
from skills.listening.choice import best_reply
from skills.talk import Talk
from skills.turns import Line, Turn

REASON_KEYS = ("reason", "reason_guess")


class Reason:
    def respond(self, turn: Turn, talk: Talk) -> Line | None:
        """娘さんが来てくれて、嬉しかったんですね。娘さんとは、どんなお話をされたんですか？"""
        has_reason = turn.act is Act.STORY and (turn.analysis.reason or turn.analysis.other_reason)
        return best_reply(turn, talk) if has_reason else None
