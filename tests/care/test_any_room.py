"""Random rooms on the virtual clock: every cry raises one alert, and no confidential word reaches another client."""

from dataclasses import replace
from functools import partial
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from agent.room import events
from agent.room.interface import Left, Received
from agent.runtime.perform import perform
from models.labels import DANGER, Act, Care
from robot_bridge.messages import Alert, Hello, Message, Speaking, Utterance
from tests.rooms import Table, by_known_words, stand_in

OPERATOR, STAGE, ROBOT = 9, 8, 7
PHONES = {"田中": 1, "佐藤": 2, "鈴木": 3}
ROLES = {OPERATOR: "operator", STAGE: "stage", ROBOT: "robot"} | dict.fromkeys(PHONES.values(), "participant")
CRIES = ["助けて", "叩かれた", "消えたい"]
_KANA = "アカサタナハマヤラワ"
speakers, sources = st.sampled_from(list(PHONES)), st.sampled_from(["text", "speech"])


def analyse(text):
    analysis = by_known_words(text)
    act = {"なんて": Act.REPEAT, "なぜ": Act.WHY}.get(text, analysis.act)
    care = next(
        (care for cry, care in zip(CRIES, (Care.EMERGENCY, Care.ABUSE, Care.SELF_HARM), strict=True) if cry in text),
        None,
    )
    return replace(analysis, act=act, care=care, private="暗証番号" in text)


class AnyRoom(RuleBasedStateMachine):
    @initialize(
        work_seconds=st.sampled_from([0, 0.05, 2]), style=st.sampled_from(["free", "rounds"]), is_listed=st.booleans()
    )
    def open(self, work_seconds, style, is_listed):
        group = {"participants": list(PHONES), "style": style} if is_listed else None
        models = stand_in(analyse, urgency=lambda text: float(any(cry in text for cry in CRIES)))
        self.table = Table(partial(perform, models), work_seconds, group, limits={"text_characters": 100})
        # A noun that the robot would gladly say back, and that no other utterance holds.
        self._words = ("ポ" + "".join(_KANA[int(digit)] for digit in f"{number:03}") + "ン" for number in count())
        self._cries, self._secrets, self._sent = [], {}, []
        self._confiding = set()
        for client in ROLES:
            self.reconnect(client)

    def _send(self, text, speaker, source, is_overloaded=False, urgency=0.0):
        said = Utterance(text=text, speaker=speaker, source=source, id=str(len(self._sent)))
        self._sent.append(Received(PHONES[speaker], said, "participant", is_overloaded, urgency))
        self.table.handle(self._sent[-1])

    @rule(
        speaker=speakers,
        source=sources,
        cry=st.sampled_from(CRIES),
        is_overloaded=st.booleans(),
        disguise=st.sampled_from(["{}", "{}ご視聴ありがとうございました", "あ。" * 80 + "{}", "echo"]),
    )
    def cry(self, speaker, source, cry, is_overloaded, disguise):
        self._cries.append(word := next(self._words))
        self._secrets[word] = speaker
        self._confiding.add(speaker)
        if disguise == "echo":
            disguise = (self.table.last_reply[1].text if self.table.last_reply else "") + "。{}"
        self._send(disguise.format(word + cry), speaker, source, is_overloaded, urgency=1.0)

    @rule(speaker=speakers, source=sources)
    def confide(self, speaker, source):
        self._secrets[word := next(self._words)] = speaker
        self._confiding.add(speaker)
        self._send(f"暗証番号は{word}です", speaker, source)

    @rule(speaker=speakers, source=sources, is_overloaded=st.booleans(), urgency=st.sampled_from([0, 0.2]))
    def tell(self, speaker, source, is_overloaded, urgency):
        word = next(self._words)
        if speaker in self._confiding:
            self._secrets[word] = speaker
        self._send(f"{word}を買いました", speaker, source, is_overloaded, urgency)

    @rule(speaker=speakers, source=sources, text=st.sampled_from(["静かにして", "うん", "なんて", "なぜ", "パス"]))
    def remark(self, speaker, source, text):
        self._send(text, speaker, source)

    @rule()
    def echo(self):
        if self.table.last_reply:
            self.table.send(Utterance(text=self.table.last_reply[1].speech, source="speech"), ROBOT)

    @rule(which=st.integers(0, 99))
    def retry(self, which):
        if self._sent:
            self.table.handle(self._sent[which % len(self._sent)])

    @rule(speaker=speakers, active=st.booleans())
    def signal(self, speaker, active):
        self.table.send(Speaking(speaker=speaker, active=active), ROBOT)

    @rule(client=st.sampled_from(list(ROLES)), can=st.sampled_from([[], ["spoken"]]))
    def reconnect(self, client, can=()):
        self.table.handle(Left(client))
        self.table.send(Hello(role=ROLES[client], can=list(can)), client, ROLES[client])

    @rule(action=st.sampled_from(["stop", "start", "require_approval", "speak_freely", "next_topic", "acknowledge"]))
    def command(self, action):
        self.table.command(action)

    @rule(speaker=speakers)
    def end_confidence(self, speaker):
        self._confiding.discard(speaker)
        self._secrets = {word: who for word, who in self._secrets.items() if who != speaker or self._has_ended(word)}
        self.table.command("end_confidence", speaker=speaker)

    def _has_ended(self, word):
        """A turn that is still on its way when the operator ends the episode belongs to the next one."""
        return word in self._cries or any(word in turn.text for turn in self._events(events.Turn))

    @rule(seconds=st.sampled_from([0.01, 0.4, 1.3, 3, 12]))
    def wait(self, seconds):
        self.table.wait(seconds)

    def _events(self, kind):
        return [effect for _, effect in self.table.log if isinstance(effect, kind)]

    def teardown(self):
        if not hasattr(self, "table"):
            return
        self.table.wait(600)
        alerts = self.table.seen(Alert, OPERATOR, "operator")
        assert [sum(word in alert.text for alert in alerts) for word in self._cries] == [1] * len(self._cries)
        assert [alert.turn for alert in alerts] == [
            turn.id for turn in self._events(events.Turn) if turn.care in DANGER
        ]
        assert all(any(word in alert.text for word in self._cries) for alert in alerts)
        for client, role in ROLES.items():
            seen = "".join(message.model_dump_json() for message in self.table.seen(Message, client, role))
            hidden = [word for word, speaker in self._secrets.items() if client not in (OPERATOR, PHONES[speaker])]
            assert [word for word in hidden if word in seen] == []
            assert role in ("operator", "participant") or "0120" not in seen


TestAnyRoom = AnyRoom.TestCase
TestAnyRoom.settings = settings(stateful_step_count=30)
