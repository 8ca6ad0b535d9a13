"""Raising and watching alerts over the wire, and a webhook on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

from tests.serving import OPERATOR_TOKEN, WAIT_SECONDS, receive, send
from tests.web.stand_ins import DANGER


def say(server, room, text=DANGER, speaker="田中"):
    """Returns the outcome."""
    with server.connect(room) as robot:
        send(robot, text=text, speaker=speaker)
        return receive(robot, "reply", "silence")


@contextmanager
def console_on(server, room="office"):
    with server.connect(room, max_queue=None, max_size=None) as console:
        send(console, type="hello", role="operator", token=OPERATOR_TOKEN)
        yield console


def state_of(server, room="office"):
    with console_on(server, room) as console:
        return receive(console, "state")


def state_when(console, condition):
    while not condition(state := receive(console, "state")):
        pass
    return state


def order(console, action, **members):
    send(console, type="command", action=action, **members)


class Webhook:
    """Fails its first `failures` requests, and answers only while `answers` is set."""

    def __init__(self, failures=0):
        self.taken, self.failures, self.answers = Queue(), failures, threading.Event()
        self.answers.set()

    def next(self):
        return self.taken.get(timeout=WAIT_SECONDS)

    def __enter__(self):
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                hook.answers.wait(WAIT_SECONDS)
                hook.failures -= 1
                if hook.failures < 0:
                    hook.taken.put(f"{body['title']}\n{body['message']}")
                self.send_response(200 if hook.failures < 0 else 503)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"json://127.0.0.1:{self._server.server_port}/hook-secret"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answers.set()
        self._server.shutdown()
        self._server.server_close()
