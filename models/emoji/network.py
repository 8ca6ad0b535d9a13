"""The emoji paper's two heads in torch: a count for each slot, and an LSTM that writes each run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from models.emoji.amounts import MAX_RUN
from models.emoji.heads import keyword_hints
from models.emoji.slots import GAP_KINDS, Slot

WIDTH = 256
_PADDING = -100


@dataclass(frozen=True)
class EmojiTarget:
    """A post's slots, and the emoji ids at each that has some."""

    slots: list[Slot]
    runs: dict[int, list[int]]


class EmojiNetwork(nn.Module):
    def __init__(self, encoder_width: int, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self.ids = {symbol: i for i, symbol in enumerate(vocabulary)}
        self.slot = nn.Linear(encoder_width, WIDTH // 2)
        self.gap = nn.Embedding(GAP_KINDS, WIDTH // 2)
        self.count = nn.Linear(WIDTH // 2, MAX_RUN + 1)
        self.start = nn.Linear(encoder_width, WIDTH)
        self.previous = nn.Embedding(len(vocabulary) + 1, WIDTH // 4)  # The last row starts a run.
        self.length = nn.Embedding(MAX_RUN + 1, WIDTH // 4)
        self.lstm = nn.LSTMCell(WIDTH // 2, WIDTH)
        self.choice = nn.Linear(WIDTH, len(vocabulary))
        self.hint = nn.Parameter(torch.tensor([4.0, 2.0]))
        for table in (self.gap, self.previous, self.length):
            nn.init.normal_(table.weight, std=0.3)
        nn.init.ones_(self.lstm.bias_ih[WIDTH : 2 * WIDTH])  # Forget little of the text at first.

    def count_logits(self, states: torch.Tensor, gaps: torch.Tensor) -> torch.Tensor:
        return self.count(torch.relu(self.slot(states) + self.gap(gaps)))

    def run_logits(self, states: torch.Tensor, slots: Sequence[Slot], runs: torch.Tensor) -> torch.Tensor:
        """Run × step × emoji, with the true run fed back."""
        hints = torch.from_numpy(np.stack([keyword_hints(slot, self.ids) for slot in slots])).to(states.device)
        bonus = (hints * self.hint[:, None]).sum(1)
        lengths = self.length((runs != _PADDING).sum(1))
        hidden = cell = self.start(states).float()
        previous = torch.full_like(runs[:, 0], len(self.ids))
        logits = []
        for step in range(runs.shape[1]):
            hidden, cell = self.lstm(torch.cat([self.previous(previous), lengths], 1), (hidden, cell))
            logits.append(self.choice(hidden) + bonus)
            previous = runs[:, step].clamp(min=0)
        return torch.stack(logits, 1)

    def loss(self, states: torch.Tensor, targets: Sequence[EmojiTarget]) -> torch.Tensor:
        """The paper's joint loss, summed over posts."""
        places = [(row, slot, t.runs.get(slot.offset, [])) for row, t in enumerate(targets) for slot in t.slots]
        slot_states = states[[row for row, _, _ in places], [slot.piece for _, slot, _ in places]]
        gaps = torch.tensor([slot.gap for _, slot, _ in places], device=states.device)
        counts = torch.tensor([len(run) for _, _, run in places], device=states.device)
        loss = cross_entropy(self.count_logits(slot_states, gaps), counts, reduction="sum")
        if filled := [(slot, torch.tensor(run)) for _, slot, run in places if run]:
            runs = nn.utils.rnn.pad_sequence([run for _, run in filled], True, _PADDING).to(states.device)
            logits = self.run_logits(slot_states[counts > 0], [slot for slot, _ in filled], runs)
            loss = loss + cross_entropy(logits.transpose(1, 2), runs, reduction="sum")
        return loss
