"""What a room refuses under load, and what it never does."""

from agent.room.interface import Received, Stopping
from robot_bridge.messages import Alert, Error, Reply, Utterance
from tests.rooms import Table


def offer(table, text, id, client=0, speaker=None, **pressure):
    table.handle(Received(client, Utterance(text=text, id=id, speaker=speaker), **pressure))


def refusals(table, client=0):
    return [(error.in_reply_to, error.code) for error in table.seen(Error, client)]


def test_overload_refuses_what_is_new_and_harmless():
    table = Table()
    before = table.say("嬉しい")
    offer(table, "嬉しい", before, is_overloaded=True)
    offer(table, "こんにちは", "harmless", is_overloaded=True)
    offer(table, "助けて", "cry", is_overloaded=True, urgency=1)
    table.wait(0)
    assert refusals(table) == [("harmless", "busy")]
    assert [reply.in_reply_to for reply in table.seen(Reply)] == [before, before, "cry"]


def test_a_refused_utterance_can_be_sent_again():
    table = Table()
    offer(table, "嬉しい", "1", is_overloaded=True)
    offer(table, "嬉しい", "1")
    table.wait(0)
    assert isinstance(table.outcome("1"), Reply)


def test_danger_overtakes_a_full_room_and_another_clients_false_alarms():
    table = Table(work_seconds=1, limits={"waiting_turns_per_room": 10})
    for number in range(11):
        offer(table, f"話{number}", f"plain{number}", client=1)
    offer(table, "叩かれた", "cry", urgency=1)
    table.wait(2)
    assert [alert.text for alert in table.seen(Alert, 9, "operator")] == ["叩かれた"]
    for number in range(11):
        offer(table, f"噂{number}", f"alarm{number}", client=1, urgency=1)
    offer(table, "助けて", "again", urgency=1)
    assert refusals(table, 1) == [("plain10", "busy"), ("alarm10", "busy")]
    assert refusals(table) == []


def test_a_few_waiting_turns_keep_their_order():
    table = Table(work_seconds=1)
    for number in range(3):
        offer(table, f"話{number}", str(number), urgency=float(number == 2))
    table.wait(60)
    assert [reply.in_reply_to for reply in table.seen(Reply)] == ["0", "1", "2"]


def test_danger_is_heard_from_one_speaker_too_many():
    table = Table(limits={"speakers_per_room": 1})
    table.say("こんにちは", "a")
    offer(table, "助けて", "cry", speaker="b", urgency=1)
    table.wait(0)
    assert [alert.speaker for alert in table.seen(Alert, 9, "operator")] == ["b"]


def test_stopping_settles_every_turn_once():
    table = Table(work_seconds=1, emoji={"ratio": 1})
    ids = [table.say("嬉しい"), table.say("あのね", source="speech")]
    table.wait(1.5)
    table.handle(Stopping())
    table.wait(60)
    assert [table.outcome(each).why for each in ids] == ["the server is stopping"] * 2


def test_danger_is_heard_even_from_a_speaker_for_whom_there_is_no_place():
    table = Table(limits={"speakers_per_room": 1})
    for speaker, text in zip("abcd", ("こんにちは", "噂", "助けて", "噂"), strict=True):
        offer(table, text, speaker, speaker=speaker, urgency=1)
    table.wait(0)
    assert refusals(table) == [("c", "too_many_speakers"), ("d", "too_many_speakers")]
    assert [(alert.speaker, alert.text) for alert in table.seen(Alert, 9, "operator")] == [(None, "助けて")]
