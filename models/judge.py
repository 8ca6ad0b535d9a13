"""Foretells how a part of a reply would be rated: wrong, passable or good."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel

from models.encoder.runtime import log_softmax

BUNDLED_JUDGE = Path(__file__).parent / "weights" / "judge.json"

Features = dict[str, float]


class Rating(NamedTuple):
    """The probability of each rating."""

    wrong: float
    passable: float
    good: float

    def beside(self, other: "Rating") -> "Rating":
        """Two parts in one reply: it is wrong if either is, and otherwise good if either is."""
        sound, passable = (1 - self.wrong) * (1 - other.wrong), self.passable * other.passable
        return Rating(1 - sound, passable, sound - passable)


class Judge(BaseModel):
    """A multinomial logistic model over named features. One that it has no weights for counts for nothing."""

    format: Literal[1] = 1
    weights: dict[str, tuple[float, float, float]]

    def rate(self, features: Features) -> Rating:
        known = [name for name in features if name in self.weights]
        weights = np.array([self.weights[name] for name in known]).reshape(-1, 3)
        return Rating(*np.exp(log_softmax(np.array([features[name] for name in known]) @ weights)).tolist())


@cache
def bundled_judge() -> Judge:
    return Judge.model_validate_json(BUNDLED_JUDGE.read_bytes())
