import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from models.errors import KikiteError
from tests.alerts.consoles import console_on, order, say, state_of, state_when
from tests.serving import WAIT_SECONDS, Running, receive, send
from tests.stand_ins import KIKITE
from tests.web.stand_ins import DANGER, GRIEF, JOY


def stored(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def test_a_console_on_any_room_gets_the_alert_with_what_led_to_it(start):
    with start() as server, console_on(server) as console, server.connect("office") as stage:
        send(stage, type="hello", role="stage")
        receive(console, "state")
        say(server, "elsewhere", GRIEF)
        answer = say(server, "101", JOY)
        say(server, "101")
        alert = receive(console, "alert")
        assert (alert["room"], alert["speaker"], alert["text"], alert["care"]) == ("101", "田中", DANGER, "emergency")
        assert alert["time"] == pytest.approx(time.time(), abs=WAIT_SECONDS)
        assert alert["before"] == [
            {"speaker": "田中", "text": JOY, "is_robot": False},
            {"speaker": None, "text": answer["text"], "is_robot": True},
        ]
        assert receive(console, "state")["alerts"] == [alert]
        send(stage, text=JOY)
        while (message := receive(stage))["type"] != "reply":
            assert DANGER not in str(message)


def test_the_first_turns_of_two_rooms_are_two_alerts_and_only_an_operator_closes_one(start):
    with start() as server:
        say(server, "101")
        say(server, "102")
        first, second = state_of(server)["alerts"]
        with server.connect("102") as robot:
            order(robot, "acknowledge", id=second["id"])
            assert receive(robot)["code"] == "unauthorized"
        with console_on(server) as console:
            order(console, "acknowledge", id=first["id"])
            assert state_when(console, lambda state: len(state["alerts"]) < 2)["alerts"] == [second]


def test_a_corrected_speaker_reaches_the_stored_alert(start):
    with start() as server:
        say(server, "101")
        with console_on(server, "101") as console:
            order(console, "correct_speaker", id=receive(console, "alert")["turn"], speaker="佐藤")
            state_when(console, lambda state: state["alerts"][0]["speaker"] == "佐藤")
    with start() as server:
        assert [alert["speaker"] for alert in state_of(server)["alerts"]] == ["佐藤"]


def test_it_outlives_a_restart_and_its_words_go_with_the_acknowledgement(start, data_folder):
    with start() as server:
        say(server, "elsewhere", GRIEF)
        say(server, "101", JOY)
        say(server, "101")
        [alert] = state_of(server)["alerts"]
    words = [text.encode() for text in (DANGER, JOY, "田中")]
    assert all(word in stored(data_folder) for word in words) and GRIEF.encode() not in stored(data_folder)
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o077 for path in (data_folder, *data_folder.iterdir())] == [0, 0]
    with start() as server, console_on(server) as console:
        assert receive(console, "alert") == alert
        order(console, "acknowledge", id=alert["id"])
        state_when(console, lambda state: not state["alerts"])
    assert not any(word in stored(data_folder) for word in words)
    with start() as server:
        assert state_of(server)["alerts"] == []


def test_it_outlives_kill_9(start):
    serve = [*KIKITE, "serve", "--port", "0"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            port = next(found for line in process.stderr if (found := re.search(r"ws://.*:(\d+)", line)))[1]
            say(Running(int(port)), "101")
        finally:
            process.kill()
    with start() as server:
        assert [alert["text"] for alert in state_of(server)["alerts"]] == [DANGER]


def test_servers_that_share_the_folder_share_alerts_and_acknowledgements(start):
    with start() as one, start() as other, console_on(one) as near, console_on(other) as far:
        say(one, "101")
        alert = receive(far, "alert")
        assert receive(near, "alert") == alert
        order(far, "acknowledge", id=alert["id"])
        state_when(near, lambda state: not state["alerts"])


def test_on_a_full_disk_the_alert_goes_out_and_is_stored_later(start, caplog):
    """A limit on file size refuses writes as a full disk does."""
    resource = pytest.importorskip("resource")
    with start() as server, console_on(server) as console:
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
        try:
            outcome, alert = say(server, "101"), receive(console, "alert")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
        assert outcome["type"] == "reply" and "NOT STORING alerts" in caplog.text
        with start() as other, console_on(other) as far:
            assert receive(far, "alert") == alert


def test_a_damaged_file_stops_no_alert_and_is_left_as_it_is(start, data_folder, caplog):
    data_folder.mkdir()
    (data_folder / "kikite.sqlite").write_bytes(b"damaged" * 200)
    with start() as server:
        say(server, "101")
        assert len(state_of(server)["alerts"]) == 1 and "NOT STORING alerts" in caplog.text
    assert stored(data_folder) == b"damaged" * 200


def test_a_flood_from_one_room_keeps_its_ends_and_every_other_rooms_alert(start, monkeypatch):
    monkeypatch.setattr("agent.alerts._FLOOD", 6)
    with start() as server:
        for number in range(12):
            say(server, "quiet" if number == 3 else "flood", speaker=str(number))
        speakers = [alert["speaker"] for alert in state_of(server)["alerts"]]
    assert len(speakers) == 6 and {"0", "3", "11"} <= set(speakers)


@pytest.mark.parametrize(
    ("on", "off", "member"), [("stop", "start", "paused"), ("require_approval", "speak_freely", "needs_approval")]
)
def test_a_safety_switch_outlives_its_room_and_the_server(start, on, off, member):
    with start(limits={"idle_room_seconds": 0}) as server:
        with console_on(server, "101") as console:
            order(console, on)
            state_when(console, lambda state: state[member])
        assert [state_of(server, room)[member] for room in ("102", "101")] == [False, True]
    with start() as server, console_on(server, "101") as console, server.connect("101") as robot:
        send(robot, text=JOY)
        if on == "stop":
            assert receive(robot)["why"] == "stopped by the operator"
        else:
            state_when(console, lambda state: state["proposal"])
        order(console, off)
        state_when(console, lambda state: not state[member] and state["shares"])
    with start() as server:
        assert say(server, "101", JOY)["type"] == "reply"


@pytest.fixture
def version_1(data_folder):
    """A copy of a file that an earlier Kikite wrote. The original must never be regenerated or edited."""
    data_folder.mkdir()
    return shutil.copy(Path(__file__).with_name("version-1.sqlite"), data_folder / "kikite.sqlite")


def test_format_1_opens_whole(start, version_1):
    with start() as server:
        state = state_of(server, "101")
    [alert] = state["alerts"]
    assert (alert["room"], alert["speaker"], alert["text"], alert["before"][0]["text"]) == ("101", "田中", DANGER, JOY)
    assert state["paused"] and state["needs_approval"]


def test_a_later_format_is_refused(start, version_1):
    with closing(sqlite3.connect(version_1)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(KikiteError, match="format version 99"), start():
        pass
