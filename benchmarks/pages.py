"""The pages in Chromium: how soon they are ready, and what a turn costs them as a talk grows long.

python -m benchmarks.pages [--data STORIES.jsonl] [--turns 10000]

The turns are handed straight to each page's websocket, so the models play no part. Between the timed turns
the page is hidden: it handles every message, and draws nothing.
"""

from collections.abc import Iterator
from itertools import count, cycle, islice, pairwise
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import typer
from playwright.sync_api import Page

from benchmarks.serving import server_process, stories
from harness.browsing import PHONE, PROJECTOR, chromium, join_as, online
from harness.client import OPERATOR_TOKEN, Running
from harness.feeding import KEEP_SOCKET, feed, held, turn_messages

_LOADS = 5
_TIMED_TURNS = 20
_NOTE_ONLINE = """new MutationObserver(() => (window.onlineAt ??= performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-status"] })"""


def _load_milliseconds(page: Page, address: str) -> float:
    page.goto("about:blank")
    page.goto(address)
    return online(page).evaluate("onlineAt")


def _turn_milliseconds(page: Page, turns: Iterator[list[dict]]) -> float:
    """CPU time of the page's main thread, with a frame drawn after each message."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    feed(page, [[message] for turn in islice(turns, _TIMED_TURNS) for message in turn])
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return 1000 * metrics["TaskDuration"] / _TIMED_TURNS


def _pass_unseen(page: Page, turns: Iterator[list[dict]]) -> None:
    """Feeds turns while the page is hidden, since laying out thousands would take minutes."""
    page.evaluate("document.body.hidden = true")
    feed(page, [[message for turn in turns for message in turn]])
    page.evaluate("document.body.hidden = false")
    feed(page, [[], []])  # Two frames, to catch up.


def _talk_at_length(page: Page, name: str, texts: list[str], most: int) -> None:
    numbers = count(1)
    turns = (turn_messages(next(numbers), text) for text in cycle(texts))
    for done, total in pairwise((0, most // 100, most // 10, most)):
        _pass_unseen(page, islice(turns, total - done))
        timed = (turn_messages(next(numbers), text) for text in texts)  # The same texts each time.
        milliseconds, (nodes, megabytes) = _turn_milliseconds(page, timed), held(page)
        print(f"{name}, after {total} turns: {milliseconds:.1f} ms a turn, {nodes} nodes, {megabytes:.1f} MB of heap")
    long_turns = (turn_messages(next(numbers), "".join(texts[start:])[:2000]) for start in count())
    print(f"{name}, 2,000 characters: {_turn_milliseconds(page, long_turns):.1f} ms a turn", flush=True)


def main(data: Path | None = None, turns: int = 10_000) -> None:
    texts = stories(data)
    with server_process(server={"operator_token": OPERATOR_TOKEN}) as (url, _), chromium() as browser:
        server = Running(urlsplit(url).port)
        for name in ("stage", "join", "operator"):
            with browser.new_page(viewport=PHONE if name == "join" else PROJECTOR) as page:
                page.add_init_script(f"{_NOTE_ONLINE};\n{KEEP_SOCKET}")
                address = f"{server.http}/{name}?room={name}#token={OPERATOR_TOKEN}"
                loads = [_load_milliseconds(page, address) for _ in range(_LOADS)]
                print(f"{name}, loaded and connected: median {median(loads):.0f} ms")
                _talk_at_length(join_as(page, "田中") if name == "join" else page, name, texts, turns)


if __name__ == "__main__":
    typer.run(main)
