"""Distillation: a deeper trained encoder tells a shallower one what it makes of each text."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from models.encoder.network import hidden_states, load_merged
from models.store import HEADS
from models.training.loop import device, has_fast_bfloat16
from models.understanding.network import CAUSE_WEIGHT, CLASS_WEIGHTS, UnderstandingNetwork, UnderstandingTarget

_SOFTNESS = 2.0  # Divides both models' logits, so that the runners-up are taught too.


class Teacher:
    def __init__(self, base: str, folder: Path) -> None:
        self._encoder = load_merged(base, folder).to(device(), torch.bfloat16 if has_fast_bfloat16() else torch.float32)
        self._heads = UnderstandingNetwork(self._encoder.config.hidden_size).to(device())
        learnt = load_file(folder / HEADS)
        self._heads.load_state_dict({name: learnt[f"understanding.{name}"] for name in self._heads.state_dict()})

    def loss(
        self,
        logits: dict[str, torch.Tensor],
        inputs: Sequence[Sequence[int]],
        targets: Sequence[UnderstandingTarget],
    ) -> torch.Tensor:
        """Summed over rows. Where a row is labelled for act and care, the teacher has no say in them."""
        with torch.no_grad():
            states, mask = hidden_states(self._encoder, inputs)
            taught = {name: found / _SOFTNESS for name, found in self._heads(states, mask).items()}
        cause = logits["cause"][:, : mask.shape[1]][mask] / _SOFTNESS
        loss = CAUSE_WEIGHT * binary_cross_entropy_with_logits(cause, taught["cause"][mask].sigmoid(), reduction="sum")
        for name, weight in CLASS_WEIGHTS.items():
            rows = [row for row, target in enumerate(targets) if name == "emotion" or name not in target.classes]
            found, wanted = logits[name][rows] / _SOFTNESS, taught[name][rows].softmax(1)
            loss = loss + weight * cross_entropy(found, wanted, reduction="sum")
        return _SOFTNESS**2 * loss
