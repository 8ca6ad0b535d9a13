"""Emotion, act, care and cause for texts of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
import regex

from models.encoder.runtime import Encoder, log_softmax
from models.japanese.text import window_spans
from models.labels import Act, Care, Emotion, Span
from models.understanding.care import decide_care
from models.understanding.heads import CLASSES, HeadOutputs, run_heads
from models.understanding.hints import hinted_pieces

_WINDOW_CHARACTERS = 200
_LOOP = regex.compile(r"(.{1,20}?)\1{7,}", regex.DOTALL)
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_FOREIGN = regex.compile(r"[\p{L}--\p{Han}]{4}|[\p{L}--\p{Han}]+ \p{L}|\p{Hangul}|[\p{Han},]{12}", regex.V1)


class _Window(NamedTuple):
    pieces: list[Span]
    outputs: HeadOutputs


@dataclass(frozen=True)
class Estimate:
    """`cause_logits` has a row for each of `pieces`, which cover the part of the text where the feeling is."""

    scores: dict[Emotion, float]
    act: Act
    care: Care | None
    private: bool
    pieces: list[Span]
    cause_logits: np.ndarray


class Estimator:
    """A user's own emotion model, if there is one, gives the emotion scores and nothing else."""

    def __init__(self, encoder: Encoder, own_emotion: Path | None = None, workers: int = 1) -> None:
        self._encoder = encoder
        self._emotion_encoder = Encoder(own_emotion, "emotion", workers) if own_emotion else encoder

    def estimate(self, texts: Sequence[str]) -> list[Estimate]:
        """For normalised texts."""
        read = _read(self._encoder, texts)
        felt = read if self._emotion_encoder is self._encoder else _read(self._emotion_encoder, texts)
        return [self._combine(*parts) for parts in zip(texts, read, felt, strict=True)]

    def _combine(self, text: str, windows: list[_Window], felt: list[_Window]) -> Estimate:
        emotions = _probabilities(felt, "emotion", self._emotion_encoder.manifest.temperature)
        cares = _probabilities(windows, "care")
        # In a long story the feeling is where the text is least neutral, and its point tends to come last.
        weights = (1 - emotions[:, CLASSES["emotion"].index(Emotion.NEUTRAL)] + 1e-3) ** 4
        weights *= np.geomspace(0.25, 1, len(windows)) * (1 + 20 * (1 - cares[:, 0]))
        scores = np.average(emotions, 0, weights)
        main = windows[int(np.argmax(weights * emotions[:, scores.argmax()]))]
        care = decide_care(text, cares)
        act = cast(Act, CLASSES["act"][int(main.outputs.act.argmax())])
        return Estimate(
            scores=dict(zip(Emotion, scores.tolist(), strict=True)),
            act=act if care else _unspoken_act(text) or act,
            care=care,
            private=bool(_probabilities(windows, "private")[:, 1].max() > 0.4),
            pieces=main.pieces,
            cause_logits=main.outputs.cause[-1 - len(main.pieces) : -1],
        )


def _read(encoder: Encoder, texts: Sequence[str]) -> list[list[_Window]]:
    spans = [window_spans(text, _WINDOW_CHARACTERS) for text in texts]
    parts = [
        (start, hinted_pieces(encoder, text[start:end]))
        for text, own in zip(texts, spans, strict=True)
        for start, end in own
    ]
    windows = (
        _Window([(start + low, start + high) for low, high in pieces.spans], run_heads(encoder.heads, states))
        for (start, pieces), states in zip(parts, encoder.encode([pieces for _, pieces in parts]), strict=True)
    )
    return [list(islice(windows, len(own))) for own in spans]


def _probabilities(windows: list[_Window], head: str, temperature: float = 1.0) -> np.ndarray:
    return np.exp(log_softmax(np.stack([getattr(window.outputs, head) for window in windows]) / temperature))


def _unspoken_act(text: str) -> Act | None:
    """What needs no model to be told apart: no words, a recogniser's loop, another language."""
    if not _LETTER.search(text) or (len(text) >= 30 and len(_LOOP.sub(r"\1", text)) * 4 < len(text)):
        return Act.NOISE
    return Act.FOREIGN if _FOREIGN.search(text) and not _KANA.search(text) else None
