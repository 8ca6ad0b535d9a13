"""Serves a T5 that reads sentinels."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ctranslate2

from models.cache import converted
from models.int8 import load_translator
from models.store import Manifest
from models.summary.junctions import junctions
from models.summary.sentinels import Masker
from models.summary.story import Story

WEIGHTS = "model.safetensors"
_MAX_SOURCE_TOKENS = 160
_MAX_TOKENS = 64


def load_t5(folder: Path, workers: int) -> ctranslate2.Translator:
    return load_translator(converted("t5", folder / WEIGHTS), workers)


class Hypothesis(NamedTuple):
    text: str
    log_probability: float


class SmallT5:
    def __init__(self, folder: Path, manifest: Manifest, workers: int) -> None:
        self._masker = Masker(manifest.vocabulary)
        self._junctions = frozenset(manifest.junctions)
        self._translator = load_t5(folder, workers)

    def write(self, stories: Sequence[Story], beams: int) -> list[list[Hypothesis]]:
        masked = [self._masker.mask(story) for story in stories]
        sources = [[*story.tokens[:_MAX_SOURCE_TOKENS], "</s>"] for story in masked]
        return [
            [
                Hypothesis(text, score)
                for tokens, score in found
                if (text := hidden.restore(tokens)) and self._junctions.issuperset(junctions(text, story.normal.text))
            ]
            for story, hidden, found in zip(stories, masked, decode(self._translator, sources, beams), strict=True)
        ]


def decode(
    translator: ctranslate2.Translator, sources: list[list[str]], beams: int
) -> list[list[tuple[list[str], float]]]:
    """For each source, the tokens and log-probability of each hypothesis."""
    results = translator.translate_batch(
        sources,
        beam_size=beams,
        num_hypotheses=beams,
        max_decoding_length=_MAX_TOKENS,
        max_batch_size=32,
        length_penalty=0,
        return_scores=True,
    )
    return [list(zip(result.hypotheses, result.scores, strict=True)) for result in results]
