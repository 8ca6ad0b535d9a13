"""Plays the speaker's side of real dialogues to the agent, and counts what kinds of reply it gives.

    python -m benchmarks.listening DIALOGUES.jsonl [--read 150]

Each line of the file has `utterances`, each with `text` and a `speaker` of `speaker` or `listener` (the ETC dataset).
`--read` also prints that many replies in context, for rating.
"""

import random
import re
from collections import Counter
from functools import partial
from pathlib import Path

import typer

from agent.room import events
from agent.room.interface import Send
from agent.room.setup import Setup
from agent.runtime.perform import load_models, perform
from agent.runtime.virtual import VirtualRoom
from agent.settings import Settings
from models.files import read_json_lines
from robot_bridge.messages import Reply, Utterance

_START = 1.8e9
_SECONDS_A_TURN = 20
_OWN_VOICE = re.compile("私|わたし|僕|俺|(?<!の)うちの|我が家")
_BARE = ("acknowledge", "private", "agree")
_QUOTING = ("reason", "say_back", "key_word", "ask_about", "why")


def main(file: Path, dialogues: int = 200, read: int = 0, seed: int = 0) -> None:
    talks = [[u["text"] for u in d["utterances"] if u["speaker"] == "speaker"] for _, d in read_json_lines(file)]
    rng, work = random.Random(seed), partial(perform, load_models(Settings()))
    kinds: Counter[str] = Counter()
    named, explained, own_voice, shown = 0, 0, 0, []
    for number, talk in enumerate(rng.sample(talks, dialogues)):
        room, said = VirtualRoom(Setup.load(Settings(seed=number)), work, _START), []
        for turn, text in enumerate(talk):
            room.log.clear()
            room.send(Utterance(text=text))
            room.wait_until(room.now + _SECONDS_A_TURN)
            effects = [effect for _, effect in room.log]
            reply = next((e.message for e in effects if isinstance(e, Send) and isinstance(e.message, Reply)), None)
            outcomes = (e for e in effects if isinstance(e, events.Reply | events.Silence))
            kind = next((e.kind if isinstance(e, events.Reply) else f"silent: {e.why}" for e in outcomes), "refused")
            kinds[kind] += 1
            if reply and turn == 0 and reply.emotion != "neutral":
                named, explained = named + 1, explained + kind.startswith("reason")
            own_voice += bool(reply and kind.startswith(_QUOTING) and _OWN_VOICE.search(reply.text))
            said += [f"  人: {text}", f"  ロボ: {reply.text if reply else '…'}"]
            shown.append("\n".join(said[-4:]))
    print(f"{kinds.total()} turns:", dict(kinds.most_common()))
    print(f"bare acknowledgements: {sum(kinds[kind] for kind in _BARE) / kinds.total():.3f}")
    print(f"openings with a named feeling that got the reason spoken: {explained} of {named}")
    print(f"replies that quote the speaker's first person: {own_voice}")
    for number, exchange in enumerate(rng.sample(shown, read), 1):
        print(f"\n{number}\n{exchange}")


if __name__ == "__main__":
    typer.run(main)
