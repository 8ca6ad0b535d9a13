"""Decides `care` from the head's probabilities and the rule net."""

from functools import cache
from pathlib import Path

import numpy as np
import regex
import yaml

from models.japanese.text import sentence_spans
from models.labels import DANGER, Care
from models.understanding.heads import CLASSES

# Below one half: a missed cry for help costs more than a needless alert.
_DANGER_THRESHOLD = 0.25
_GRIEF_THRESHOLD = 0.3


@cache
def _net() -> tuple[regex.Pattern[str], dict[Care, regex.Pattern[str]]]:
    rules = yaml.safe_load(Path(__file__).with_name("care_net.yaml").read_bytes())
    return regex.compile(rules.pop("unless")), {Care(k): regex.compile("|".join(v)) for k, v in rules.items()}


def caught_by_net(text: str) -> Care | None:
    unless, patterns = _net()
    for start, end in sentence_spans(text):
        sentence = text[start:end].strip()
        for care, pattern in patterns.items():
            if pattern.search(sentence) and not unless.search(sentence):
                return care
    return None


def decide_care(text: str, probabilities: np.ndarray) -> Care | None:
    """`probabilities` is window × class. Danger in any window outranks grief."""
    highest = dict(zip(CLASSES["care"], probabilities.max(0), strict=True))
    dangers = [CLASSES["care"].index(care) for care in DANGER]
    if caught := caught_by_net(text):
        return caught
    if probabilities[:, dangers].sum(1).max() >= _DANGER_THRESHOLD:
        return max(sorted(DANGER), key=highest.__getitem__)
    return Care.GRIEF if highest[Care.GRIEF] >= _GRIEF_THRESHOLD else None
