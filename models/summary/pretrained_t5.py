"""Serves a fine-tuned pretrained T5, which reads and writes plain text as in the paper."""

from collections.abc import Sequence
from pathlib import Path

from transformers import AutoTokenizer

from models.japanese.text import normalise, window_spans
from models.labels import JAPANESE_NAMES
from models.summary.small_t5 import Hypothesis, decode, load_t5
from models.summary.story import Story

_STORY_CHARACTERS = 240
_NO_TAGS = str.maketrans("<>", "〈〉")


def source_text(story: Story, tagged: bool) -> str:
    """<喜び>体重が減ってる! Of a long story, the part with the cause. The speaker's own ＜喜び＞ is never a tag."""
    windows = window_spans(story.normal.text, _STORY_CHARACTERS)
    start, end = next((w for w in windows if story.cause and story.cause[-1][1] <= w[1]), windows[-1])
    tag = f"<{JAPANESE_NAMES[story.emotion]}>" if tagged and story.emotion else ""
    return tag + story.normal.text[start:end].translate(_NO_TAGS)


class PretrainedT5:
    def __init__(self, folder: Path, tagged: bool, workers: int) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._translator = load_t5(folder, workers)
        self._tagged = tagged

    def write(self, stories: Sequence[Story], beams: int) -> list[list[Hypothesis]]:
        tokenizer = self._tokenizer
        sources = [tokenizer.convert_ids_to_tokens(tokenizer.encode(source_text(s, self._tagged))) for s in stories]
        return [
            [
                Hypothesis(normalise("".join(tokens).replace("▁", " ")).text, score)
                for tokens, score in found
                if tokenizer.unk_token not in tokens
            ]
            for found in decode(self._translator, sources, beams)
        ]
