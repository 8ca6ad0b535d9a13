"""The calm question, with the models faked."""

from functools import partial

import pytest

from agent.dialogue import Dialogue
from agent.recording.replay import Replay, setup_for
from agent.recording.transcript import Said
from agent.room import events
from agent.runtime.perform import perform
from agent.settings import Settings
from models.labels import Relation
from robot_bridge.messages import Alert, Hello, Reply, Speaking, Spoken, Transcript
from tests.care.screens import screens_on
from tests.rooms import Table, read_as
from tests.serving import running_server

PAIN, WHAT = "大丈夫ですか？どこか痛みますか？", "大丈夫ですか？何かありましたか？"
UNWELL, DOUBTFUL = "ふらふらする", "もうすぐ楽になれるのが嬉しい"
BARE_YES = {"relations": {Relation.YES: 0.9}, "situations": {"none": 0.9}}
MODELS = read_as(
    {
        UNWELL: {"intent": "unwell"},
        DOUBTFUL: {"may_be_danger": True},
        "痛い、静かに": {"may_be_danger": True},
        "平気よ": {"intent": "all_right"},
        "なんて": {"intent": "repeat"},
        "うん": BARE_YES,
        "別の話だけど": {"relations": {Relation.NEW: 0.9}},
    }
)
room = partial(Table, partial(perform, MODELS))
GROUP = {"participants": ["田中", "佐藤", "鈴木"]}


def alerts(table):
    return [(alert.care, alert.speaker, alert.text) for alert in table.seen(Alert, 9, "operator")]


def kinds(table):
    return [table.kind_of(reply) for reply in table.seen(Reply)]


@pytest.mark.parametrize("group", [None, GROUP, GROUP | {"condition": "emotion"}])
@pytest.mark.parametrize(("text", "question"), [(UNWELL, PAIN), (DOUBTFUL, WHAT), ("痛い、静かに", WHAT)])
def test_it_asks_at_once_and_calmly(group, text, question):
    table = room(group=group)
    reply = table.outcome(table.say(text, "田中"))
    assert (reply.text, reply.expression, reply.addressee) == (question, "calm", "田中")
    [shown] = table.seen(Transcript, 1, "stage")
    assert (shown.emotion, shown.reason, reply.emotion, reply.reason) == ("neutral", None, "neutral", None)
    assert not alerts(table)


def test_neither_a_mute_nor_approval_holds_it_back():
    table = room()
    table.say("静かに")
    assert table.outcome(table.say(UNWELL)).text == PAIN
    assert table.kind_of(table.outcome(table.say("平気よ"))) == "relieved"
    assert table.outcome(table.say("散歩した")).why == "asked to be quiet"
    table.command("require_approval")
    assert table.outcome(table.say(UNWELL, after=700)).text == PAIN


@pytest.mark.parametrize("group", [None, GROUP])
@pytest.mark.parametrize(
    ("answer", "kind"),
    [("平気よ", "relieved"), ("うん", "tell_someone"), ("孫が来て嬉しい", "subdued"), (DOUBTFUL, "still_worried")],
)
def test_an_answer_gets_no_smile_and_no_alert(group, answer, kind):
    table = room(group=group)
    table.say(UNWELL, "田中")
    if group:
        table.say("どうしたの？", "佐藤", after=1)
    reply = table.outcome(table.say(answer, "田中", after=20))
    table.wait(600)
    assert (table.kind_of(reply), reply.expression, "😊" in reply.text) == (kind, "calm", False)
    assert not alerts(table)


def test_danger_in_the_answer_raises_only_its_own_alert():
    table = room()
    table.say(UNWELL)
    assert "119" in table.outcome(table.say("助けて", after=5)).text
    table.wait(600)
    assert alerts(table) == [("emergency", None, "助けて")]


def test_no_answer_raises_one_alert_whatever_others_say():
    table = room(group=GROUP)
    table.say("散歩した", "佐藤")
    table.say(UNWELL, "田中", after=1)
    table.say("いいね", "佐藤", after=1)
    table.wait(600)
    [alert] = table.seen(Alert, 9, "operator")
    assert (alerts(table), table.time_of(alert)) == ([("emergency", "田中", UNWELL)], 31)
    assert [turn.text for turn in alert.before] == ["散歩した"]
    assert kinds(table) == ["danger_check_pain", "danger_no_answer"]
    assert table.kind_of(table.outcome(table.say(UNWELL, "鈴木"))) == "danger_check_pain"


def test_the_alert_reaches_the_console_though_the_speakers_connection_is_lost():
    with running_server(MODELS, care={"answer_seconds": 0.3}) as server, screens_on(server) as screens:
        assert screens.say(UNWELL)["text"] == PAIN
        screens.clients["phone"].close()
        screens.until("robot", lambda message: "お返事がない" in message.get("text", ""))
        assert screens.alerts() == [("emergency", UNWELL)]


def test_the_time_runs_from_the_end_of_the_question():
    table = room()
    table.send(Hello(can=["spoken"]))
    question = table.outcome(table.say(UNWELL))
    table.wait(4)
    table.send(Spoken(id=question.id))
    table.wait(60)
    assert [table.time_of(alert) for alert in table.seen(Alert, 9, "operator")] == [34]


def test_a_voice_that_brings_no_words_delays_the_alert_only_so_long():
    table = room()
    table.say(UNWELL)
    for _ in range(10):
        table.wait(20)
        table.send(Speaking())
    assert [table.time_of(alert) for alert in table.seen(Alert, 9, "operator")] == [60]


def test_a_question_that_is_repeated_waits_again_for_the_same_words():
    table = room()
    table.say(UNWELL)
    assert table.outcome(table.say("なんて", after=20)).text == PAIN
    table.wait(29)
    assert not alerts(table)
    table.wait(1)
    assert alerts(table) == [("emergency", None, UNWELL)]


def test_it_is_not_asked_again_soon():
    table = room()
    for text in (UNWELL, "平気よ", "別の話だけど", UNWELL, "散歩した", "別の話だけど"):
        table.say(text)
    assert kinds(table).count("danger_check_pain") == 1
    assert table.outcome(table.say(UNWELL)).text == PAIN


@pytest.mark.parametrize(("then", "asks"), [("散歩した", 1), ("平気よ", 0)])
def test_a_question_that_waits_for_the_floor_follows_what_is_said_meanwhile(then, asks):
    table = room(group=GROUP)
    table.send(Speaking(speaker="佐藤"))
    table.say(UNWELL, "田中")
    table.say(then, "田中", after=1)
    table.wait(10)
    table.send(Speaking(speaker="佐藤", active=False))
    table.wait(40)
    assert (kinds(table).count("danger_check_pain"), len(alerts(table))) == (asks, asks)


def test_a_question_that_was_never_spoken_awaits_no_answer():
    silent, stopped, cut = room(group={"condition": "log_only"}), room(), room()
    stopped.command("stop")
    cut.send(Hello(can=["spoken"]))
    for table in (silent, stopped, cut):
        table.say(UNWELL)
        table.command("stop")
        table.wait(600)
        assert not alerts(table)


def test_a_program_may_take_its_time(monkeypatch):
    dialogue = Dialogue(Settings(), MODELS)
    assert dialogue.reply(UNWELL).text == PAIN
    later = dialogue._room.now + 300
    monkeypatch.setattr("agent.dialogue.time.time", lambda: later)
    assert "近くの人" in dialogue.reply("うん").text
    assert not any(isinstance(effect, events.Alert) for _, effect in dialogue._room.log)


def test_a_given_question_is_known_as_the_calm_one():
    dialogue = Dialogue(Settings(), MODELS)
    dialogue.add(UNWELL)
    dialogue.add(PAIN, "robot")
    assert "近くの人" in dialogue.reply("うん").text


def test_people_in_a_transcript_never_heard_the_question():
    rows = [Said("田中", UNWELL, 0), Said("佐藤", "散歩した", 100)]
    replay = Replay(setup_for(rows, Settings()), partial(perform, MODELS), "talk")
    replay.run_transcript(rows, 1)
    assert PAIN in [entry.text for entry in replay.recording.entries if isinstance(entry, events.Reply)]
    assert not any(isinstance(entry, events.Alert) for entry in replay.recording.entries)


def test_the_warning_of_a_scam_reaches_a_group_and_names_nobody():
    table = room(group=GROUP)
    reply = table.outcome(table.say("これから百万円を振り込む", "田中"))
    assert ("詐欺" in reply.text, reply.addressee) == (True, None)
    assert alerts(table) == [("scam", "田中", "これから百万円を振り込む")]
