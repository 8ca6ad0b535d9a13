"""The emoji paper's own baseline: a Transformer, trained from nothing, that rewrites the tagged sentence with emoji.

python -m benchmarks.emoji_seq2seq TRAIN.jsonl TEST.jsonl
"""

import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import regex
import torch
import typer
from torch.nn.utils.rnn import pad_sequence

from models.corpus.reading import read_posts
from models.emoji.amounts import Decorated, as_example, insert
from models.evaluation.emoji import measure_emoji
from models.training.loop import Run, batches_by_length, device, fingerprint, finish, fit
from models.training.small_t5 import new_t5, seq2seq_loss

_END, _UNKNOWN = 1, 2
_BATCH_ROWS = 32


def _sides(post: Decorated) -> tuple[list[str], list[str]]:
    return [f"<lv{post.level}>", *regex.findall(r"\X", post.plain)], regex.findall(r"\X", insert(post.plain, post.runs))


def main(
    train: Path, test: Path, epochs: int = 12, folder: Annotated[Path, typer.Option()] = Path("trained/seq2seq")
) -> None:
    learnt, posts = ([p for p in map(as_example, read_posts(path)) if p.runs] for path in (train, test))
    uses = Counter(token for post in learnt for side in _sides(post) for token in side)
    vocabulary = ["", "", "\ufffd", *uses]
    ids = {token: i for i, token in enumerate(vocabulary)}

    def encode(tokens: Sequence[str]) -> list[int]:
        return [*(ids.get(token, _UNKNOWN) for token in tokens), _END]

    examples = [(encode(source), encode(target)) for source, target in map(_sides, learnt)]
    model, groups = new_t5(len(vocabulary))
    rng = random.Random(0)
    batches = (b for _ in range(epochs) for b in batches_by_length(examples, lambda e: len(e[0]), _BATCH_ROWS, rng))
    run = Run(folder, fingerprint(examples, epochs), epochs * len(examples))
    fit(model, groups, batches, lambda batch: seq2seq_loss(model, batch), run)
    finish(folder)
    posts.sort(key=lambda post: len(post.plain))
    outputs = []
    for start in range(0, len(posts), _BATCH_ROWS):
        sources = [torch.tensor(encode(_sides(post)[0])) for post in posts[start : start + _BATCH_ROWS]]
        batch = pad_sequence(sources, batch_first=True).to(device())
        written = model.generate(batch, attention_mask=batch != 0, max_new_tokens=batch.shape[1] + 10)
        outputs += ["".join(vocabulary[i] for i in row) for row in written.tolist()]
    print(json.dumps(measure_emoji(posts, outputs), indent=1))


if __name__ == "__main__":
    typer.run(main)
