"""Trains the bundled T5 from nothing: first on rule-made pairs, then on the corpus."""

import logging
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import T5Config, T5ForConditionalGeneration

from models.corpus.rows import Row
from models.errors import KikiteError
from models.labels import Emotion
from models.store import Manifest
from models.summary.junctions import junctions
from models.summary.sentinels import KANA, SENTINELS, Masker
from models.training.loop import Run, batches_by_length, device, fingerprint, finish, fit
from models.training.summary_pairs import Pair, corpus_pairs, rule_pairs, widened

log = logging.getLogger(__name__)

Example = tuple[list[int], list[int]]

_PAD, _END, _UNKNOWN = 0, 1, 2
_RULE_PAIRS = 80_000
_WIDENED_SHARE = 0.35
_MIN_USES = 4
_MIN_JUNCTION_USES = 100
_BATCH_ROWS = 48
_UNTAGGED_SHARE = 0.1


def _tokens(masker: Masker, pair: Pair, first_sentinel: int = 0) -> tuple[list[str], list[str]] | None:
    story = pair.story
    masked = masker.mask(story, first_sentinel)
    target = masker.target(masked, pair.summary, story.emotion or Emotion.NEUTRAL, story.said)
    return (masked.tokens, target) if target else None


def _vocabulary(pairs: Sequence[Pair]) -> list[str]:
    uses = Counter(token for pair in pairs for side in _tokens(Masker(), pair) or () for token in side)
    fixed = ["<pad>", "</s>", "<unk>", "<untagged>", *(f"<{i}>" for i in range(SENTINELS)), *KANA]
    return list(dict.fromkeys([*fixed, *(token for token, count in uses.most_common() if count >= _MIN_USES)]))


def known_junctions(written: Sequence[Pair], made: Sequence[Pair]) -> list[str]:
    """All those of the written summaries, and the common ones of the rule-made, which hold slips."""
    uses = Counter(junction for pair in made for junction in junctions(pair.summary))
    common = {junction for junction, count in uses.items() if count >= _MIN_JUNCTION_USES}
    return sorted(common.union(*(junctions(pair.summary) for pair in written)))


def seq2seq_loss(model: T5ForConditionalGeneration, batch: Sequence[Example]) -> torch.Tensor:
    sources = pad_sequence([torch.tensor(source) for source, _ in batch], True, _PAD).to(device())
    labels = pad_sequence([torch.tensor(target) for _, target in batch], True, -100).to(device())
    return model(input_ids=sources, attention_mask=sources != _PAD, labels=labels, use_cache=False).loss


def new_t5(vocabulary_size: int) -> tuple[T5ForConditionalGeneration, list[dict[str, object]]]:
    """A T5 of about 3 M parameters, and its learning rates: the tables learn only at a far higher one."""
    torch.manual_seed(0)
    config = T5Config(
        vocab_size=vocabulary_size,
        d_model=192,
        d_kv=32,
        num_heads=6,
        d_ff=512,
        num_layers=3,
        dropout_rate=0.0,
        decoder_start_token_id=_PAD,
        attn_implementation="eager",
    )
    model = T5ForConditionalGeneration(config).to(device())
    tables = {id(m.weight): m.weight for m in model.modules() if isinstance(m, torch.nn.Embedding)}
    rest = [weight for weight in model.parameters() if id(weight) not in tables]
    return model, [{"params": list(tables.values()), "lr": 3e-2}, {"params": rest, "lr": 1e-3}]


def train_small_t5(folder: Path, rows: Sequence[Row], sentences: Sequence[str], epochs: int) -> None:
    rng = random.Random(0)
    written = list(corpus_pairs(row for row in rows if row.cause and row.emotion))
    if not written:
        raise KikiteError("The data needs rows with `emotion`, `cause` and `summaries`; without `cause`, give --base.")
    texts = [row.text for row in rows] + rng.sample(sentences, len(sentences))
    made = list(islice(rule_pairs(texts, rng), _RULE_PAIRS))
    rng.shuffle(made)
    vocabulary = _vocabulary(written + made[:10_000])
    masker, ids = Masker(vocabulary), {token: i for i, token in enumerate(vocabulary)}
    usable = [pair for pair in written if _tokens(masker, pair)]
    log.info("%d of %d summaries use only their story's words; %d pairs by rule.", len(usable), len(written), len(made))
    stages = [made]
    for _ in range(epochs):
        varied = [widened(pair, rng) if rng.random() < _WIDENED_SHARE else pair for pair in usable]
        stages.append(varied + rng.sample(made, min(len(made), len(usable) // 2)))

    def examples(pairs: Sequence[Pair]) -> Iterator[Example]:
        for pair in pairs:
            if tokens := _tokens(masker, pair, rng.randrange(SENTINELS)):
                source, target = tokens
                if rng.random() < _UNTAGGED_SHARE:
                    untagged = replace(pair.story, emotion=None)
                    source[0] = "<untagged>" if untagged.said == pair.story.said else source[0]
                yield [ids.get(t, _UNKNOWN) for t in source] + [_END], [ids.get(t, _UNKNOWN) for t in target] + [_END]

    batches = (
        batch for pairs in stages for batch in batches_by_length(examples(pairs), lambda e: len(e[0]), _BATCH_ROWS, rng)
    )
    model, groups = new_t5(len(vocabulary))
    run = Run(folder, fingerprint(rows, len(made), epochs, vocabulary), sum(map(len, stages)))
    fit(model, groups, batches, lambda batch: seq2seq_loss(model, batch), run)
    model.half().save_pretrained(folder)
    Manifest(tasks=["summary"], vocabulary=vocabulary, junctions=known_junctions(written, made)).save(folder)
    finish(folder)
