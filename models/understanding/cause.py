"""From the cause head's scores for pieces to spans of whole phrases."""

from collections.abc import Sequence

import numpy as np

from models.japanese.words import SYMBOLS, Word, is_predicate
from models.labels import Span

MAX_CHARACTERS = 44
_LENGTH_COSTS = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)  # For each phrase; raised until the cause is short enough.
# The head is overconfident, and a reason that lacks its subject is worse than one that says a little more.
_INSIDE_BIAS = 2.5
_SUBJECT_BONUS = 2.0
_JOIN_COST = 2.0  # Two clauses from different places often do not read as one sentence.
_MID_CLAUSE_COST = 3.0
_UNFINISHED_COST = 8.0  # For a cause that stops short of a predicate.


def find_cause(
    logits: np.ndarray, pieces: Sequence[Span], phrases: Sequence[Sequence[Word]]
) -> tuple[list[Span], float]:
    """The likeliest cause, and its log-odds against no cause being told.

    `logits` has a row for each of `pieces`: inside a cause, starts one, ends one.
    """
    starts, ends = np.array(pieces, int).reshape(-1, 2).T
    spans, scores = [], []
    for before, phrase in zip([(), *phrases], phrases, strict=False):
        start, end = phrase[0].start, next((w.end for w in reversed(phrase) if w.pos not in SYMBOLS), 0)
        if len(rows := logits[(starts < end) & (ends > start)]):
            # A marked span often stops before the phrase's last particles, so its first pieces count most.
            inside = rows[: (len(rows) + 1) // 2, 0].mean()
            spans.append((start, end))
            scores.append(
                (
                    inside + _INSIDE_BIAS,
                    rows[:, 1].max() - _MID_CLAUSE_COST * _leans_on(before, phrase),
                    rows[:, 2].max(),
                    is_predicate(phrase),
                )
            )
    cause: list[Span] = []
    odds = -np.inf
    for cost in _LENGTH_COSTS if spans else ():
        score, runs = _best_runs([(inside - cost, *rest) for inside, *rest in scores])
        odds = max(odds, score)
        cause = [(spans[first][0], spans[last][1]) for first, last in runs]
        if sum(end - start for start, end in cause) <= MAX_CHARACTERS:
            break
    return cause, float(odds)


def _leans_on(before: Sequence[Word], phrase: Sequence[Word]) -> bool:
    """Whether the phrase before belongs with this one, as お金が does with なくなる."""
    if not before or before[-1].end != phrase[0].start:
        return False
    return before[-1].subpos == "格助詞" or before[-1].form.startswith("連体形")


def _best_runs(scores: Sequence[Sequence[float]]) -> tuple[float, tuple[Span, ...]]:
    """Viterbi over phrases: the best one or more runs, each as its first and last phrase."""
    closed: tuple[float, tuple[Span, ...]] = (-np.inf, ())  # The best with all its runs ended.
    running: tuple[float, tuple[Span, ...], int] = (-np.inf, (), 0)  # The best inside a run, and where that began.
    best = closed
    for i, (inside, first, last, is_clause) in enumerate(scores):
        earlier = max(closed, (0.0, ()))
        score, runs, start = max(running, (earlier[0] + first, earlier[1], i))
        running = (score + inside, runs, start)
        closed = max(closed, (running[0] + last + (-_JOIN_COST if is_clause else _SUBJECT_BONUS), (*runs, (start, i))))
        best = max(best, (running[0] + last - (0 if is_clause else _UNFINISHED_COST), (*runs, (start, i))))
    return best
