"""Records an endless talk through the real hub, and prints the id of each utterance whose reply has arrived."""

import asyncio
import sys
from itertools import count

from agent.hub import Hub
from agent.recording.recorder import recording
from agent.workers import Workers
from robot_bridge.messages import Reply, Utterance
from tests.recording.talks import SPA, perform, setup_of


async def talk(setup, recorder):
    with Hub(setup, Workers(perform, 1, 5), lambda _: 0, "secret", [recorder]).connect("room") as link:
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
