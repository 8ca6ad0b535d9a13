"""A turn through each interface, for a short line and for 2,000 characters, against a real server on loopback.

python -m benchmarks.interfaces [--data STORIES.jsonl] [--turns 7]

The wait for the end of a spoken turn is set to nothing, and a robot's turn is over when it is given its line.
"""

import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import pexpect
import typer

from benchmarks.serving import server_process, stories
from harness.browsing import PHONE, PROJECTOR, chromium, join_as, online
from harness.client import WAIT_SECONDS, Running, receive, send
from harness.mmdagent_peer import mmdagent
from harness.ros_peer import RosPeer
from harness.xiaozhi_device import device

Turn = Callable[[str], float]  # Says the text, and returns the seconds until the reply.

_SHORT_CHARACTERS, _LONG_CHARACTERS = 40, 2000
_REST_SECONDS = 0.2  # For what follows a reply, so that the next turn is not charged for it.
_PASTED = "\x1b[200~{}\x1b[201~\r"  # As a terminal sends it, and then Enter.
_NOTE_ENTER = "addEventListener('keydown', () => (window.sentAt = Date.now()), true)"
# A task that is queued in an animation frame runs once that frame is drawn.
_AWAIT_CAPTION = """() => {
  const caption = document.getElementById("caption");
  window.shownAt = new Promise((resolve) => {
    const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    new MutationObserver((_, own) => caption.textContent && (own.disconnect(), drawn()))
      .observe(caption, { childList: true });
  });
}"""


def _timed(say: Callable[[str], object], hear: Callable[[], object], then: Callable[[], object] = tuple) -> Turn:
    def turn(text: str) -> float:
        start = time.perf_counter()
        say(text)
        hear()
        seconds = time.perf_counter() - start
        then()
        return seconds

    return turn


@contextmanager
def _websocket(server: Running) -> Iterator[Turn]:
    with server.connect() as client:
        yield _timed(lambda text: send(client, text=text), partial(receive, client, "reply"))


@contextmanager
def _terminal(*options: str) -> Iterator[Turn]:
    command, env = ["-m", "agent", "chat", *options], os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=WAIT_SECONDS) as terminal:
        terminal.delaybeforesend = terminal.delayafterread = None
        prompt = partial(terminal.expect_exact, "You")
        prompt()
        yield _timed(lambda text: terminal.send(_PASTED.format(text)), partial(terminal.expect_exact, "Robot"), prompt)


@contextmanager
def _rosbridge(peer: RosPeer) -> Iterator[Turn]:
    def drain() -> None:  # A long line comes in parts.
        time.sleep(_REST_SECONDS)
        for _ in peer.unread_on("/speech"):
            peer.next_on("/speech")

    yield _timed(lambda text: peer.publish("/kikite/heard", data=text), partial(peer.next_on, "/speech"), drain)


@contextmanager
def _mmdagent(server: Running) -> Iterator[Turn]:
    with mmdagent(server, "/mmdagent/mmdagent") as peer:
        yield _timed(peer.hear, peer.speak)


@contextmanager
def _xiaozhi(server: Running) -> Iterator[Turn]:
    def cut_short() -> None:
        robot.next("sound", "stop")
        if robot.is_speaking:
            robot.send("abort")
            robot.next("stop")

    with device(server) as robot:
        yield _timed(robot.type, partial(robot.next, "sentence_start"), cut_short)


@contextmanager
def _pages(server: Running) -> Iterator[Turn]:
    def turn(text: str) -> float:
        join.fill("#text", text)
        stage.evaluate(_AWAIT_CAPTION)
        join.press("#text", "Enter")
        return (stage.evaluate("shownAt") - join.evaluate("sentAt")) / 1000

    with chromium() as browser:
        stage, join = browser.new_page(viewport=PROJECTOR), browser.new_page(viewport=PHONE)
        stage.goto(f"{server.http}/stage?room=pages")
        join.goto(f"{server.http}/join?room=pages")
        online(stage)
        join_as(join, "田中").evaluate(_NOTE_ENTER)
        yield turn


@contextmanager
def _server_for(peer: RosPeer) -> Iterator[Running]:
    ros = {"url": peer.url, "room": "ros", "characters_per_second": 10_000}
    settings = {
        "robots": {"ros": [ros], "mmdagent": {"enabled": True}},
        "turns": {"end_of_turn_seconds": 1e-5, "continuing_seconds": 1e-5},
    }
    with server_process(**settings) as (url, _):
        yield Running(urlsplit(url).port)


def main(data: Path | None = None, turns: int = 7) -> None:
    rng, texts = random.Random(0), list(dict.fromkeys(" ".join(text.split()) for text in stories(data)))
    short = [text for text in texts if len(text) <= _SHORT_CHARACTERS]
    rng.shuffle(short)
    sizes = {
        "a short line": short.pop,
        "2,000 characters": lambda: "".join(rng.sample(texts, len(texts)))[:_LONG_CHARACTERS],
    }
    with RosPeer().running() as peer, _server_for(peer) as server:
        interfaces = {
            "websocket": _websocket(server),
            "terminal": _terminal(),
            "chat --url": _terminal("--url", server.url()),
            "rosbridge": _rosbridge(peer),
            "MMDAgent-EX": _mmdagent(server),
            "join page to stage": _pages(server),
            "xiaozhi": _xiaozhi(server),  # Last, since it starts the synthesiser.
        }
        if len(short) < len(interfaces) * turns:
            raise typer.BadParameter(f"The data has only {len(short)} short lines, and each turn needs its own.")
        for name, interface in interfaces.items():
            with interface as turn:
                turn("こんにちは")
                for size, next_text in sizes.items():
                    taken = []
                    for _ in range(turns):
                        time.sleep(_REST_SECONDS)
                        taken.append(turn(next_text()))
                    print(f"{name}, {size}: median {1000 * median(taken):.0f} ms", flush=True)


if __name__ == "__main__":
    typer.run(main)
