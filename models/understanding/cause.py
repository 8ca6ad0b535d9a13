"""From the cause head's scores for pieces to spans of whole phrases."""

from collections.abc import Sequence

import numpy as np

from models.japanese.words import SYMBOLS, Word, is_predicate
from models.labels import Span

MAX_CHARACTERS = 34
_LENGTH_COSTS = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)  # For each phrase; raised until the cause is short enough.
_SPAN_COST = 0.5
_UNFINISHED_COST = 6.0  # For a cause that stops short of a predicate.


def find_cause(
    logits: np.ndarray, pieces: Sequence[Span], phrases: Sequence[Sequence[Word]]
) -> tuple[list[Span], float]:
    """The likeliest cause, and its log-odds against no cause being told.

    `logits` has a row for each of `pieces`: inside a cause, starts one, ends one.
    """
    starts, ends = np.array(pieces, int).reshape(-1, 2).T
    spans, scores = [], []
    for phrase in phrases:
        start, end = phrase[0].start, next((w.end for w in reversed(phrase) if w.pos not in SYMBOLS), 0)
        if len(rows := logits[(starts < end) & (ends > start)]):
            # A marked span often stops before the phrase's last particles, so its first pieces count most.
            inside = rows[: (len(rows) + 1) // 2, 0].mean()
            spans.append((start, end))
            scores.append((inside, rows[:, 1].max(), rows[:, 2].max(), 0 if is_predicate(phrase) else _UNFINISHED_COST))
    cause: list[Span] = []
    odds = -np.inf
    for cost in _LENGTH_COSTS if spans else ():
        score, runs = _best_runs([(inside - cost, *rest) for inside, *rest in scores])
        odds = max(odds, score)
        cause = [(spans[first][0], spans[last][1]) for first, last in runs]
        if sum(end - start for start, end in cause) <= MAX_CHARACTERS:
            break
    return cause, float(odds)


def _best_runs(scores: Sequence[Sequence[float]]) -> tuple[float, tuple[Span, ...]]:
    """Viterbi over phrases: the best one or more runs, each as its first and last phrase."""
    closed: tuple[float, tuple[Span, ...]] = (-np.inf, ())  # The best with all its runs ended.
    running: tuple[float, tuple[Span, ...], int] = (-np.inf, (), 0)  # The best inside a run, and where that began.
    best = closed
    for i, (inside, first, last, final_cost) in enumerate(scores):
        earlier = max((closed[0] - _SPAN_COST, closed[1]), (0.0, ()))
        score, runs, start = max(running, (earlier[0] + first, earlier[1], i))
        running = (score + inside, runs, start)
        closed = max(closed, (running[0] + last, (*runs, (start, i))))
        best = max(best, (running[0] + last - final_cost, (*runs, (start, i))))
    return best
