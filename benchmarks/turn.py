"""A turn over a real websocket, story in to decorated reply out, beside the papers' stack on the same texts.

python -m benchmarks.turn [--data STORIES.jsonl]
"""

import json
import os
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
import typer
from websockets.sync.client import connect

from benchmarks.papers_stack import PapersStack
from benchmarks.serving import memory_megabytes, server_process, stories


def milliseconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)


def at_better_thread_count(job: Callable[[], object]) -> int:
    def timed(threads: int) -> float:
        torch.set_num_threads(threads)
        return min(milliseconds(job) for _ in range(3))

    best = min({1, os.cpu_count() or 1}, key=timed)
    torch.set_num_threads(best)
    return best


def main(data: Path | None = None, turns: int = 60) -> None:
    texts = random.Random(0).sample(stories(data), turns)
    stack = PapersStack()
    threads = at_better_thread_count(partial(stack.analyse, texts[0]))
    ours, theirs = [], []
    with server_process() as (url, pid):
        for number, text in enumerate(texts):
            with connect(f"{url}?room={number}", proxy=None) as socket:  # A new room: every story gets its reason.
                start = time.perf_counter()
                socket.send(json.dumps({"type": "utterance", "text": text}))
                reply = json.loads(socket.recv())
                ours.append(1000 * (time.perf_counter() - start))
            theirs.append(milliseconds(partial(stack.turn, text, reply["speech"])))
            time.sleep(0.05)  # torch's threads spin for a while after their work.
        memory = memory_megabytes(pid)
    print(f"{turns} stories of {np.mean([len(text) for text in texts]):.0f} characters; baseline on {threads} threads")
    for name, percentile in (("median", 50), ("95th percentile", 95)):
        a, b = np.percentile(ours, percentile), np.percentile(theirs, percentile)
        print(f"{name}: Kikite {a:.1f} ms, papers' stack {b:.0f} ms, {b / a:.1f} times")
    print(f"server memory: {memory:.0f} MB")


if __name__ == "__main__":
    typer.run(main)
