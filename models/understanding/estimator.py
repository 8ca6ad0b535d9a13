"""Emotion, act, care and cause for texts of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
import regex

from models.encoder.runtime import Encoder, log_softmax
from models.japanese.focus import may_ask
from models.japanese.text import sentence_spans, window_spans
from models.japanese.words import split_words
from models.labels import Act, Care, Emotion, Span
from models.understanding.care import decide_care, decide_private, judge_urgency
from models.understanding.heads import CLASSES, HeadOutputs, run_heads
from models.understanding.hints import hinted_pieces
from models.understanding.ngrams import care_log_probabilities

_WINDOW_CHARACTERS = 200
_SAID_BONUS = 2.0  # To the logit of a feeling that the speaker names.
_NGRAM_SHARE = 0.5
_SURELY_HARMLESS = 0.95
# 「もう寝るよ」 has the shape of 「もういいよ」, and the act head goes by that.
_BEDTIME = regex.compile(r"(寝る|寝ます|休む|休みます)[よねわ]?\W*$")
# Alone, these are too short for the act head: it took ただいま for a question about the time.
_SET_PHRASES = {
    Act.GREETING: regex.compile(r"(ただいま(帰りました|戻りました)?|やあ|もしもし)[ー\W]*"),
    Act.FAREWELL: regex.compile(r"(バイバイ|ばいばい|じゃあね)[ー\W]*"),
}
_LOOP = regex.compile(r"(.{1,20}?)\1{7,}", regex.DOTALL)
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_FOREIGN = regex.compile(r"[\p{L}--\p{Han}]{4}|[\p{L}--\p{Han}]+ \p{L}|\p{Hangul}|[\p{Han},]{12}", regex.V1)


class _Window(NamedTuple):
    text: str
    pieces: list[Span]
    said: set[Emotion]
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
        spans = [self._parts(text) for text in texts]
        read = _read(self._encoder, texts, spans)
        felt = read if self._emotion_encoder is self._encoder else _read(self._emotion_encoder, texts, spans)
        return [self._combine(*parts) for parts in zip(texts, read, felt, strict=True)]

    def urgency(self, text: str) -> float:
        """A look without the encoder, at the same parts of a normalised text. It errs on the side of danger."""
        parts = [care_log_probabilities(self._encoder.heads, text[start:end]) for start, end in self._parts(text)]
        return judge_urgency(text, np.exp(parts))

    def _parts(self, text: str) -> list[Span]:
        """In a long text, a sentence that may need care is also read alone, so that the rest cannot drown it."""
        windows = window_spans(text, _WINDOW_CHARACTERS)
        sentences = sentence_spans(text) if len(text) > _WINDOW_CHARACTERS else []
        spans = [(max(start, end - _WINDOW_CHARACTERS), end) for start, end in sentences]
        harmless = {span: care_log_probabilities(self._encoder.heads, text[slice(*span)])[0] for span in spans}
        gravest = min(harmless, key=harmless.__getitem__, default=(0, 0))
        return [*windows, gravest] if harmless.get(gravest, 0) < np.log(_SURELY_HARMLESS) else windows

    def _care_logits(self, window: _Window) -> np.ndarray:
        by_ngrams = care_log_probabilities(self._encoder.heads, window.text)
        return (1 - _NGRAM_SHARE) * log_softmax(window.outputs.care) + _NGRAM_SHARE * by_ngrams

    def _combine(self, text: str, windows: list[_Window], felt: list[_Window]) -> Estimate:
        cares = _softmax([self._care_logits(window) for window in windows])
        logits = [w.outputs.emotion + _SAID_BONUS * np.array([e in w.said for e in Emotion]) for w in windows]
        scores, at = _overall(logits, self._encoder.manifest.temperature, cares)
        if felt is not windows:  # A user's model may mean something else by its labels, so the dictionary adds nothing.
            scores, _ = _overall([w.outputs.emotion for w in felt], self._emotion_encoder.manifest.temperature, cares)
        main = windows[at]
        care = decide_care(text, cares)
        act = cast(Act, CLASSES["act"][int(main.outputs.act.argmax())])
        if act is Act.QUESTION and not may_ask(split_words(text)):
            act = Act.STORY
        if act in (Act.STOP, Act.RESUME) and _BEDTIME.search(text):
            act = Act.FAREWELL
        return Estimate(
            scores=dict(zip(Emotion, scores.tolist(), strict=True)),
            act=act if care else _unspoken_act(text) or act,
            care=care,
            private=decide_private(text, _softmax([window.outputs.private for window in windows])),
            pieces=main.pieces,
            cause_logits=main.outputs.cause[-1 - len(main.pieces) : -1],
        )


def _read(encoder: Encoder, texts: Sequence[str], spans: Sequence[Sequence[Span]]) -> list[list[_Window]]:
    parts = [(start, text[start:end]) for text, own in zip(texts, spans, strict=True) for start, end in own]
    hinted = [hinted_pieces(encoder, part) for _, part in parts]
    encoded = encoder.encode([pieces for pieces, _ in hinted])
    windows = (
        _Window(part, [(at + low, at + high) for low, high in pieces.spans], said, run_heads(encoder.heads, states))
        for (at, part), (pieces, said), states in zip(parts, hinted, encoded, strict=True)
    )
    return [list(islice(windows, len(own))) for own in spans]


def _overall(logits: Sequence[np.ndarray], temperature: float, cares: np.ndarray) -> tuple[np.ndarray, int]:
    """A text's emotion scores from its windows' logits, and the window in which the feeling is."""
    emotions = _softmax([row / temperature for row in logits])
    # In a long story the feeling is where the text is least neutral, and its point tends to come last.
    weights = (1 - emotions[:, CLASSES["emotion"].index(Emotion.NEUTRAL)] + 1e-3) ** 4
    weights *= np.geomspace(0.25, 1, len(logits)) * (1 + 20 * (1 - cares[:, 0]))
    scores = np.average(emotions, 0, weights)
    return scores, int(np.argmax(weights * emotions[:, scores.argmax()]))


def _softmax(logits: Sequence[np.ndarray]) -> np.ndarray:
    return np.exp(log_softmax(np.stack(logits)))


def _unspoken_act(text: str) -> Act | None:
    """What needs no model to be told apart: no words, a recogniser's loop, a set phrase, another language."""
    if not _LETTER.search(text) or (len(text) >= 30 and len(_LOOP.sub(r"\1", text)) * 4 < len(text)):
        return Act.NOISE
    if act := next((act for act, phrase in _SET_PHRASES.items() if phrase.fullmatch(text)), None):
        return act
    return Act.FOREIGN if _FOREIGN.search(text) and not _KANA.search(text) else None
