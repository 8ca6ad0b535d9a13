"""Many rooms at once, against a real server on loopback.

python -m benchmarks.load [--data STORIES.jsonl] [--rooms 200] [--minutes 10]
"""

import asyncio
import json
import random
import time
from pathlib import Path

import numpy as np
import typer
from websockets.asyncio.client import connect

from benchmarks.serving import memory_megabytes, server_process, stories

_TIMEOUT_SECONDS = 30


async def room(url: str, texts: list[str], times: list[float]) -> list[float]:
    """Milliseconds for a turn at each of the times; infinite for one that was refused or lost."""
    taken, start = [], time.monotonic()
    async with connect(url, proxy=None, open_timeout=_TIMEOUT_SECONDS) as socket:
        for number, (text, at) in enumerate(zip(texts, times, strict=False)):
            await asyncio.sleep(start + at - time.monotonic())
            sent = time.perf_counter()
            await socket.send(json.dumps({"type": "utterance", "text": text, "id": str(number)}))
            try:
                answer = json.loads(await asyncio.wait_for(socket.recv(), _TIMEOUT_SECONDS))
            except TimeoutError:
                answer = {"type": "error"}
            is_answered = answer["type"] != "error" and answer["in_reply_to"] == str(number)
            taken.append(1000 * (time.perf_counter() - sent) if is_answered else np.inf)
    return taken


async def run(url: str, pid: int, texts: list[str], rooms: int, seconds: float, every: float) -> None:
    rng, turns = random.Random(0), int(seconds / every)
    idle = await room(f"{url}?room=idle", rng.sample(texts, 60), [0.15 * n for n in range(60)])
    print(f"idle: median {np.median(idle):.0f} ms")
    starts = [1 + rng.uniform(0, every) for _ in range(rooms)]
    talks = asyncio.gather(
        *(
            room(f"{url}?room={number}", rng.choices(texts, k=turns), [start + every * n for n in range(turns)])
            for number, start in enumerate(starts)
        )
    )
    memory = []
    while not talks.done():
        await asyncio.wait([talks], timeout=seconds / 10)
        memory.append(round(memory_megabytes(pid)))
    taken = np.concatenate(talks.result())
    median, high = np.percentile(taken, [50, 95], method="higher")
    print(f"{len(taken)} turns, {np.isinf(taken).sum()} lost: median {median:.0f} ms, 95th percentile {high:.0f} ms")
    print(f"{high / np.median(idle):.1f} times an idle turn; memory in MB over the run: {memory}")


def main(data: Path | None = None, rooms: int = 200, minutes: float = 10, every_seconds: float = 20) -> None:
    with server_process() as (url, pid):
        asyncio.run(run(url, pid, stories(data), rooms, 60 * minutes, every_seconds))


if __name__ == "__main__":
    typer.run(main)
