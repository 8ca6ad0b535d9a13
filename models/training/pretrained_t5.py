"""Fine-tunes a pretrained T5 with the paper's settings."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from models.corpus.rows import Row
from models.errors import KikiteError
from models.hub import fetching
from models.japanese.text import normalise
from models.labels import EIGHT
from models.store import Manifest
from models.summary.pretrained_t5 import source_text
from models.summary.sentinels import KANA
from models.summary.story import Story
from models.training.loop import Run, batches_by_length, device, fingerprint, finish, fit
from models.training.small_t5 import seq2seq_loss

log = logging.getLogger(__name__)

_SOURCE_TOKENS, _TARGET_TOKENS, _BATCH_ROWS = 128, 32, 32
_NEW_TABLE_RATE = 3e-2


def _extend(tokenizer: Any, model: Any, texts: Sequence[str]) -> int:
    """Adds each character that the tokenizer would lose. Returns how many there were."""
    characters = sorted({char for text in texts for char in text if not char.isspace()}.union(KANA))
    missing = [char for char in characters if tokenizer.unk_token_id in tokenizer.encode(char)]
    if missing:
        known = len(tokenizer)
        tokenizer.add_tokens(missing)
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
        table = model.get_input_embeddings().weight.data
        table[known:] = table[:known].mean(0) + table[:known].std(0) * torch.randn_like(table[known:])
        log.info("The tokenizer lacked %d characters; they were added.", len(missing))
    return len(missing)


def fine_tune_t5(folder: Path, base: str, rows: Sequence[Row], epochs: int, rate: float, tagged: bool) -> None:
    pairs = [
        (source_text(Story.of(row.text, row.emotion, row.cause), tagged), normalise(summary).text)
        for row in rows
        if row.emotion in EIGHT
        for summary in row.summaries
    ]
    if not pairs:
        raise KikiteError("The data needs rows with one of the eight emotions and `summaries`.")
    torch.manual_seed(0)
    disable_progress_bar()
    with fetching(base):
        if (kind := AutoConfig.from_pretrained(base).model_type) not in ("t5", "mt5"):
            raise KikiteError(f"{base} is a {kind} model, not a T5.")
        tokenizer = AutoTokenizer.from_pretrained(base)
        model = AutoModelForSeq2SeqLM.from_pretrained(base, dtype=torch.float32, attn_implementation="eager")
    added = _extend(tokenizer, model, [text for pair in pairs for text in pair])
    # A tokenizer that knew no Japanese now spends a token on each character, and has all of them to learn.
    is_foreign = added >= len(KANA)
    room = 2 if is_foreign else 1
    examples = [
        (
            tokenizer.encode(source, truncation=True, max_length=room * _SOURCE_TOKENS),
            tokenizer.encode(target, truncation=True, max_length=room * _TARGET_TOKENS),
        )
        for source, target in pairs
    ]
    table = model.to(device()).train().get_input_embeddings().weight
    groups = [
        {"params": [table], "lr": _NEW_TABLE_RATE if is_foreign else rate},
        {"params": [weight for weight in model.parameters() if weight is not table], "lr": rate},
    ]
    rng = random.Random(0)
    batches = (b for _ in range(epochs) for b in batches_by_length(examples, lambda e: len(e[0]), _BATCH_ROWS, rng))
    run = Run(folder, fingerprint(base, pairs, epochs, rate), epochs * len(examples))
    fit(model, groups, batches, lambda batch: seq2seq_loss(model, batch), run)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    Manifest(tasks=["summary"], base=base, tagged=tagged).save(folder)
    finish(folder)
