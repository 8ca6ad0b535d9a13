from functools import partial

import pytest
from prometheus_client.parser import text_string_to_metric_families

from agent.room.setup import Setup
from agent.runtime.perform import perform
from agent.runtime.virtual import VirtualRoom
from agent.server.metrics import Metrics
from agent.settings import Settings
from models.analysis import Analysis
from models.labels import Act, Care, Emotion
from robot_bridge.messages import Command, Hello, Utterance
from tests.robots.rooms import GOOD_NEWS, TABLE_MODELS, get, robot_server
from tests.rooms import stand_in
from tests.serving import receive, send


def watched_room(work=None):
    metrics, setup = Metrics(), Setup.load(Settings.model_validate({"emoji": {"enabled": False}}))
    room = VirtualRoom(setup, work or partial(perform, TABLE_MODELS), 1e9, 0.25, partial(metrics.observe, "room"))
    return room, metrics.registry.get_sample_value


def test_turns_are_counted_and_timed():
    room, value = watched_room()
    room.send(Utterance(text=GOOD_NEWS))
    room.send(Utterance(text=" "))
    assert value("kikite_rooms_waiting") == 1
    room.wait_until(room.now + 1)
    room.send(Command(action="say", text="はい"), role="operator")
    room.send(Command(action="stop"), role="operator")
    room.send(Utterance(text=GOOD_NEWS))
    room.wait_until(room.now + 1)
    assert value("kikite_messages_total", {"type": "utterance"}) == 3
    assert value("kikite_refusals_total", {"code": "empty_text"}) == 1
    assert value("kikite_silences_total", {"why": "stopped by the operator"}) == 1
    assert (value("kikite_turns_total"), value("kikite_replies_total"), value("kikite_rooms_waiting")) == (2, 2, 0)
    assert (value("kikite_understanding_seconds_count"), value("kikite_understanding_seconds_sum")) == (2, 0.5)
    assert (value("kikite_reply_seconds_count"), value("kikite_reply_seconds_sum")) == (1, 0.5)  # Two jobs.


def test_an_alert_counts_once_however_often_it_is_shown_and_a_failure_counts_too():
    def analyse(text):
        if text != "息ができない":
            raise MemoryError
        return Analysis(text, Emotion.NEUTRAL, dict.fromkeys(Emotion, 0.1), Act.STORY, Care.EMERGENCY)

    room, value = watched_room(partial(perform, stand_in(analyse)))
    for text in ("息ができない", "こんにちは"):
        room.send(Utterance(text=text))
        room.wait_until(room.now + 1)
        room.send(Hello(role="operator"), role="operator")
    assert (value("kikite_alerts_total"), value("kikite_model_failures_total")) == (1, 1)


@pytest.fixture(scope="module")
def guarded():
    with robot_server({}, server={"token": "secret"}) as server:
        yield server


def test_the_page_is_prometheus_text_without_rooms_speakers_or_words(guarded):
    with guarded.connect("tearoom&token=secret") as client:
        send(client, text=GOOD_NEWS, speaker="Tanaka", id="utterance-1")
        receive(client, "reply")
        send(client, type="command", action="say", text="hello")
        receive(client, "error")
    _, page = get(guarded.port, "/metrics", {"Authorization": "Bearer secret"})
    samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
    assert [sample.value for sample in samples if sample.name == "kikite_replies_total"] == [1]
    assert {value for s in samples for name, value in s.labels.items() if name != "le"} == {
        "utterance",
        "command",
        "unauthorized",
    }


@pytest.mark.parametrize(
    ("headers", "status"),
    [({}, 401), ({"Authorization": "Bearer wrong"}, 401), ({"Authorization": "Bearer secret", "Host": "other"}, 403)],
)
def test_the_page_needs_the_token_and_our_own_name(guarded, headers, status):
    assert get(guarded.port, "/metrics", headers)[0] == status
