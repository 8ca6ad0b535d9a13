"""Greetings, thanks, questions and other turns that tell no story."""

from typing import Any

from models.labels import Act
from skills.listener import statements_to_say_back
from skills.talk import Talk
from skills.turns import Line, Turn

_MANNER: dict[Act, dict[str, Any]] = {
    Act.GREETING: {"expression": "happy", "gesture": "bow"},
    Act.FAREWELL: {"expression": "happy", "gesture": "wave"},
    Act.THANKS: {"expression": "happy", "gesture": "bow"},
    Act.APOLOGY: {},
    Act.PASS: {},
    Act.ASK_ROBOT: {"expression": "happy"},
    Act.ASK_TIME: {},
    Act.QUESTION: {"gesture": "tilt"},
    Act.REQUEST: {"gesture": "bow"},
    Act.ASK_MEDICAL: {"expression": "concerned", "allows_emoji": False},
    Act.FOREIGN: {"gesture": "tilt"},
    Act.NOISE: {"gesture": "tilt"},
}
# Entries of `lines` that answer an act better than its own, when the `words` of the same name occur.
_SPECIAL = {
    Act.GREETING: ("good_morning", "good_evening", "welcome_home", "first_meeting"),
    Act.FAREWELL: ("good_night", "going_out"),
    Act.ASK_TIME: ("ask_date",),
    Act.ASK_ROBOT: ("ask_name", "ask_health", "ask_experience"),
    Act.QUESTION: ("ask_opinion", "ask_experience"),
}


# 「ありがとうございます。実は…」 only opens what follows.
_OPENERS = (Act.THANKS, Act.APOLOGY)
_OPENER_CHARACTERS = 28


class SmallTalk:
    def respond(self, turn: Turn, talk: Talk) -> Line | None:
        if turn.act not in _MANNER or (
            turn.act in _OPENERS and len(turn.normal) > _OPENER_CHARACTERS and statements_to_say_back(turn, talk)
        ):
            return None
        key = next((key for key in _SPECIAL.get(turn.act, ()) if talk.lines.mentions(key, turn.normal)), str(turn.act))
        now = talk.now
        clock = {"year": now.year, "month": now.month, "day": now.day, "hour": now.hour, "minute": now.minute}
        values: dict[str, object] = {**clock, "weekday": talk.lines.words["weekdays"][now.weekday()]}
        return talk.fresh_line(key, turn.speaker, values, **_MANNER[turn.act])
