"""Labelled rows as training examples for the understanding heads."""

import random
from collections.abc import Iterator, Sequence

import regex

from models.corpus.rows import Row
from models.encoder.pieces import Pieces, Splitter
from models.japanese.text import normalise
from models.labels import Act, Emotion, Span
from models.understanding.heads import CLASSES
from models.understanding.network import UnderstandingTarget

_MAX_CHARACTERS = 250
_PUNCTUATION = regex.compile(r"[、。！？!?「」…]")
_UNPUNCTUATED_SHARE = 0.15
_PADDED_SHARE = 0.3


def understanding_examples(
    rows: Sequence[Row], splitter: Splitter, rng: random.Random | None = None
) -> Iterator[tuple[list[int], UnderstandingTarget]]:
    """With `rng`, some rows lose their punctuation as a recogniser's output does, and some gain idle talk."""
    idle = [row.text for row in rows if row.act is Act.STORY and row.emotion is Emotion.NEUTRAL and not row.care]
    for row in rows:
        text, shift = row.text, 0
        if rng and idle and row.act is Act.STORY and not row.cause and rng.random() < _PADDED_SHARE:
            # Or else only long rows would be emotional, and only short ones dangerous.
            before, after = rng.choice([(rng.choice(idle), ""), ("", rng.choice(idle))])
            text, shift = _closed(before) + (_closed(text) if after else text) + after, len(_closed(before))
        if rng and rng.random() < _UNPUNCTUATED_SHARE:
            text = _PUNCTUATION.sub("\0", text)  # `normalise` drops these and keeps track of the offsets.
        normal = normalise(text)
        pieces = splitter.split(normal.text[:_MAX_CHARACTERS])
        cause = [normal.from_original((start + shift, end + shift)) for start, end in row.cause]
        # An empty list under a feeling says that no cause is told; a missing one says nothing.
        teaches_cause = "cause" in row.model_fields_set and (cause or row.emotion not in (None, Emotion.NEUTRAL))
        yield pieces.ids, UnderstandingTarget(_classes(row), _cause_labels(pieces, cause) if teaches_cause else None)


def _closed(text: str) -> str:
    return text + "。" if text and text[-1] not in "。！？!?" else text


def _classes(row: Row) -> dict[str, int]:
    labels: dict[str, object] = {"emotion": row.emotion} if row.emotion else {}
    if row.act:
        labels |= {"act": row.act, "care": row.care, "private": row.private}
    return {name: CLASSES[name].index(label) for name, label in labels.items() if label in CLASSES[name]}


def _cause_labels(pieces: Pieces, cause: list[Span]) -> list[tuple[bool, bool, bool]]:
    labels = [
        (
            any(start < high and low < end for low, high in cause),
            any(start <= low < end for low, _ in cause),
            any(start < high <= end for _, high in cause),
        )
        for start, end in pieces.spans
    ]
    return [(False, False, False), *labels, (False, False, False)]
