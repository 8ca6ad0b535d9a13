"""ROUGE and confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from models.japanese.words import split_words

_RESAMPLES = 1000


@dataclass(frozen=True)
class Figure:
    """A mean over items, with its 95 % bootstrap interval."""

    value: float
    low: float
    high: float
    items: int

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f}–{self.high:.3f}, n={self.items})"

    def to_json(self) -> dict[str, float]:
        return asdict(self)


def mean(values: Sequence[float]) -> Figure | None:
    if not values:
        return None
    array, rng = np.array(values, float), np.random.default_rng(0)
    low, high = np.percentile([rng.choice(array, len(array)).mean() for _ in range(_RESAMPLES)], [2.5, 97.5])
    return Figure(float(array.mean()), float(low), float(high), len(array))


def f_score(shared: int, found: int, true: int) -> float:
    return 2 * shared / (found + true) if shared else 0.0


def _ngram_f(found: list[str], true: list[str], n: int) -> float:
    ours, theirs = (Counter(zip(*(tokens[i:] for i in range(n)), strict=False)) for tokens in (found, true))
    return f_score((ours & theirs).total(), ours.total(), theirs.total())


def _subsequence_f(found: list[str], true: list[str]) -> float:
    row = [0] * (len(true) + 1)
    for token in found:
        above = row.copy()
        for j, other in enumerate(true):
            row[j + 1] = above[j] + 1 if token == other else max(above[j + 1], row[j])
    return f_score(row[-1], len(found), len(true))


def rouge(summary: str, references: Sequence[str]) -> tuple[float, float, float]:
    """ROUGE-1, -2 and -L F over UniDic surface tokens, punctuation included, averaged over the references."""
    found, *truths = ([word.surface for word in split_words(text)] for text in (summary, *references))
    scores = [(_ngram_f(found, true, 1), _ngram_f(found, true, 2), _subsequence_f(found, true)) for true in truths]
    one, two, longest = np.mean(scores, 0).tolist()
    return one, two, longest


Table = dict[str, dict[str, Figure | float | None]]
