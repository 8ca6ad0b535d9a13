"""Damaged frames from a ROS robot and from MMDAgent-EX, through the adapters and without a network."""

import asyncio
import json
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from agent.doctor_robots import check_ros
from harness.mmdagent_peer import commands_in
from robot_bridge.adapters.mmdagent import MmdagentAdapter
from robot_bridge.adapters.options import MmdagentOptions, RosOptions
from robot_bridge.adapters.ros.adapter import RosbridgeAdapter
from robot_bridge.adapters.ros.client import Bridge, parse_frame
from robot_bridge.messages import Reply, Utterance
from tests.fuzzing import as_json, assert_fit_for_a_room, damaged_json, damaged_text
from tests.robots.rooms import BAD_NEWS, GOOD_NEWS

ROBOT = RosOptions(url="ws://127.0.0.1:9090", speech_action="/say")  # Never dialled.
GOAL = "goal"


class Parrot:
    """A host whose one room asks for a line, and then for each utterance to be said back."""

    def __init__(self):
        self.submitted = []
        self._lines = asyncio.Queue()
        self._lines.put_nowait("どうぞ")

    @contextmanager
    def connect(self, room):
        yield self

    def submit(self, message):
        self.submitted.append(message)
        if isinstance(message, Utterance):
            self._lines.put_nowait(message.text)

    async def __aiter__(self):
        while text := await self._lines.get():
            yield Reply(id="r", in_reply_to=None, text=text, speech=text)

    def assert_heard_to_the_end(self):
        for message in self.submitted:
            assert_fit_for_a_room(message)
        assert [message.text for message in self.submitted if isinstance(message, Utterance)][-1] == GOOD_NEWS


@contextmanager
def rosbridge(module, frames):
    """What that module dials sends these frames and hangs up."""
    unread = iter(frames)

    class Socket:
        async def send(self, text):
            assert json.loads(text.encode())["op"]

        async def __aiter__(self):
            for frame in unread:
                yield frame

    @asynccontextmanager
    async def dial(url):
        yield Bridge(Socket())

    with patch(f"robot_bridge.adapters.ros.{module}.dial", dial):
        yield


def published(topic, **message):
    return {"op": "publish", "topic": topic, "msg": message}


ros_frames = damaged_json(
    st.sampled_from(
        [
            published("/kikite/heard", data=BAD_NEWS),
            published("/humans/voices/tracked", ids=["a", "b"]),
            published("/humans/voices/a/speech", final=BAD_NEWS, incremental="", confidence=0.9),
            published("/humans/voices/anonymous_speaker/speech", final="", incremental="財布"),
            published("/humans/voices/anonymous_speaker/is_speaking", data=True),
            {"op": "action_result", "id": GOAL, "result": False, "status": 6, "values": {"error": "busy"}},
        ]
    )
)


@given(st.lists(ros_frames | ros_frames.map(str.encode) | st.binary(), min_size=1, max_size=5))
def test_any_rosbridge_frame_is_read_or_skipped_and_the_next_is_heard(frames):
    for text in frames:
        assert not (frame := parse_frame(text)) or frame.op == json.loads(text)["op"]
    first, last = published("/humans/voices/tracked", ids=["a"]), published("/kikite/heard", data=GOOD_NEWS)
    host = Parrot()
    with (
        rosbridge("adapter", [as_json(first), *frames, as_json(last)]),
        patch("robot_bridge.adapters.ros.adapter.uuid4", lambda: SimpleNamespace(hex=GOAL)),
        patch(
            "robot_bridge.adapters.ros.adapter.keep_dialling", lambda call, name: call()
        ),  # It would swallow a fault.
    ):
        asyncio.run(RosbridgeAdapter(ROBOT, host, 50).run())
    host.assert_heard_to_the_end()


def answer(service, **values):
    record = {"op": "service_response", "id": service, "result": True, "values": values}
    return st.just(as_json(record)) | damaged_json(st.just(record))


@given(
    st.tuples(
        answer("topics", topics=["/kikite/heard"], types=["std_msgs/msg/String"]),
        answer("subscribers", subscribers=["/driver"]),
        answer("publishers", publishers=["/recogniser"]),
        answer("action_servers", action_servers=["/other"]),
    )
)
def test_any_answers_of_rosapi_give_findings(frames):
    with rosbridge("rosapi", frames):
        findings = list(check_ros(ROBOT))
    assert findings[0].verdict == "ok"
    assert "rosapi does not answer" in findings[1].text or any("/say" in finding.text for finding in findings)
    assert all(finding.text.encode() for finding in findings)


EVENTS = ["RECOG_EVENT_START", f"RECOG_EVENT_STOP|{BAD_NEWS}", "SYNTH_EVENT_START|0", "SYNTH_EVENT_STOP|0", "KEY|a"]
mmdagent_frames = damaged_text(st.lists(st.sampled_from(EVENTS), min_size=1, max_size=3).map("\r\n".join))


@given(st.lists(mmdagent_frames | st.binary(), min_size=1, max_size=5), st.booleans())
def test_any_lines_from_mmdagent_leave_it_listening_and_sent_only_valid_commands(frames, barge_in):
    unread, host = [*frames, f"RECOG_EVENT_STOP|{GOOD_NEWS}\n"], Parrot()

    class Socket:
        path_params = {}

        async def accept(self):
            pass

        async def send_text(self, text):
            commands_in(text)

        async def receive(self):
            for _ in range(5):  # For the line before this frame to go out.
                await asyncio.sleep(0)
            if not unread:
                return {"type": "websocket.disconnect"}
            return {"type": "websocket.receive", "text" if isinstance(unread[0], str) else "bytes": unread.pop(0)}

    anyone = SimpleNamespace(check_origin=lambda _: None, admits=lambda *_: True)
    route = MmdagentAdapter(MmdagentOptions(barge_in=barge_in), host, anyone, 50).routes()[0]
    asyncio.run(route.endpoint(Socket()))
    host.assert_heard_to_the_end()
