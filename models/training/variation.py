"""Varies a labelled text as real talk varies, keeping its marked spans in place."""

import random
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from models.japanese.text import normalise, sentence_spans
from models.japanese.words import Word, hiragana, split_words

_PUNCTUATION = regex.compile(r"[、。！？!?「」…]")
_HAN = regex.compile(r"\p{Han}")
_FILLERS = ("えーと、", "あの、", "あのー", "なんか", "まあ、", "えっと", "ほら、", "その、")
_LAUGHTER = ("w", "www", "(笑)", "笑")
_UNPUNCTUATED_SHARE, _LINE_BREAK_SHARE, _FILLER_SHARE, _NO_PARTICLE_SHARE, _LAUGHTER_SHARE = (
    0.12,
    0.03,
    0.05,
    0.05,
    0.01,
)
_KANA_SHARE = 0.09
_LONGEST_IN_KANA = 45  # Kana takes twice the pieces, and those who write only kana write little.
_CAUSE_LAST_SHARE = 0.25


class Mark(NamedTuple):
    kind: str  # cause, focus, or a kind of fact.
    start: int
    end: int


class Marked(NamedTuple):
    text: str
    marks: Sequence[Mark] = ()

    def normalised(self) -> "Marked":
        normal = normalise(self.text)
        return Marked(normal.text, [Mark(kind, *normal.from_original((low, high))) for kind, low, high in self.marks])

    def sentences(self) -> "list[Marked]":
        starts = [start for start, _ in sentence_spans(self.text)[1:]]
        cuts = [0, *(at for at in starts if not any(m.start < at < m.end for m in self.marks)), len(self.text)]
        return [
            Marked(self.text[low:high], [Mark(k, a - low, b - low) for k, a, b in self.marks if low <= a < high])
            for low, high in pairwise(cuts)
        ]


def rearranged(story: Marked, idle: Sequence[str], rng: random.Random) -> Marked:
    """The written stories seldom end on their cause, often make it their longest sentence, and hold no idle talk."""
    parts = story.sentences()
    if rng.random() < _CAUSE_LAST_SHARE:
        parts.sort(key=lambda part: any(mark.kind == "cause" for mark in part.marks))
    at = rng.choice([0, 0, len(parts)])
    parts[at:at] = map(Marked, idle)
    texts = [part.text if part.text[-1:] in "。!?" else part.text + "。" for part in parts[:-1]] + [parts[-1].text]
    shifts = accumulate(map(len, texts), initial=0)
    marks = [
        Mark(k, a + shift, b + shift) for part, shift in zip(parts, shifts, strict=False) for k, a, b in part.marks
    ]
    return Marked("".join(texts), marks)


def respelt(marked: Marked, rng: random.Random) -> Marked:
    """Sometimes in kana, without punctuation or particles, in lines, or with a filler. The text is normalised."""
    text, words = marked.text, split_words(marked.text)
    spelt = list(text)

    def write(word: Word, spelling: str) -> None:
        spelt[word.start : word.end] = [spelling] + [""] * (len(word.surface) - 1)

    if len(text) <= _LONGEST_IN_KANA and rng.random() < _KANA_SHARE:
        share = rng.choice([0.4, 1, 1])
        for word in words:
            if word.reading and _HAN.search(word.surface) and rng.random() < share:
                write(word, hiragana(word.reading))
    if rng.random() < _NO_PARTICLE_SHARE:
        for word in words:
            if word.pos == "助詞" and word.surface in ("を", "は") and rng.random() < 0.7:
                write(word, "")
    if (draw := rng.random()) < _UNPUNCTUATED_SHARE:
        spelt = [_PUNCTUATION.sub("", part) for part in spelt]
    elif draw < _UNPUNCTUATED_SHARE + _LINE_BREAK_SHARE:
        spelt = [part.replace("。", "\n") for part in spelt]
    opening = rng.choice(_FILLERS) if rng.random() < _FILLER_SHARE else ""
    closing = rng.choice(_LAUGHTER) if rng.random() < _LAUGHTER_SHARE else ""
    places = list(accumulate(map(len, spelt), initial=len(opening)))
    marks = [Mark(kind, places[start], places[end]) for kind, start, end in marked.marks]
    return Marked(opening + "".join(spelt) + closing, marks) if any(spelt) else marked
