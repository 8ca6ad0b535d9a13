"""Writes each story's reason: the best T5 hypothesis that passes the check, else the paper's heuristics."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from models.labels import Span
from models.store import Manifest
from models.summary.check import find_fault
from models.summary.heuristics import by_rule
from models.summary.small_t5 import SmallT5
from models.summary.story import Story

Author = Literal["t5", "sbert", "rules"]

_BEAMS = 6


class Reason(NamedTuple):
    text: str
    by: Author


class Summariser(Protocol):
    def summarise(self, stories: Sequence[Story]) -> list[Reason]: ...


class T5(Protocol):
    def write(self, stories: Sequence[Story], beams: int) -> list[list[str]]:
        """Hypotheses for each story, the likeliest first."""


def _main_span(story: Story) -> Span:
    return max(story.cause, key=lambda span: span[1] - span[0], default=(0, len(story.normal.text)))


class CheckedT5:
    def __init__(self, t5: T5) -> None:
        self.t5 = t5

    def summarise(self, stories: Sequence[Story]) -> list[Reason]:
        written: dict[int, str] = {}
        # Greedy decoding nearly always passes. Then a beam; then a beam on the main part of the cause alone.
        for beams, main_only in ((1, False), (_BEAMS, False), (_BEAMS, True)):
            left = {i: s for i, s in enumerate(stories) if i not in written and (not main_only or len(s.cause) > 1)}
            given = [replace(story, cause=[_main_span(story)]) if main_only else story for story in left.values()]
            for i, hypotheses in zip(left, self.t5.write(given, beams) if given else [], strict=True):
                if passed := next((text for text in hypotheses if not find_fault(text, stories[i])), None):
                    written[i] = passed
        return [
            Reason(written[i], "t5") if i in written else Reason(by_rule(story, _main_span(story)), "rules")
            for i, story in enumerate(stories)
        ]


def load_summariser(folder: Path, workers: int = 1) -> Summariser:
    manifest = Manifest.load(folder, "summary")
    if manifest.vocabulary:
        return CheckedT5(SmallT5(folder, manifest.vocabulary, workers))
    if "sbert" in manifest.tasks:  # These two import torch, so they load only when chosen.
        from models.summary.sbert import SbertSummariser

        return SbertSummariser.load(folder)
    from models.summary.pretrained_t5 import PretrainedT5

    return CheckedT5(PretrainedT5(folder, manifest.tagged, workers))
