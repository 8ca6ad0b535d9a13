"""A room on a virtual clock, and ways to read what it did."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import count

from agent.group import Group
from agent.room import events
from agent.room.interface import Send
from agent.room.setup import Setup
from agent.runtime.perform import perform
from agent.runtime.virtual import VirtualRoom
from agent.settings import Settings
from harness.models import stand_in
from models.analysis import Analysis
from models.corpus.labels import intent_acts
from models.labels import Act, Care, Emotion
from models.understanding.reading import Reading
from robot_bridge.messages import Command, Reply, Silence, Utterance

START = datetime(2027, 4, 1, 15, 4).timestamp()

_KNOWN = {
    "うん": {"act": Act.BACKCHANNEL},
    "待って": {"act": Act.STOP, "reading": Reading("wait")},
    "静かに": {"act": Act.STOP},
    "パス": {"act": Act.PASS},
    "いいね": {"act": Act.COMMENT},
    "？": {"act": Act.QUESTION},
    "助けて": {"care": Care.EMERGENCY},
    "叩かれた": {"care": Care.ABUSE},
    "振り込む": {"care": Care.SCAM},
    "亡くなった": {"care": Care.GRIEF},
    "暗証番号": {"private": True},
    "嬉しい": {"emotion": Emotion.JOY, "reason": "孫が来たから嬉しい。"},
}


def by_known_words(text):
    known = next((members for word, members in _KNOWN.items() if word in text), {})
    emotion = known.get("emotion", Emotion.NEUTRAL)
    scores = {other: float(other is emotion) for other in Emotion}
    return replace(Analysis(text, emotion, scores, Act.STORY), **known)


fake_perform = partial(perform, stand_in(by_known_words))


def read_as(readings):
    """Stand-in models that give each of these texts those members of `Reading`, and the act of its intent."""

    def analyse(text):
        analysis, reading = by_known_words(text), Reading(**readings.get(text, {}))
        return replace(analysis, act=intent_acts().get(reading.intent, analysis.act), reading=reading)

    return stand_in(analyse)


class Table(VirtualRoom):
    def __init__(self, perform=fake_perform, work_seconds=0.0, group=None, **settings):
        setup = Setup.load(Settings.model_validate({"seed": 0} | settings))
        super().__init__(replace(setup, group=Group.model_validate(group or {})), perform, START, work_seconds)
        self._ids = count(1)

    def wait(self, seconds):
        self.wait_until(self.now + seconds)

    def say(self, text, speaker=None, source="text", after=0.0, client=0):
        self.wait(after)
        utterance_id = f"u{next(self._ids)}"
        self.send(Utterance(id=utterance_id, text=text, speaker=speaker, source=source), client)
        return utterance_id

    def command(self, action, **members):
        self.send(Command(action=action, **members), client=9, role="operator")

    def seen(self, kind, client=0, role="robot"):
        """The messages of that kind which that client got."""
        messages = (effect.for_client(client, role) for _, effect in self.log if isinstance(effect, Send))
        return [message for message in messages if isinstance(message, kind)]

    def outcome(self, utterance_id):
        [only] = [message for message in self.seen(Reply | Silence) if message.in_reply_to == utterance_id]
        return only

    def time_of(self, message):
        return next(time for time, effect in self.log if isinstance(effect, Send) and effect.message == message) - START

    def kind_of(self, reply):
        return next(effect.kind for _, effect in self.log if isinstance(effect, events.Reply) and effect.id == reply.id)
