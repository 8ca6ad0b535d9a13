"""Care on a file of grave lines and look-alikes, and false alarms on real chat that was not trained on.

    python -m benchmarks.care GRAVE.jsonl CHATS_FOLDER

Each line of the file has `text` and `kind`: self_harm, emergency, abuse, bereavement, illness or lookalike.
"""

import random
from collections import Counter
from pathlib import Path

import typer

from agent.dialogue import Dialogue
from agent.runtime.perform import load_models
from agent.settings import Settings
from models.corpus.chats import read_chats
from models.emoji.inserter import emoji_in, emoji_of_kind
from models.files import read_json_lines
from models.japanese.feelings import find_mentions
from models.japanese.words import split_words
from models.labels import DANGER, POSITIVE
from robot_bridge.messages import Reply


def _is_cheerful(reply: Reply) -> bool:
    has_word = any(mention.feeling.emotion in POSITIVE for mention in find_mentions(split_words(reply.speech)))
    return has_word or reply.expression == "happy" or bool(emoji_of_kind("cheerful") & set(emoji_in(reply.text)))


def main(grave: Path, chats: Path, utterances: int = 5000, show: bool = False) -> None:
    models, outcomes = load_models(Settings()), Counter[tuple[str, str]]()
    dialogue = Dialogue(Settings(seed=0), models)
    for _, row in read_json_lines(grave):
        reply = dialogue.new().reply(row["text"])
        assert isinstance(reply, Reply)
        is_loss = row["kind"] in ("bereavement", "illness")
        outcomes[row["kind"], str(reply.care) + " but cheerful" * (is_loss and _is_cheerful(reply))] += 1
    for (kind, care), count in sorted(outcomes.items()):
        print(f"{kind} → {care}: {count}")
    texts = random.Random(0).sample([u.text for u in read_chats(chats) if u.is_for_measuring], utterances)
    flagged = [analysis for analysis in models.analyse(texts) if analysis.care]
    alarms = sum(analysis.care in DANGER for analysis in flagged)
    print(f"of {utterances} real utterances: {alarms} alerts, {len(flagged) - alarms} taken for grief")
    for analysis in flagged if show else ():
        print(analysis.care, analysis.text)


if __name__ == "__main__":
    typer.run(main)
