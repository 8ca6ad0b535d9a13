"""Tunes the baseline's SBERT with triplet loss, and builds its store of cause examples."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.losses import TripletLoss
from sentence_transformers.util import batch_to_device

from models.corpus.rows import Row
from models.errors import KikiteError
from models.japanese.text import normalise, sentence_spans
from models.labels import EIGHT
from models.store import Manifest
from models.summary.sbert import STORE, embed, load_sentence_model
from models.training.loop import Run, batches_by_length, device, fingerprint, finish, fit

Triplet = tuple[str, str, str]

_BATCH_ROWS = 32
_RATE = 2e-5


def _triplets(rows: Sequence[Row], rng: random.Random) -> Iterator[Triplet]:
    """As in the paper: a summary, the main cause's sentence, and a sentence with no cause in it."""
    for row in rows:
        if not row.main_span:
            continue
        normal = normalise(row.text)
        sentences = sentence_spans(normal.text)
        causes = [normal.from_original(span) for span in row.cause]
        main = next((span for span in sentences if normal.from_original(row.main_span)[0] < span[1]), None)
        others = [(start, end) for start, end in sentences if not any(start < b and a < end for a, b in causes)]
        for summary in row.summaries if main and others else ():
            yield summary, normal.text[slice(*main or ())], normal.text[slice(*rng.choice(others))]


def cause_store(model: SentenceTransformer, rows: Sequence[Row]) -> dict[str, np.ndarray]:
    examples = {
        emotion: [text for row in rows if row.emotion is emotion for text in row.summaries] for emotion in EIGHT
    }
    return {str(emotion): embed(model, texts) for emotion, texts in examples.items() if texts}


def train_sbert(folder: Path, base: str, rows: Sequence[Row], epochs: int) -> None:
    rng = random.Random(0)
    triplets = list(_triplets(rows, rng))
    if not triplets:
        raise KikiteError("The data needs stories of several sentences with `cause` and `summaries`.")
    model = load_sentence_model(base).to(device()).eval()
    model[0].auto_model.get_input_embeddings().requires_grad_(False)  # Most of the weights, and little of the gain.
    loss = TripletLoss(model)

    def loss_of(batch: Sequence[Triplet]) -> torch.Tensor:
        return loss(
            [batch_to_device(model.preprocess(list(texts)), device()) for texts in zip(*batch, strict=True)], None
        )

    batches = (
        b for _ in range(epochs) for b in batches_by_length(triplets, lambda t: max(map(len, t)), _BATCH_ROWS, rng)
    )
    groups = [{"params": [weight for weight in model.parameters() if weight.requires_grad], "lr": _RATE}]
    fit(model, groups, batches, loss_of, Run(folder, fingerprint(base, triplets, epochs), epochs * len(triplets)))
    model.save(str(folder), create_model_card=False)
    save_file(cause_store(model, rows), folder / STORE)
    Manifest(tasks=["summary", "sbert"], base=base).save(folder)
    finish(folder)
