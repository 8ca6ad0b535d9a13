"""roslibpy, which is written against real rosbridge servers, checks our stand-in for one."""

from queue import Queue

import pytest
import roslibpy

from harness.ros_peer import SAY, RosPeer
from tests.robots.rooms import GOOD_NEWS, ROOM, operator, robot_server
from tests.serving import WAIT_SECONDS, receive


@pytest.fixture
def peer():
    with RosPeer(actions={"/skill/say": SAY}).running() as running:
        yield running


@pytest.fixture
def ros(peer):
    client = roslibpy.Ros("127.0.0.1", peer.port)
    client.run(WAIT_SECONDS)
    yield client
    client.factory.stopTrying()  # Or it would redial a port that another test may get.
    client.close()


def test_roslibpy_plays_the_robots_nodes_and_talks_with_kikite(peer, ros):
    said, faces = Queue(), Queue()
    roslibpy.Topic(ros, "/speech", "std_msgs/msg/String").subscribe(said.put)
    roslibpy.Topic(ros, "/face", "hri_msgs/Expression").subscribe(faces.put)
    robot = {"url": peer.url, "room": ROOM, "face_topic": "/face", "face_type": "hri_msgs/Expression"}
    with robot_server({"ros": robot}) as server, operator(server) as watcher:
        peer.wait_for(lambda: peer.subscribers("/humans/voices/tracked"))
        roslibpy.Topic(ros, "/humans/voices/tracked", "hri_msgs/IdsList").publish({"ids": ["a3"]})
        peer.wait_for(lambda: peer.subscribers("/humans/voices/a3/speech"))
        roslibpy.Topic(ros, "/humans/voices/a3/speech", "hri_msgs/LiveSpeech").publish({"final": GOOD_NEWS})
        first_sentence = said.get(timeout=WAIT_SECONDS)["data"]
        assert first_sentence and receive(watcher, "reply")["speech"].startswith(first_sentence)
        assert faces.get(timeout=WAIT_SECONDS) == {"expression": "happy"}
    assert peer.mistakes == []


def test_roslibpy_reads_the_peers_results_of_goals(peer, ros):
    results, errors = Queue(), Queue()
    say = roslibpy.ActionClient(ros, "/skill/say", SAY)
    say.send_goal(roslibpy.Goal({"input": "はい"}), results.put, None, errors.put)
    peer.end_goal(peer.next_goal())
    assert results.get(timeout=WAIT_SECONDS)["status"] == roslibpy.GoalStatus.SUCCEEDED
    say.cancel_goal(say.send_goal(roslibpy.Goal({"input": "はい"}), results.put, None, errors.put))
    assert results.get(timeout=WAIT_SECONDS)["status"] == roslibpy.GoalStatus.CANCELED
    assert peer.mistakes == []
    say.send_goal(roslibpy.Goal({"text": "はい"}), results.put, None, errors.put)
    assert errors.get(timeout=WAIT_SECONDS) == {"status": roslibpy.GoalStatus.UNKNOWN, "values": "unknown field text"}


def test_roslibpy_reads_the_peers_rosapi(ros):
    assert ros.get_topics() == ["/speech"]
    servers = Queue()
    ros.get_action_servers(servers.put)
    assert servers.get(timeout=WAIT_SECONDS)["action_servers"] == ["/skill/say"]


@pytest.mark.parametrize(
    ("frame", "mistake"),
    [
        ({"op": "publish", "topic": "/other", "msg": {}}, "not advertised"),
        ({"op": "publish", "topic": "/speech", "msg": {"data": "a", "text": "a"}}, "unknown field"),
        ({"op": "subscribe", "topic": "/new"}, "unknown type"),
        ({"op": "advertise", "topic": "/speech", "type": "std_msgs/Bool"}, "the topic has another type"),
        ({"op": "advertise", "topic": "/new"}, "wrong members"),
    ],
)
def test_the_peer_drops_and_notes_what_rosbridge_would_drop(peer, ros, frame, mistake):
    roslibpy.Topic(ros, "/speech", "std_msgs/String").advertise()
    ros.send_on_ready(roslibpy.Message(frame))
    peer.wait_for(lambda: peer.mistakes)
    assert peer.mistakes[0].startswith(mistake) and peer.unread_on("/speech") == []
