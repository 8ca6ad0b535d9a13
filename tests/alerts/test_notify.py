import re

import pytest

from models.errors import KikiteError
from tests.alerts.consoles import Webhook, console_on, order, say, state_of, state_when
from tests.web.stand_ins import DANGER, GRIEF, JOY


@pytest.mark.parametrize("include_words", [False, True])
def test_it_sends_the_kind_room_and_time_and_words_only_if_asked(start, include_words):
    with Webhook() as hook, start(alerts={"notify": hook.url, "include_words": include_words}) as server:
        say(server, "elsewhere", GRIEF)
        say(server, "101", JOY)
        say(server, "101")
        message = hook.next()
    assert re.search(r"緊急 \(emergency\) · 101 · \d{4}-\d\d-\d\d \d\d:\d\d", message)
    assert [DANGER in message, "田中" in message] == [include_words] * 2
    assert JOY not in message and "elsewhere" not in message


def test_it_retries_and_logs_no_secret(start, caplog):
    with Webhook(failures=1) as hook, start(alerts={"notify": [hook.url]}) as server:
        say(server, "101")
        assert "· 101 ·" in hook.next()
    assert "Entry 1 of `alerts.notify` did not take" in caplog.text and "hook-secret" not in caplog.text


def test_it_repeats_until_acknowledged(start):
    with Webhook() as hook, start(alerts={"notify": [hook.url], "repeat_seconds": 0.01}) as server:
        say(server, "101")
        assert hook.next() == hook.next()
        with console_on(server) as console:
            order(console, "acknowledge", id=state_of(server)["alerts"][0]["id"])
            state_when(console, lambda state: not state["alerts"])
        say(server, "102")
        while "· 102 ·" not in (message := hook.next()):
            pass
        assert "· 101 ·" not in message + hook.next()


def test_a_recipient_that_hangs_holds_up_no_room_and_no_other_recipient(start):
    with Webhook() as stuck, Webhook() as hook, start(alerts={"notify": [f"{stuck.url}?rto=600", hook.url]}) as server:
        stuck.answers.clear()
        for room in ("101", "102"):
            assert say(server, room)["type"] == "reply"
            assert f"· {room} ·" in hook.next()
        assert stuck.taken.empty()
        stuck.answers.set()


def test_an_alert_of_an_earlier_run_is_sent_and_two_servers_do_not_both_send(start):
    with start() as server:
        say(server, "101")
    with Webhook() as hook, start(alerts={"notify": [hook.url]}) as one:
        assert "· 101 ·" in hook.next()
        with start(alerts={"notify": [hook.url]}) as other, console_on(one) as console:
            for count, (server, room) in enumerate([(other, "102"), (one, "103")], 2):
                say(server, room)
                state_when(console, lambda state, count=count: len(state["alerts"]) == count)
                assert re.findall(r"· (\d+) ·", hook.next()) == [room]


def test_an_alert_just_before_the_end_is_still_sent(start, monkeypatch):
    monkeypatch.setattr("agent.notify._POLL_SECONDS", 3600)
    with Webhook() as hook:
        with start(alerts={"notify": [hook.url]}) as server:
            say(server, "101")
        assert "· 101 ·" in hook.next()


def test_a_url_that_cannot_work_is_refused_at_the_start_without_being_shown(start):
    with pytest.raises(KikiteError, match="Entry 1 of") as refusal, start(alerts={"notify": ["nosuch://secret"]}):
        pass
    assert "secret" not in str(refusal.value)
