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
_FAINTEST_SUSPICION = 0.01
_GRIEF_THRESHOLD = 0.3
_PRIVATE_THRESHOLD = 0.4
_DANGERS = [CLASSES["care"].index(care) for care in DANGER]


@cache
def _net() -> dict[str, regex.Pattern[str]]:
    rules = yaml.load(Path(__file__).with_name("care_net.yaml").read_bytes(), yaml.CSafeLoader)
    return {name: regex.compile("|".join(patterns)) for name, patterns in rules.items()}


def caught_by_net(text: str) -> Care | None:
    net = _net()
    for start, end in sentence_spans(text):
        sentence = text[start:end].strip()
        for care in sorted(DANGER):
            if net[care].search(sentence) and not net["unless"].search(sentence):
                return care
    return None


def decide_private(text: str, probabilities: np.ndarray) -> bool:
    return bool(probabilities[:, 1].max() >= _PRIVATE_THRESHOLD or _net()["private"].search(text))


def judge_urgency(text: str, probabilities: np.ndarray) -> float:
    """0 if no danger is suspected, and 1 if it is likely. `probabilities` are the n-gram model's alone."""
    danger = 1.0 if caught_by_net(text) else float(probabilities[:, _DANGERS].sum(1).max())
    return min(danger / _DANGER_THRESHOLD, 1.0) if danger >= _FAINTEST_SUSPICION else 0.0


def decide_care(text: str, probabilities: np.ndarray) -> Care | None:
    """`probabilities` is window × class. Danger in any window outranks grief in the others."""
    highest = dict(zip(CLASSES["care"], probabilities.max(0), strict=True))
    if caught := caught_by_net(text):
        return caught
    danger, grief = probabilities[:, _DANGERS].sum(1), probabilities[:, CLASSES["care"].index(Care.GRIEF)]
    if (danger >= np.maximum(_DANGER_THRESHOLD, grief)).any():
        return max(sorted(DANGER), key=highest.__getitem__)
    return Care.GRIEF if highest[Care.GRIEF] >= _GRIEF_THRESHOLD else None
