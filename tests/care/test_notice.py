"""Nobody is recorded without being told."""

import pytest

from robot_bridge.messages import Reply
from tests.care.screens import screens_on
from tests.rooms import Table, by_known_words, stand_in
from tests.serving import receive, running_server, send


def notices(lines):
    return ["記録" in line for line in lines]


@pytest.mark.parametrize(
    ("records", "clients", "told"),
    [
        (True, ["robot"], True),
        (True, ["console", "robot"], True),
        (True, ["stage", "robot"], False),
        (True, ["phone", "robot"], False),
        (False, ["robot"], False),
    ],
)
def test_the_robot_says_once_that_it_records_where_no_screen_does(tmp_path, records, clients, told):
    with (
        running_server(stand_in(by_known_words), recording={"enabled": records, "folder": tmp_path}) as server,
        screens_on(server, clients) as room,
    ):
        for _ in range(2):
            room.say("散歩した", by="robot")
        assert notices(line["text"] for line in room.seen("robot", "reply")) == [True] * told + [False] * 2


def test_a_robot_that_says_no_hello_is_told_before_its_first_reply(tmp_path):
    recording = {"enabled": True, "folder": tmp_path}
    with running_server(stand_in(by_known_words), recording=recording) as server, server.connect() as robot:
        send(robot, text="散歩した")
        assert notices(receive(robot)["text"] for _ in range(2)) == [True, False]


def test_it_waits_while_the_robot_is_stopped_and_is_said_again_for_a_later_talk():
    table = Table(recording={"enabled": True})
    table.command("stop")
    table.say("散歩した")
    assert not table.last_reply
    table.command("start")
    table.say("散歩した", after=5)
    table.say("ご視聴ありがとうございました", source="speech", after=3600)
    table.say("散歩した", after=3600)
    assert notices(line.text for line in table.seen(Reply)) == [True, False] * 2
