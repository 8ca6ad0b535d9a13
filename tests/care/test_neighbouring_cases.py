"""Cries and confidences where several people, clients or rooms are involved. The models are faked."""

import asyncio
from functools import partial

import pytest

from agent.recording.reading import read_recording
from agent.recording.replay import Replay, setup_for
from agent.room import events
from agent.room.interface import Job, Understand
from agent.running import running_agent
from agent.runtime.perform import perform
from agent.runtime.terminal import TerminalConnection
from agent.settings import Settings
from robot_bridge.messages import Alert, Command, Hello, Message, Reply, Utterance
from tests.rooms import Table, read_as
from tests.serving import WAIT_SECONDS

UNWELL, PAIN = "ふらふらする", "大丈夫ですか？どこか痛みますか？"
MODELS = read_as({UNWELL: {"intent": "unwell"}, "平気よ": {"intent": "all_right"}, "なんて": {"intent": "repeat"}})
GROUP = {"participants": ["田中", "佐藤", "鈴木"]}
room = partial(Table, partial(perform, MODELS), group=GROUP)


def last_context(table):
    tasks = [effect.task for _, effect in table.log if isinstance(effect, Job)]
    return [task.context for task in tasks if isinstance(task, Understand)][-1]


def kinds(table):
    return [table.kind_of(reply) for reply in table.seen(Reply)]


@pytest.mark.parametrize("confides", [False, True])
def test_the_calm_question_is_the_line_of_its_answer_whoever_spoke_since(confides):
    table = room()
    if confides:
        table.say("暗証番号は4649", "田中")
    table.say(UNWELL, "田中", after=4)
    table.say("散歩した", "佐藤", after=1)
    assert last_context(table).line == PAIN
    table.say("買い物した", "鈴木", after=4)
    assert last_context(table).line == table.seen(Reply)[-1].text.replace("😊", "") != PAIN
    table.say("うん", "田中", after=1)
    assert last_context(table).line == PAIN
    table.say("お茶を飲んだ", "鈴木", after=1)
    table.say("いいね", "田中", after=1)
    assert last_context(table).line == "お茶を飲んだ"


def test_an_invitation_is_the_line_of_its_answer_and_an_old_talk_is_no_context():
    table = room()
    table.command("call", speaker="田中")
    table.say("いいね", "佐藤", after=1)
    table.say("散歩した", "田中", after=1)
    assert last_context(table).line == table.seen(Reply)[0].text.replace("😊", "")
    table.say("買い物した", "田中", after=3600)
    assert not last_context(table)


@pytest.mark.parametrize(("second_phone", "is_joined"), [(1, True), (2, False)])
def test_the_fragments_of_two_phones_with_one_name_are_not_joined(second_phone, is_joined):
    table = room(group=None)
    for client, text in [(1, "暗証番号は4649で"), (second_phone, "散歩した")]:
        table.send(Utterance(text=text, source="speech"), client, "participant")
    table.wait(10)
    assert any("4649" in message.model_dump_json() for message in table.seen(Message, 1, "participant"))
    assert not any("4649" in message.model_dump_json() for message in table.seen(Message, 2, "participant"))
    assert sum(isinstance(effect, events.Turn) for _, effect in table.log) == 2 - is_joined


def test_a_line_of_ones_own_does_not_tell_the_others_who_confided(tmp_path):
    (tmp_path / "lines.yaml").write_text('lines:\n  private: "{name}、聞きましたよ。"', encoding="utf-8")
    table = room(robot={"lines": tmp_path / "lines.yaml"})
    table.send(Utterance(text="暗証番号は4649", speaker="田中"), 1, "participant")
    table.wait(4)
    assert [reply.text for reply in table.seen(Reply, 1, "participant")] == ["田中さん、聞きましたよ。"]
    assert [(reply.text, reply.addressee) for reply in table.seen(Reply, 2, "stage")] == [("聞きましたよ。", None)]


@pytest.mark.parametrize(("first", "is_private"), [("叩かれた", True), ("散歩した", False)])
def test_a_confidence_follows_its_corrected_speaker_who_has_spoken_since(first, is_private):
    table = room()
    table.say(first, "佐藤")
    table.say("昨日の晩にね", "田中", after=1)
    table.command("correct_speaker", id="t1", speaker="田中")
    table.say("夜勤の山本さんよ", "田中", after=1)
    table.wait(5)
    assert any("山本" in message.model_dump_json() for message in table.seen(Message, 2, "stage")) != is_private
    corrections = [(effect.turn, effect.private) for _, effect in table.log if isinstance(effect, events.Correction)]
    assert corrections == ([("t1", True), ("t2", True)] if is_private else [("t1", False)])


def test_asking_to_hear_anothers_calm_question_again_does_not_reopen_ones_own():
    table = room()
    for text, speaker in [(UNWELL, "佐藤"), ("平気よ", "佐藤"), (UNWELL, "田中"), ("なんて", "佐藤")]:
        table.say(text, speaker, after=1)
    table.wait(600)
    assert [alert.speaker for alert in table.seen(Alert, 9, "operator")] == ["田中"]


@pytest.mark.parametrize(("then", "kind"), [("まだ誰も来ない", "stay"), ("平気よ", "relieved")])
def test_after_no_answer_all_learn_whom_to_help_and_the_robot_stays(then, kind):
    table = room()
    table.say("暗証番号は4649", "田中")
    table.say(UNWELL, "田中", after=4)
    table.wait(40)
    assert (kinds(table)[-1], table.seen(Reply, 2, "stage")[-1].addressee) == ("danger_no_answer", "田中")
    assert table.kind_of(table.outcome(table.say(then, "田中"))) == kind


def test_anothers_emergency_does_not_reopen_one_that_was_acknowledged():
    table = room()
    table.say("助けて", "田中")
    table.command("acknowledge")
    table.say("助けて", "佐藤", after=1)
    said = table.say("散歩した", "田中", after=1)
    table.wait(4)
    assert table.kind_of(table.outcome(said)) != "stay"


def test_a_round_that_was_about_to_begin_gives_way_to_an_emergency():
    table = room(work_seconds=1, group=GROUP | {"style": "rounds"})
    table.command("start")
    table.say("助けて", "佐藤", after=0.5)
    table.wait(60)
    assert kinds(table) == ["emergency"]


async def until(link, kind):
    return await asyncio.wait_for(anext(message async for message in link if isinstance(message, kind)), WAIT_SECONDS)


def test_the_terminal_acknowledges_with_ok():
    async def chat(agent):
        with agent.host.connect("console", TerminalConnection) as link:
            link.submit(Hello(role="operator", token=agent.operator_token))
            lines = []
            for text in ("助けて", "まだ誰も来ない", "／ＯＫ", "まだ誰も来ない"):
                link.submit(Utterance(text=text, id=(said := str(len(lines)))))
                while getattr(outcome := await until(link, Message), "in_reply_to", None) != said:
                    pass
                lines.append((getattr(outcome, "why", None), len(agent.host.alerts.open)))
                await asyncio.sleep(0)
            return lines, agent.host._rooms["console"].room.has_emergency

    with running_agent(Settings(), MODELS, stores=False) as agent:
        assert asyncio.run(chat(agent)) == ([(None, 1), (None, 1), ("acknowledged", 0), (None, 0)], False)


def test_a_room_that_awaits_an_answer_outlasts_its_clients_and_counts_the_alert():
    async def talk(agent):
        with agent.host.connect("bedroom") as link:
            link.submit(Utterance(text=UNWELL))
            await until(link, Reply)
        with agent.host.connect("office") as console:
            console.submit(Hello(role="operator", token=agent.operator_token))
            return await until(console, Alert)

    settings = Settings.model_validate({"care": {"answer_seconds": 0.2}, "limits": {"idle_room_seconds": 0}})
    with running_agent(settings, MODELS, stores=False) as agent:
        assert asyncio.run(talk(agent)).room == "bedroom"
        assert agent.metrics.registry.get_sample_value("kikite_alerts_total") == 1


def test_a_replay_knows_the_phones_and_an_acknowledgement_from_another_room(tmp_path):
    async def talk(agent):
        with agent.host.connect("lounge") as phone, agent.host.connect("office") as console:
            console.submit(Hello(role="operator", token=agent.operator_token))
            phone.submit(Hello(role="participant"))
            for text, speaker in [("助けて", "田中"), ("叩かれた", "佐藤")]:
                phone.submit(Utterance(text=text, speaker=speaker))
                console.submit(Command(action="acknowledge", id=(await until(console, Alert)).id))
                await until(phone, Reply)
                await asyncio.sleep(0.01)

    settings = Settings.model_validate({"recording": {"enabled": True, "folder": tmp_path}})
    with running_agent(settings, MODELS, stores=False) as agent:
        asyncio.run(talk(agent))
    original = read_recording(next(tmp_path.glob("*lounge*.jsonl")))
    replay = Replay(setup_for(original, Settings()), partial(perform, MODELS), "lounge", original.header.time)
    replay.run_log(original)
    replay.room.wait_until(replay.room.now + 60)
    lines = [entry for entry in replay.recording.entries if isinstance(entry, events.Reply)]
    assert [line.kind for line in lines[:2]] == ["emergency", "abuse"]
    assert lines[2].purpose == "offer_topic"
