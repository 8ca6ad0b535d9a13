"""The understanding heads in torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from models.understanding.heads import CLASSES

CLASS_WEIGHTS = {"emotion": 1.0, "act": 0.5, "care": 0.7, "private": 0.2}
CAUSE_WEIGHT = 0.12  # For each piece and each of its three outputs.


@dataclass(frozen=True)
class UnderstandingTarget:
    """The class for each head that the row teaches, and inside, start and end of the cause for each piece."""

    classes: dict[str, int]
    cause: list[tuple[bool, bool, bool]] | None


class UnderstandingNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, len(CLASSES))
        self.classes = nn.ModuleDict({name: nn.Linear(width, len(values)) for name, values in CLASSES.items()})
        self.cause = nn.Linear(width, 3)
        nn.init.zeros_(self.attention.weight)

    def forward(self, states: torch.Tensor, mask: torch.Tensor) -> dict[str, torch.Tensor]:
        attention = self.attention(states).masked_fill(~mask[..., None], -torch.inf).softmax(1)
        pooled = torch.einsum("bph,bpw->bhw", attention, states)
        logits = {name: head(pooled[:, i]) for i, (name, head) in enumerate(self.classes.items())}
        return {**logits, "cause": self.cause(states)}

    @staticmethod
    def loss(
        logits: dict[str, torch.Tensor], mask: torch.Tensor, targets: Sequence[UnderstandingTarget]
    ) -> torch.Tensor:
        """Summed over rows."""
        loss = logits["cause"].new_zeros(())
        for name, weight in CLASS_WEIGHTS.items():
            labels = torch.tensor([target.classes.get(name, -100) for target in targets], device=loss.device)
            loss = loss + weight * cross_entropy(logits[name], labels, reduction="sum")
        if marked := [row for row, target in enumerate(targets) if target.cause]:
            truth = loss.new_tensor([piece for target in targets for piece in target.cause or ()])
            found = logits["cause"][marked][mask[marked]]
            loss = loss + CAUSE_WEIGHT * binary_cross_entropy_with_logits(found, truth, reduction="sum")
        return loss
