"""The situations and intents that `labels.yaml` lists."""

from functools import cache
from pathlib import Path

import yaml

from models.labels import Act


@cache
def _groups(kind: str) -> dict[str, str]:
    listed = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)[kind]
    return {label: group for group, labels in listed.items() for label in labels}


def families() -> dict[str, str]:
    """Each situation's family: effort_paid_off → achievement"""
    return _groups("situations")


@cache
def intent_acts() -> dict[str, Act]:
    """Each intent's act: good_night → farewell"""
    return {intent: Act(act) for intent, act in _groups("intents").items()}
