"""The understanding heads in NumPy, for serving."""

from typing import NamedTuple

import numpy as np

from models.encoder.runtime import linear, log_softmax
from models.labels import Act, Care, Emotion

# Each head's classes, in the order of its outputs.
CLASSES: dict[str, tuple[object, ...]] = {
    "emotion": tuple(Emotion),
    "act": tuple(act for act in Act if act not in (Act.FOREIGN, Act.NOISE)),
    "care": (None, *Care),
    "private": (False, True),
}


class HeadOutputs(NamedTuple):
    """Logits for each head's classes; `cause` has, for each piece, those of being in, starting and ending a cause."""

    emotion: np.ndarray
    act: np.ndarray
    care: np.ndarray
    private: np.ndarray
    cause: np.ndarray


def run_heads(weights: dict[str, np.ndarray], states: np.ndarray) -> HeadOutputs:
    """Each head pools the pieces by its own attention, so one grave phrase is not averaged away in a long story."""
    attention = np.exp(log_softmax(linear(weights, "understanding.attention", states), axis=0))
    pooled = np.einsum("ph,pw->hw", attention, states)
    logits = [linear(weights, f"understanding.classes.{name}", pooled[i]) for i, name in enumerate(CLASSES)]
    return HeadOutputs._make([*logits, linear(weights, "understanding.cause", states)])
