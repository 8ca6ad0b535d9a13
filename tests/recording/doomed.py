"""Records an endless talk through the real hub, and prints the id of each utterance whose reply has arrived."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from agent.hub import Hub
from agent.recording.recorder import recording
from robot_bridge.messages import Reply, Utterance
from tests.recording.talks import SPA, perform, setup_of


async def talk(setup, observers):
    with Hub(setup, perform, ThreadPoolExecutor(1), "secret", observers).connect("room") as link:
        messages = aiter(link)
        for number in count():
            link.submit(Utterance(id=f"u{number}", speaker="田中", text=SPA))
            while not isinstance(reply := await anext(messages), Reply):
                pass
            print(reply.in_reply_to, reply.id, flush=True)


if __name__ == "__main__":
    setup = setup_of([], recording={"enabled": True, "folder": sys.argv[1]})
    with recording(setup) as observers:
        asyncio.run(talk(setup, observers))
