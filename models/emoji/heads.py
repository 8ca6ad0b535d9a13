"""The emoji heads in NumPy, for serving."""

from collections.abc import Mapping, Sequence

import numpy as np

from models.emoji.amounts import MAX_RUN
from models.emoji.slots import Slot
from models.encoder.runtime import linear, log_softmax


def keyword_hints(slot: Slot, ids: Mapping[str, int]) -> np.ndarray:
    """Two rows over the vocabulary: the emoji that the word before names, and those mentioned earlier."""
    hints = np.zeros((2, len(ids)), np.float32)
    for row, symbols in enumerate((slot.named, slot.mentioned)):
        hints[row, [ids[symbol] for symbol in symbols]] = 1
    return hints


def _sigmoid(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


class EmojiHeads:
    def __init__(self, weights: Mapping[str, np.ndarray], vocabulary: Sequence[str]) -> None:
        self._weights = {name.removeprefix("emoji."): array for name, array in weights.items()}
        self.ids = {symbol: i for i, symbol in enumerate(vocabulary)}
        self._weights["lstm.weight"] = np.hstack([self._weights["lstm.weight_ih"], self._weights["lstm.weight_hh"]])
        self._weights["lstm.bias"] = self._weights["lstm.bias_ih"] + self._weights["lstm.bias_hh"]

    def count_scores(self, states: np.ndarray, slots: Sequence[Slot]) -> np.ndarray:
        """Slot × count log-probabilities."""
        weights = self._weights
        hidden = linear(weights, "slot", states) + weights["gap.weight"][[slot.gap for slot in slots]]
        return log_softmax(linear(weights, "count", np.maximum(hidden, 0)))

    def write_run(
        self, state: np.ndarray, slot: Slot, count: int, bias: np.ndarray, repeat_cost: float = 0
    ) -> list[int]:
        """The likeliest emoji at each of `count` steps, after `bias` is added to their logits."""
        weights = self._weights
        bias = bias + (keyword_hints(slot, self.ids) * weights["hint"][:, None]).sum(0)
        hidden = cell = linear(weights, "start", state)
        run = [len(self.ids)]
        for _ in range(count):
            given = [weights["previous.weight"][run[-1]], weights["length.weight"][min(count, MAX_RUN)], hidden]
            enter, forget, new, leave = np.split(linear(weights, "lstm", np.concatenate(given)), 4)
            cell = _sigmoid(forget) * cell + _sigmoid(enter) * np.tanh(new)
            hidden = _sigmoid(leave) * np.tanh(cell)
            run.append(int(np.argmax(linear(weights, "choice", hidden) + bias)))
            bias[run[-1]] -= repeat_cost
        return run[1:]
