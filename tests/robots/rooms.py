"""A real server whose models are a table of words, so that these tests are about the adapters alone."""

import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from harness.models import stand_in
from models.analysis import Analysis
from models.labels import Act, Emotion
from tests.labelling import labelled_as
from tests.serving import OPERATOR_TOKEN, WAIT_SECONDS, receive, running_server, send

GOOD_NEWS, BAD_NEWS = "試験に合格して嬉しい", "財布を落として悲しい"
ROOM = "lounge"
MARKUP = '<set expression(angry)>|\\pau=9000\\ ^start(x) $a=b %s "\r\nMODEL_DELETE|0\u2028'
# Long enough that the room would wait longer for its end than any test waits for anything.
LONG_LINE = "むかしむかし。" + "あ" * 190
# The `kikite` command as it runs where the voice extra is not installed.
WITHOUT_VOICE = (sys.executable, "-c", "import sys; sys.modules['pyopenjtalk'] = None; import agent.__main__")
_FEELINGS = {"嬉しい": Emotion.JOY, "悲しい": Emotion.SADNESS}
_ACTS = {"待って": Act.STOP, "もう一度": Act.REPEAT, "さようなら": Act.FAREWELL}


def _analyse(text):
    if text == GOOD_NEWS:  # With a reason to say, as a mere nod has no happy face.
        return labelled_as(text, "joy reason:試験に合格したから嬉しい。")
    emotion = next((emotion for word, emotion in _FEELINGS.items() if word in text), Emotion.NEUTRAL)
    return Analysis(text, emotion, {each: float(each is emotion) for each in Emotion}, _ACTS.get(text, Act.STORY))


TABLE_MODELS = stand_in(_analyse, lambda request: request.text + "😊")


def robot_server(robots, models=TABLE_MODELS, **sections):
    turns = {"end_of_turn_seconds": 1e-5, "continuing_seconds": 1e-5, "leave_to_others_seconds": 0}
    turns |= {"stale_seconds": 600, "lull_seconds": 600, "alone_lull_seconds": None} | sections.pop("turns", {})
    return running_server(models, robots=robots, turns=turns, **sections)


@contextmanager
def operator(server, room=ROOM):
    with server.connect(room, max_queue=None) as client:
        send(client, type="hello", role="operator", token=OPERATOR_TOKEN)
        receive(client, "state")
        yield client


def command(client, action, text=""):
    send(client, type="command", action=action, text=text)


def get(port, path, headers=None, tls=None, name=None):
    """The status and the text of a page on loopback. With `tls`, the certificate must be for `name`."""
    with closing(HTTPConnection("127.0.0.1", port, WAIT_SECONDS)) as connection:
        connection.connect()
        if tls:
            connection.sock = tls.wrap_socket(connection.sock, server_hostname=name)
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()
