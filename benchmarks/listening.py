"""Samples turns of real dialogues, for rating the robot's replies beside those of the real listener.

    python -m benchmarks.listening DIALOGUES.jsonl --seed 1 --count 150 > turns.jsonl
    kikite reply turns.jsonl

Each line of the file has `utterances`, each with `text` and a `speaker` of `speaker` or `listener` (the ETC dataset).
Each line of the output has the `turns` up to one of the speaker's, with the listener's as the robot's, and what the
listener really said next as `listener`. Two fifths are openings, and no two are of one dialogue.
"""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import typer

from agent.dialogue import ROBOT
from models.files import read_json_lines

_OPENING_SHARE = 0.4

Utterances = Sequence[dict[str, str]]


def _answered(utterances: Utterances) -> list[int]:
    """The places of the speaker's turns that the listener answered."""
    pairs = pairwise(utterance["speaker"] for utterance in utterances)
    return [at for at, pair in enumerate(pairs) if pair == ("speaker", "listener")]


def sample(dialogues: Sequence[Utterances], count: int, rng: random.Random) -> Iterator[dict[str, object]]:
    usable = [dialogue for dialogue in dialogues if len(_answered(dialogue)) > 1]
    if len(usable) < count:
        raise SystemExit(f"Only {len(usable)} dialogues have two answered turns.")
    openings = rng.sample(range(count), round(_OPENING_SHARE * count))
    for number, dialogue in enumerate(rng.sample(usable, count)):
        first, *later = _answered(dialogue)
        at = first if number in openings else rng.choice(later)
        turns = [{"speaker": ROBOT if u["speaker"] == "listener" else None, "text": u["text"]} for u in dialogue]
        yield {"turns": turns[: at + 1], "listener": dialogue[at + 1]["text"]}


def main(file: Path, seed: int = 0, count: int = 150) -> None:
    for row in sample([dialogue["utterances"] for _, dialogue in read_json_lines(file)], count, random.Random(seed)):
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    typer.run(main)
