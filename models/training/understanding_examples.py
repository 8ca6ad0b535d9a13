"""Labelled rows as training examples for the understanding heads."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from models.corpus.rows import Row
from models.encoder.pieces import Pieces, Splitter
from models.japanese.text import normalise, sentence_spans
from models.labels import Act, Emotion, Span
from models.understanding.heads import CLASSES
from models.understanding.hints import hinted_pieces
from models.understanding.network import UnderstandingTarget

_MAX_CHARACTERS = 250
_PUNCTUATION = regex.compile(r"[、。！？!?「」…]")
_UNPUNCTUATED_SHARE = 0.12
_CAUSE_LAST_SHARE = 0.25
_IDLE_SHARE = 0.2
_MIN_UNLABELLED_CHARACTERS = 12


class _Part(NamedTuple):
    """One or more sentences, with the cause spans inside them."""

    text: str
    cause: Sequence[Span] = ()


def understanding_examples(
    rows: Sequence[Row], splitter: Splitter, rng: random.Random | None = None
) -> Iterator[tuple[list[int], UnderstandingTarget]]:
    """With `rng`, stories are varied against their writers' habits."""
    neutral = (row for row in rows if row.act is Act.STORY and row.emotion is Emotion.NEUTRAL)
    idle = [part for row in neutral if not (row.care or row.private) for part in _parts(row)]
    for row in rows:
        parts = _varied(row, idle, rng) if rng and row.act is Act.STORY else [_Part(row.text, row.cause)]
        text = "".join(part.text for part in parts)
        if rng and rng.random() < _UNPUNCTUATED_SHARE:
            text = _PUNCTUATION.sub("\0", text)  # `normalise` drops these and keeps track of the offsets.
        normal = normalise(text)
        pieces, _ = hinted_pieces(splitter, normal.text[:_MAX_CHARACTERS])
        shifts = accumulate((len(part.text) for part in parts), initial=0)
        cause = [
            normal.from_original((start + shift, end + shift))
            for part, shift in zip(parts, shifts, strict=False)
            for start, end in part.cause
        ]
        # An empty list under a feeling says that no cause is told; a missing one says nothing.
        teaches_cause = "cause" in row.model_fields_set and (cause or row.emotion not in (None, Emotion.NEUTRAL))
        yield pieces.ids, UnderstandingTarget(_classes(row), _cause_labels(pieces, cause) if teaches_cause else None)


def unlabelled_rows(rows: Sequence[Row], everyday: Sequence[str], rng: random.Random) -> list[Row]:
    """As many as `rows`: everyday chat, and sentences of the rows out of their context. Some are two together."""
    sentences = [part.text for row in rows for part in _parts(row)]
    chat = [text for text in everyday if len(text) >= _MIN_UNLABELLED_CHARACTERS] or sentences
    return [Row(text="".join(rng.choices(rng.choice([chat, sentences]), k=rng.choice([1, 1, 2])))) for _ in rows]


def _parts(row: Row) -> list[_Part]:
    normal = normalise(row.text)
    starts = [normal.starts[start] for start, _ in sentence_spans(normal.text)[1:]]
    cuts = [0, *(at for at in starts if not any(start < at < end for start, end in row.cause)), len(row.text)]
    return [
        _Part(row.text[low:high], [(start - low, end - low) for start, end in row.cause if low <= start < high])
        for low, high in pairwise(cuts)
    ]


def _varied(row: Row, idle: Sequence[_Part], rng: random.Random) -> list[_Part]:
    """The written stories seldom end on their cause, often make it their longest sentence, and hold no idle talk."""
    parts = _parts(row)
    if row.cause and rng.random() < _CAUSE_LAST_SHARE:
        parts.sort(key=lambda part: bool(part.cause))
    if idle and rng.random() < _IDLE_SHARE * (2 if row.care else 1):
        at = rng.choice([0, 0, len(parts)])
        parts[at:at] = [_Part(part.text) for part in rng.sample(idle, min(len(idle), rng.choice([1, 1, 2])))]
    closed = [part if part.text[-1] in "。！？!?" else part._replace(text=part.text + "。") for part in parts[:-1]]
    return closed + parts[-1:]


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
    return [(False, False, False)] * pieces.first + labels + [(False, False, False)]
