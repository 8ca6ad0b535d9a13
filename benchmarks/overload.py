"""A real server on loopback, past its capacity: one flooding client, then more rooms than it can serve.

python -m benchmarks.overload [--data STORIES.jsonl] [--rooms 900]
"""

import asyncio
import json
import random
import time
from collections import defaultdict
from itertools import count, cycle
from multiprocessing import Process
from pathlib import Path

import numpy as np
import typer
from websockets.asyncio.client import connect

from benchmarks.load import room
from benchmarks.serving import memory_megabytes, server_process, stories

_QUIET_TURNS = 40
_CRY = "さっきから胸が痛くて、冷や汗が止まらないの"


def spread(milliseconds: list[float]) -> str:
    median, high = np.percentile(milliseconds, [50, 95], method="higher")
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms"


def flood(url: str, frames: list[str]) -> None:
    """Sends as fast as the server reads."""

    async def run() -> None:
        async with connect(url, proxy=None, ping_interval=None) as socket:

            async def discard() -> None:
                async for _ in socket:
                    pass

            reader = asyncio.create_task(discard())
            for frame in cycle(frames):
                await socket.send(frame)
                await asyncio.wait([reader], timeout=0)

    asyncio.run(run())


async def beside_a_flood(url: str, texts: list[str]) -> None:
    floods = {
        "nothing": [],
        "stories": [json.dumps({"type": "utterance", "text": text}) for text in texts],
        "2,000 characters": [json.dumps({"type": "utterance", "text": "".join(texts)[:2000]})],
        "broken frames": ['{"text": [' + "1," * 30_000],
    }
    quiet, times = random.Random(0).sample(texts, _QUIET_TURNS), [1 + 0.2 * n for n in range(_QUIET_TURNS)]
    for number, (name, frames) in enumerate(floods.items()):
        flooder = Process(target=flood, args=(f"{url}?room=flood{number}", frames))
        flooder.start()
        taken = await room(f"{url}?room=quiet{number}", quiet, times)
        flooder.kill()
        print(f"a quiet room beside a flood of {name}: {spread(taken)}, {np.isinf(taken).sum()} lost", flush=True)
        await asyncio.sleep(6 if frames else 0)  # The flooded room works off what it had accepted.


async def in_a_crowd(url: str, texts: list[str], rooms: int, seconds: float = 20, every: float = 4) -> None:
    taken: dict[str, list[float]] = defaultdict(list)

    async def talk(name: str, texts: list[str], start: float, label: str = "") -> None:
        async with connect(f"{url}?room={name}", proxy=None, open_timeout=60) as socket:
            for number in count():
                if (at := start + number * every) > began + seconds:
                    return
                await asyncio.sleep(at - time.monotonic())
                sent = time.perf_counter()
                await socket.send(json.dumps({"type": "utterance", "text": texts[number]}))
                answer = json.loads(await socket.recv())
                taken[label + answer.get("code", "answered")].append(1000 * (time.perf_counter() - sent))

    rng, began = random.Random(0), time.monotonic() + 3
    crowd = [talk(str(n), rng.sample(texts, 9), began + rng.uniform(0, every)) for n in range(rooms)]
    cries = [talk(f"cry{n}", [_CRY] * 9, began + 5 + n / 2, "a cry for help, ") for n in range(8)]
    await asyncio.gather(*crowd, *cries)
    for outcome, times in sorted(taken.items()):
        print(f"{rooms / every:.0f} turns a second, {outcome}: {len(times)}, {spread(times)}")
    after = await room(f"{url}?room=after", rng.sample(texts, 20), [0.2 * n for n in range(20)])
    print(f"straight afterwards: {spread(after)}, {np.isinf(after).sum()} lost")


def main(data: Path | None = None, rooms: int = 900) -> None:
    with server_process() as (url, pid):
        asyncio.run(beside_a_flood(url, stories(data)))
        asyncio.run(in_a_crowd(url, stories(data), rooms))
        print(f"server memory: {memory_megabytes(pid):.0f} MB")


if __name__ == "__main__":
    typer.run(main)
