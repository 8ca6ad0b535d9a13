"""Records an endless talk through the real host, and prints the id of each utterance whose reply has arrived."""

import asyncio
import sys
from itertools import count

from agent.recording.recorder import recording
from agent.runtime.host import RoomHost
from agent.runtime.workers import Workers
from robot_bridge.messages import Hello, Reply, Utterance
from tests.recording.talks import SPA, perform, setup_of


async def talk(setup, recorder):
    with RoomHost(setup, Workers(perform, 1, 5), lambda _: 0, "secret", [recorder]).connect("room") as link:
        link.submit(Hello(role="stage"))
        messages = aiter(link)
        for number in count():
            link.submit(Utterance(id=f"u{number}", speaker="田中", text=SPA))
            while not isinstance(reply := await anext(messages), Reply):
                pass
            print(reply.in_reply_to, reply.id, flush=True)


if __name__ == "__main__":
    setup = setup_of([], recording={"enabled": True, "folder": sys.argv[1]})
    with recording(setup) as recorder:
        asyncio.run(talk(setup, recorder))
