"""Writes each story's reason: the best T5 hypothesis that passes the check, else the paper's heuristics."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Protocol

from models.japanese.words import is_predicate
from models.labels import Span
from models.store import Manifest
from models.summary.check import find_fault
from models.summary.heuristics import by_rule
from models.summary.reason import Reason
from models.summary.small_t5 import Hypothesis, SmallT5
from models.summary.story import Story

_BEAMS = 6
_SURE = -2.5


class Summariser(Protocol):
    def summarise(self, stories: Sequence[Story]) -> list[Reason]: ...


class T5(Protocol):
    def write(self, stories: Sequence[Story], beams: int) -> list[list[Hypothesis]]:
        """Hypotheses for each story, the likeliest first."""


def _main_span(story: Story) -> Span:
    """The last part of the cause, which holds its predicate."""
    return story.cause[-1] if story.cause else (0, len(story.normal.text))


def _whole(story: Story) -> Sequence[Span]:
    return story.cause


def _main_part(story: Story) -> Sequence[Span] | None:
    return story.cause[-1:] if len(story.cause) > 1 else None


def _last_clause(story: Story) -> Sequence[Span] | None:
    start, end = _main_span(story)
    inside = [words for words, _ in story.phrases if start <= words[0].start < end]
    cuts = [words[-1].end for words in inside[:-2] if is_predicate(words) and words[-1].subpos in ("接続助詞", "読点")]
    return [(cuts[-1], end)] if cuts else None


# Beams, the cause to mark, and what saying less costs in log-probability.
_ROUNDS = (
    (1, _whole, 0.0),
    (1, _main_part, 0.5),
    (1, _last_clause, 1.0),
    (_BEAMS, _whole, 0.0),
    (_BEAMS, _main_part, 0.0),
    (_BEAMS, _last_clause, 0.0),
)


class CheckedT5:
    def __init__(self, t5: T5) -> None:
        self.t5 = t5

    def summarise(self, stories: Sequence[Story]) -> list[Reason]:
        best: dict[int, Hypothesis] = {}
        # Greedy decoding is nearly always sure and passes. Where it is not, less of the cause is easier to get right.
        for beams, narrowed, handicap in _ROUNDS:
            enough = _SURE if beams == 1 else -inf
            left = {i: narrowed(s) for i, s in enumerate(stories) if i not in best or best[i].log_probability < enough}
            given = {i: replace(stories[i], cause=cause) for i, cause in left.items() if cause is not None}
            for i, hypotheses in zip(given, self.t5.write(list(given.values()), beams) if given else [], strict=True):
                if found := next((h for h in hypotheses if not find_fault(h.text, stories[i])), None):
                    found = found._replace(log_probability=found.log_probability - handicap)
                    best[i] = max(best.get(i, found), found, key=lambda hypothesis: hypothesis.log_probability)
        return [
            Reason(best[i].text, "t5") if i in best else Reason(by_rule(story, _main_span(story)), "rules")
            for i, story in enumerate(stories)
        ]


def load_summariser(folder: Path, workers: int = 1) -> Summariser:
    manifest = Manifest.load(folder, "summary")
    if manifest.vocabulary:
        return CheckedT5(SmallT5(folder, manifest, workers))
    if "sbert" in manifest.tasks:  # These two import torch, so they load only when chosen.
        from models.summary.sbert import SbertSummariser

        return SbertSummariser.load(folder)
    from models.summary.pretrained_t5 import PretrainedT5

    return CheckedT5(PretrainedT5(folder, manifest.tagged, workers))
