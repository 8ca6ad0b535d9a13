"""Serves a T5 that reads sentinels."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from models.cache import converted
from models.summary.sentinels import Masker
from models.summary.story import Story

WEIGHTS = "model.safetensors"
_MAX_SOURCE_TOKENS = 160
_MAX_TOKENS = 56


def load_translator(folder: Path, workers: int) -> ctranslate2.Translator:
    model = converted("t5", folder / WEIGHTS)
    return ctranslate2.Translator(str(model), compute_type="int8", intra_threads=1, inter_threads=workers)


class SmallT5:
    def __init__(self, folder: Path, vocabulary: Sequence[str], workers: int) -> None:
        self._masker = Masker(vocabulary)
        self._translator = load_translator(folder, workers)

    def write(self, stories: Sequence[Story], beams: int) -> list[list[str]]:
        masked = [self._masker.mask(story) for story in stories]
        results = self._translator.translate_batch(
            [[*story.tokens[:_MAX_SOURCE_TOKENS], "</s>"] for story in masked],
            beam_size=beams,
            num_hypotheses=beams,
            max_decoding_length=_MAX_TOKENS,
            max_batch_size=32,
        )
        return [
            [text for tokens in result.hypotheses if (text := story.restore(tokens))]
            for story, result in zip(masked, results, strict=True)
        ]
