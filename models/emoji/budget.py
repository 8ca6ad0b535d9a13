"""The likeliest placement whose total is within a budget."""

import numpy as np


def place(scores: np.ndarray, totals: range) -> list[int]:
    """A count for each slot, given slot × count log-probabilities, that sums to one of `totals`.

    Where the slots cannot hold that many, they are filled and the last takes the rest.
    """
    slots, most = scores.shape[0], scores.shape[1] - 1
    if totals[0] > slots * most:
        return [most] * (slots - 1) + [totals[0] - (slots - 1) * most]
    size = totals[-1] + 1
    best = np.full(most + size, -np.inf)  # best[most + t]: the score of the slots so far with t emoji in all.
    best[most] = 0
    before = np.arange(most, most + size) - np.arange(most + 1)[:, None]
    choices = []
    for slot_scores in scores:
        options = best[before] + slot_scores[:, None]
        choices.append(options.argmax(0).astype(np.int8))
        best[most:] = options.max(0)
    total = totals[0] + int(best[most + totals[0] :].argmax())
    counts = []
    for choice in reversed(choices):
        counts.append(int(choice[total]))
        total -= counts[-1]
    return counts[::-1]
